//! Lesson 25: a tug of war, with two kinds of message each way.
//!
//! `cargo run --example tug`

use universe::prelude::*;

/// From a world to the server.
#[derive(Clone, Debug, PartialEq, Message)]
enum Request {
    Pull,
    NewGame,
}

/// From the server to every world.
#[derive(Clone, Debug, PartialEq, Message)]
enum News {
    /// How far the knot is to the right of the middle.
    Knot(i32),
    Winner(String),
}

/// The server's state. The first of the worlds pulls to the left, and all others to the right.
#[derive(Clone, Debug, PartialEq)]
struct Contest {
    worlds: Vec<IWorld>,
    knot: i32,
}

/// A world's state: what it has heard.
#[derive(Clone, Debug, PartialEq)]
struct View {
    knot: i32,
    words: String,
}

/// How far the knot must go for a win.
const GOAL: i32 = 5;
const HINT: &str = "Space pulls";

fn main() {
    launch_many_worlds((server(), player("Left"), player("Right")));
}

/// The server, on any free port.
fn server() -> Universe<Contest> {
    universe(Contest { worlds: Vec::new(), knot: 0 }).port(0).on_new(welcome).on_msg(answer)
}

/// A world that joins the server on this machine.
fn player(name: &str) -> BigBang<View> {
    big_bang(View { knot: 0, words: HINT.to_string() })
        .name(name)
        .register(LOCALHOST)
        .on_key(ask)
        .on_receive(hear)
        .to_draw(draw)
}

/// Remembers a new world.
fn welcome(mut contest: Contest, world: IWorld) -> Contest {
    contest.worlds.push(world);
    contest
}

/// Does what `sender` asks.
fn answer(contest: Contest, sender: IWorld, request: Request) -> Bundle<Contest> {
    match request {
        Request::Pull => pull(contest, sender),
        Request::NewGame => new_game(contest),
    }
}

/// Moves the knot towards `sender`, unless someone has won.
fn pull(mut contest: Contest, sender: IWorld) -> Bundle<Contest> {
    if contest.knot.abs() == GOAL {
        return contest.into();
    }
    contest.knot += if sender == contest.worlds[0] { -1 } else { 1 };
    let mut news = vec![News::Knot(contest.knot)];
    if contest.knot.abs() == GOAL {
        news.push(News::Winner(sender.name().to_string()));
    }
    tell_everyone(contest, news)
}

/// Puts the knot back in the middle, if someone has won.
fn new_game(mut contest: Contest) -> Bundle<Contest> {
    if contest.knot.abs() < GOAL {
        return contest.into();
    }
    contest.knot = 0;
    tell_everyone(contest, vec![News::Knot(0)])
}

/// Sends each piece of `news` to each world.
fn tell_everyone(contest: Contest, news: Vec<News>) -> Bundle<Contest> {
    let mut mails = Vec::new();
    for piece in news {
        for world in &contest.worlds {
            mails.push(make_mail(*world, piece.clone()));
        }
    }
    make_bundle(contest, mails, [])
}

/// Turns a key into a request.
fn ask(view: View, key: Key) -> Package<View> {
    match key {
        Key::Space => make_package(view, Request::Pull),
        Key::Enter => make_package(view, Request::NewGame),
        _ => view.into(),
    }
}

/// The view after a piece of `news`.
fn hear(view: View, news: News) -> View {
    match news {
        News::Knot(knot) => View { knot, words: HINT.to_string() },
        News::Winner(name) => View { knot: view.knot, words: format!("{name} wins. Press Enter") },
    }
}

/// The rope and its knot, between the two goals.
fn draw(view: &View) -> Image {
    let pit = rectangle(2 * GOAL * 20, 60, Solid, WHEAT);
    let mut scene = overlay([rectangle(280, 6, Solid, PERU), pit, empty_scene(300, 160)]);
    scene = place_image(circle(10, Solid, CRIMSON), 150 + 20 * view.knot, 80, scene);
    place_image(text(&view.words, 18, BLACK), 150, 135, scene)
}

#[test]
fn five_pulls_win_and_enter_starts_again() {
    let mut run = simulate((server(), player("Left"), player("Right")));
    run.tick().focus(2);
    for _ in 0..5 {
        run.tap(Key::Space);
    }
    let (_contest, left, _right) = run.tick().state();
    assert_eq!(left, View { knot: 5, words: "Right wins. Press Enter".to_string() });

    let (_contest, left, _right) = run.tap(Key::Enter).tick().state();
    assert_eq!(left, View { knot: 0, words: HINT.to_string() });
}
