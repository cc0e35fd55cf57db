//! Lesson 23: a server gives each world its place in a queue.
//!
//! `cargo run --example queue`

use universe::prelude::*;

/// The server's state: the worlds that have come, in order.
type Queue = Vec<IWorld>;

fn main() {
    launch_many_worlds((server(), customer("Left"), customer("Right")));
}

/// The server, on any free port.
fn server() -> Universe<Queue> {
    universe(Vec::new()).port(0).on_new(welcome)
}

/// Puts a new world at the end of the queue, and tells it its place.
fn welcome(mut queue: Queue, world: IWorld) -> Bundle<Queue> {
    queue.push(world);
    let mail = make_mail(world, queue.len());
    make_bundle(queue, [mail], [])
}

/// A world that joins the server on this machine. Its state is its place, or 0 until it has one.
fn customer(name: &str) -> BigBang<usize> {
    big_bang(0).name(name).register(LOCALHOST).on_receive(take_place).to_draw(draw)
}

/// The server's message is the new place.
fn take_place(_old: usize, new: usize) -> usize {
    new
}

/// A ticket with the place on it.
fn draw(place: &usize) -> Image {
    let words = above([text("You are number", 18, BLACK), text(place.to_string(), 72, CRIMSON)]);
    overlay([words, empty_scene_color(240, 160, MISTY_ROSE)])
}

#[test]
fn a_newcomer_is_told_its_place() {
    let bundle = make_bundle(vec![iworld1(), iworld2()], [make_mail(iworld2(), 2)], []);
    assert_eq!(welcome(vec![iworld1()], iworld2()), bundle);
}
