//! Lesson 16: a train of any length. The world is a type that holds itself.
//!
//! `cargo run --example train`

use universe::prelude::*;

/// A train is an engine alone, or a last car behind a shorter train.
#[derive(Clone, Debug, PartialEq)]
enum Train {
    Engine,
    Car(Color, Box<Train>),
}

fn main() {
    big_bang(Train::Engine).on_key(shunt).to_draw(draw).run();
}

/// R and B add a red or a blue car, and Backspace takes the last one off.
fn shunt(train: Train, key: Key) -> Train {
    match key.lowercase() {
        Key::Char('r') => Train::Car(CRIMSON, Box::new(train)),
        Key::Char('b') => Train::Car(ROYAL_BLUE, Box::new(train)),
        Key::Backspace => uncouple(train),
        _ => train,
    }
}

/// The train without its last car.
fn uncouple(train: Train) -> Train {
    match train {
        Train::Engine => Train::Engine,
        Train::Car(_, rest) => *rest,
    }
}

/// How many cars the train has.
fn count_cars(train: &Train) -> u32 {
    match train {
        Train::Engine => 0,
        Train::Car(_, rest) => 1 + count_cars(rest),
    }
}

/// The whole train, with the engine on the left.
fn train_image(train: &Train) -> Image {
    match train {
        Train::Engine => engine(),
        Train::Car(color, rest) => beside_align(YPlace::Bottom, [train_image(rest), car(*color)]),
    }
}

/// The train over its label.
fn draw(train: &Train) -> Image {
    let scene = place_image(text(label(train), 16, BLACK), 250, 115, empty_scene(500, 140));
    place_image(train_image(train), 250, 60, scene)
}

/// What there is to say about the train.
fn label(train: &Train) -> String {
    format!("Cars: {}. Press R, B or Backspace", count_cars(train))
}

/// An engine with a funnel.
fn engine() -> Image {
    let front = above([rectangle(8, 14, Solid, BLACK), rectangle(30, 22, Solid, DARK_GREEN)]);
    above([beside_align(YPlace::Bottom, [front, rectangle(20, 38, Solid, DARK_GREEN)]), wheels()])
}

/// A car of this colour, with its coupling.
fn car(color: Color) -> Image {
    beside([rectangle(6, 3, Solid, BLACK), above([rectangle(40, 24, Solid, color), wheels()])])
}

/// Two wheels.
fn wheels() -> Image {
    beside([circle(6, Solid, BLACK), square(10, Solid, TRANSPARENT), circle(6, Solid, BLACK)])
}
