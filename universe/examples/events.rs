//! Shows each key and mouse event, and prints it as a recording would.
//!
//! `cargo run --example events`

use universe::prelude::*;

/// The latest events, the oldest first.
type World = Vec<String>;

const MOST_LINES: usize = 14;

fn main() {
    let first: World = Vec::new();
    big_bang(first)
        .name("Events")
        .on_key(|world, key| note(world, format!("(key {})", quoted(key))))
        .on_release(|world, key| note(world, format!("(release {})", quoted(key))))
        .on_mouse(|world, x, y, event| note(world, format!("(mouse \"{event}\" {x} {y})")))
        .to_draw(draw)
        .run();
}

/// The key's name as a Racket string.
fn quoted(key: Key) -> Sexp {
    key.to_string().to_sexp()
}

/// Prints `event`, and adds it to the world.
fn note(mut world: World, event: String) -> World {
    println!("{event}");
    world.push(event);
    if world.len() > MOST_LINES {
        world.remove(0);
    }
    world
}

/// Lists the events under a hint.
fn draw(world: &World) -> Image {
    let hint = text("Press keys, move the mouse, click and drag", 16, DIM_GRAY);
    let lines = world.iter().map(|event| text_font(event, 16, BLACK, Font::MONO));
    let list = above_align(XPlace::Left, lines);
    let scene = place_image(hint, 200, 18, empty_scene(400, 300));
    place_image_align(list, 12, 36, XPlace::Left, YPlace::Top, scene)
}
