//! Lesson 7: a hot-air balloon. The world is a struct.
//!
//! `cargo run --example balloon`

use universe::prelude::*;

/// All that changes during a flight.
#[derive(Clone, Debug, PartialEq)]
struct Balloon {
    altitude: f64,
    /// How far it rises in one tick. Below 0, it sinks.
    speed: f64,
    /// How many more times the burner can be lit.
    fuel: u32,
}

/// The y of the balloon's centre when it stands on the ground.
const LANDED_Y: f64 = 244.0;
const GRAVITY: f64 = 0.05;
const LIFT: f64 = 2.0;
const FULL_TANK: u32 = 10;

fn main() {
    big_bang(first_balloon()).on_tick(drift).on_key(burn).to_draw(draw).run();
}

/// The balloon at the start.
fn first_balloon() -> Balloon {
    Balloon { altitude: 0.0, speed: 0.0, fuel: FULL_TANK }
}

/// The balloon, one tick later.
fn drift(mut balloon: Balloon) -> Balloon {
    balloon.altitude += balloon.speed;
    balloon.speed -= GRAVITY;
    if has_landed(&balloon) {
        balloon.altitude = 0.0;
        balloon.speed = 0.0;
    }
    balloon
}

/// The space bar lights the burner, while there is fuel.
fn burn(mut balloon: Balloon, key: Key) -> Balloon {
    if key == Key::Space && balloon.fuel > 0 {
        balloon.speed = LIFT;
        balloon.fuel -= 1;
    }
    balloon
}

/// Whether the balloon is on the ground.
fn has_landed(balloon: &Balloon) -> bool {
    balloon.altitude <= 0.0
}

/// The balloon over its field.
fn draw(balloon: &Balloon) -> Image {
    place_image(balloon_image(), 150, LANDED_Y - balloon.altitude, field(balloon.fuel))
}

/// The sky and the grass, and how much `fuel` is left.
fn field(fuel: u32) -> Image {
    let sky = rectangle(300, 280, Solid, LIGHT_SKY_BLUE);
    let words = text(format!("Space to rise. Fuel: {fuel}"), 16, WHITE);
    above([sky, overlay([words, rectangle(300, 30, Solid, FOREST_GREEN)])])
}

/// A balloon with a basket.
fn balloon_image() -> Image {
    let ropes = rectangle(12, 10, Outline, BLACK);
    above([circle(25, Solid, TOMATO), ropes, rectangle(16, 12, Solid, SADDLE_BROWN)])
}

#[test]
fn the_burner_needs_fuel() {
    assert_eq!(burn(first_balloon(), Key::Space).speed, LIFT);
    let out_of_fuel = Balloon { altitude: 90.0, speed: -1.0, fuel: 0 };
    assert_eq!(burn(out_of_fuel.clone(), Key::Space), out_of_fuel);
}
