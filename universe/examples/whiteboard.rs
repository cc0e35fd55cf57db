//! Lesson 24: two worlds draw on one board, through a server.
//!
//! `cargo run --example whiteboard`

use universe::prelude::*;

/// From a world to the server: `(paint 10.0 20.0)`.
#[derive(Clone, Debug, PartialEq, Message)]
struct Paint {
    x: f64,
    y: f64,
}

/// From the server to every world: `(dot 10.0 20.0 0)`.
#[derive(Clone, Debug, PartialEq, Message)]
struct Dot {
    x: f64,
    y: f64,
    /// 0 for the world that came first, and 1 for any other.
    painter: usize,
}

/// A world's state: the dots that the server has told it of.
type Board = Vec<Dot>;

/// The server's state: the worlds that have come, in order.
type Painters = Vec<IWorld>;

fn main() {
    launch_many_worlds((server(), painter("Left"), painter("Right")));
}

/// The server, on any free port.
fn server() -> Universe<Painters> {
    universe(Vec::new()).port(0).on_new(welcome).on_msg(share)
}

/// A world that joins the server on this machine.
fn painter(name: &str) -> BigBang<Board> {
    big_bang(Vec::new())
        .name(name)
        .register(LOCALHOST)
        .on_mouse(paint)
        .on_receive(add)
        .to_draw(draw)
}

/// Remembers a new world.
fn welcome(mut painters: Painters, world: IWorld) -> Painters {
    painters.push(world);
    painters
}

/// Tells every world of a new dot, and whose it is.
fn share(painters: Painters, sender: IWorld, paint: Paint) -> Bundle<Painters> {
    let painter = if sender == painters[0] { 0 } else { 1 };
    let dot = Dot { x: paint.x, y: paint.y, painter };
    let mut mails = Vec::new();
    for world in &painters {
        mails.push(make_mail(*world, dot.clone()));
    }
    make_bundle(painters, mails, [])
}

/// Asks the server for a dot wherever the mouse is pressed.
fn paint(board: Board, x: f64, y: f64, event: MouseEvent) -> Package<Board> {
    match event {
        MouseEvent::ButtonDown | MouseEvent::Drag => make_package(board, Paint { x, y }),
        _ => board.into(),
    }
}

/// Keeps a dot from the server.
fn add(mut board: Board, dot: Dot) -> Board {
    board.push(dot);
    board
}

/// Each dot in its painter's ink.
fn draw(board: &Board) -> Image {
    let hint = text("Drag to draw", 16, DIM_GRAY);
    let mut scene = place_image(hint, 150, 222, empty_scene(300, 240));
    for dot in board {
        scene = place_image(circle(7, Solid, ink(dot.painter)), dot.x, dot.y, scene);
    }
    scene
}

/// The colour of the painter with this number.
fn ink(painter: usize) -> Color {
    if painter == 0 { CRIMSON } else { ROYAL_BLUE }
}

#[test]
fn a_dot_goes_to_everyone() {
    let painters = vec![iworld1(), iworld2()];
    let dot = Dot { x: 1.0, y: 2.0, painter: 1 };
    let mails = [make_mail(iworld1(), dot.clone()), make_mail(iworld2(), dot)];
    let bundle = share(painters.clone(), iworld2(), Paint { x: 1.0, y: 2.0 });
    assert_eq!(bundle, make_bundle(painters, mails, []));
}

#[test]
fn both_see_the_same_board_however_slow_the_network() {
    let mut run = simulate((server(), painter("Left"), painter("Right")));
    run.tick().delay(0.5);
    run.focus(1).click(10, 10);
    run.focus(2).click(20, 20);
    run.wait(2);
    let (_painters, left, right) = run.state();
    assert_eq!(left.len(), 2);
    assert_eq!(left, right);
}
