//! Small programs for the tests that need a whole process: `specimen NAME`.

use std::process::ExitCode;

use universe::prelude::*;

/// A dot that the keys and the mouse move, and that drifts at random.
#[derive(Clone, Debug)]
struct Dot {
    at: Posn,
    ticks: u32,
    typed: String,
    held: HeldKeys,
}

fn first_dot() -> Dot {
    Dot {
        at: make_posn(20 + random(160), 50),
        ticks: 0,
        typed: String::new(),
        held: HeldKeys::new(),
    }
}

fn drift(dot: Dot) -> Dot {
    Dot { at: dot.at + make_posn(random_between(-1.0, 1.0), 0), ticks: dot.ticks + 1, ..dot }
}

fn press(dot: Dot, key: Key) -> Package<Dot> {
    assert!(key != Key::Char('!'), "no shouting");
    let dot = Dot { typed: format!("{}{key}", dot.typed), held: dot.held.press(key), ..dot };
    if key == Key::Char('q') { stop_with(dot) } else { dot.into() }
}

fn draw(dot: &Dot) -> Image {
    assert!(!dot.typed.contains('?'), "cannot draw a question");
    let color = if dot.typed.len().is_multiple_of(2) { RED } else { BLUE };
    place_image(circle(15, Solid, color), dot.at.x, dot.at.y, rectangle(200, 100, Solid, IVORY))
}

fn still() -> BigBang<Dot> {
    big_bang(first_dot())
        .name("Dot")
        .on_key(press)
        .on_release(|dot, key| Dot { held: dot.held.release(key), ..dot })
        .on_mouse(|dot, x, y, event| match event {
            MouseEvent::ButtonDown => Dot { at: make_posn(x, y), ..dot },
            _ => dot,
        })
        .to_draw(draw)
        .close_on_stop(true)
}

/// Sends a random number at each tick, and stops when it has heard twenty.
fn chatterer() -> BigBang<Vec<u32>> {
    big_bang(vec![random(100)])
        .register(LOCALHOST)
        .on_tick(|heard| make_package(heard, random(100)))
        .on_receive(|heard: Vec<u32>, number: u32| [heard, vec![number]].concat())
        .stop_when(|heard| heard.len() > 20)
        .to_draw(|heard| rectangle(100, 20, Solid, make_color(heard.len() * 10, 0, 0)))
}

fn run(name: &str) -> Result<String, universe::Error> {
    Ok(match name {
        "still" => format!("{:?}", still().try_run()?),
        "drifting" => format!("{:?}", still().on_tick(drift).try_run()?),
        "twice" => {
            let short = || still().on_tick(drift).tick_limit(3).try_run();
            format!("{:?}\n{:?}", short()?, short()?)
        }
        "menu" | "recorded-menu" => {
            let chosen = still().on_tick(drift).tick_limit(3).try_run()?;
            let game = big_bang(chosen.ticks).on_tick(|n| n.checked_sub(1).expect("too low"));
            let game = game.to_draw(|n| square(n, Solid, RED));
            let game = if name == "menu" { game } else { game.record("game.rec") };
            format!("{}", game.try_run()?)
        }
        "two-long-runs" => {
            let long = || still().on_tick(drift).try_run();
            format!("{:?}\n{:?}", long()?, long()?)
        }
        "tested-first" => {
            simulate(still().on_tick(drift)).ticks(3);
            format!("{:?}", still().on_tick(drift).tick_limit(3).try_run()?)
        }
        "lamp" => {
            let draw = |is_red: &bool| rectangle(800, 600, Solid, if *is_red { RED } else { BLUE });
            format!("{}", big_bang(true).on_key(|is_red, _| !is_red).to_draw(draw).try_run()?)
        }
        "fullscreen" => {
            let program = big_bang(make_posn(0, 0))
                .display_mode(DisplayMode::Fullscreen)
                .on_display_size(|_, width, height| make_posn(width, height))
                .to_draw(|size| rectangle(size.x, size.y, Solid, GREEN));
            format!("{:?}", program.try_run()?)
        }
        "movie" => {
            format!("{}", run_movie(600, [RED, GREEN, BLUE].map(|c| square(150, Solid, c))).len())
        }
        "chat" => {
            let server = pairing(|| 0).on_msg(|count: u32, from: Seat, number: u32| {
                Bundle::from(count + 1).send(from.other(), number + random(10))
            });
            let (lobby, first, second) =
                try_launch_many_worlds((server.into_universe().port(0), chatterer(), chatterer()))?;
            format!("{lobby:?}\n{first:?}\n{second:?}")
        }
        "talkative-server" => {
            let double = |_, world, number: u32| Bundle::from(number).send(world, 2 * number);
            let server = universe(0).on_msg(double).to_string(|last| format!("last: {last}"));
            let server = server.name("Doubler").port(0).state(true).log_traffic(true);
            format!("{}", server.try_run()?)
        }
        _ => panic!("there is no specimen called {name:?}"),
    })
}

fn main() -> ExitCode {
    match run(&std::env::args().nth(1).unwrap_or_default()) {
        Ok(last) => {
            println!("{last}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
