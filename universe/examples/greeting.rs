//! Lesson 12: type your name. The world holds a `String`.
//!
//! `cargo run --example greeting`

use universe::prelude::*;

/// What has been typed so far.
#[derive(Clone, Debug, PartialEq)]
struct World {
    name: String,
}

fn main() {
    big_bang(World { name: String::new() }).on_key(edit).to_draw(draw).run();
}

/// A letter goes at the end of the name, and Backspace takes one away.
fn edit(mut world: World, key: Key) -> World {
    match key {
        Key::Char(letter) => world.name.push(letter),
        Key::Backspace => {
            world.name.pop();
        }
        _ => {}
    }
    world
}

/// The question, and a greeting for the name so far.
fn draw(world: &World) -> Image {
    let greeting = text(format!("Hello, {}_", world.name), 32, GOLD);
    let words = above([text("What is your name?", 18, WHITE), greeting]);
    overlay([words, rectangle(400, 160, Solid, NAVY)])
}
