//! Lesson 8: the heart of QBert on one page. Hop on each block with Q, W, A and S.
//!
//! `cargo run --example hopper`

use std::collections::BTreeSet;

use universe::prelude::*;

/// A block's row from the top, and its column from the left.
type Place = (i32, i32);

/// Where the hopper is, and where it has been.
#[derive(Clone, Debug, PartialEq)]
struct World {
    hopper: Place,
    painted: BTreeSet<Place>,
}

const ROWS: i32 = 5;
const HALF_WIDTH: f64 = 30.0;
const ROW_HEIGHT: f64 = 45.0;

fn main() {
    let first = World { hopper: (0, 0), painted: BTreeSet::from([(0, 0)]) };
    big_bang(first).on_key(hop).to_draw(draw).stop_when(is_won).run();
}

/// The world after `key`. A hop off the pyramid is refused.
fn hop(mut world: World, key: Key) -> World {
    let (row, col) = world.hopper;
    let landing = match key {
        Key::Char('q') => (row - 1, col - 1),
        Key::Char('w') => (row - 1, col),
        Key::Char('a') => (row + 1, col),
        Key::Char('s') => (row + 1, col + 1),
        _ => world.hopper,
    };
    if blocks().contains(&landing) {
        world.hopper = landing;
        world.painted.insert(landing);
    }
    world
}

/// Whether every block is painted.
fn is_won(world: &World) -> bool {
    world.painted.len() == blocks().len()
}

/// The pyramid, the hopper on it, and a line of advice.
fn draw(world: &World) -> Image {
    let advice = text(if is_won(world) { "You won!" } else { "Hop with Q W A S" }, 16, WHITE);
    let night = place_image(advice, 200, 320, rectangle(400, 340, Solid, MIDNIGHT_BLUE));
    let pyramid = blocks().into_iter().fold(night, |scene, place| {
        let top = if world.painted.contains(&place) { GOLD } else { ORCHID };
        put_on(place, 15.0, cube(top), scene)
    });
    put_on(world.hopper, -10.0, circle(13, Solid, ORANGE_RED), pyramid)
}

/// The places of all blocks, the top row first.
fn blocks() -> Vec<Place> {
    (0..ROWS).flat_map(|row| (0..=row).map(move |col| (row, col))).collect()
}

/// Puts `image` on `scene`, `lower` pixels below the top of the block at that place.
fn put_on((row, col): Place, lower: f64, image: Image, scene: Image) -> Image {
    let x = 200.0 + f64::from(2 * col - row) * HALF_WIDTH;
    place_image(image, x, 60.0 + f64::from(row) * ROW_HEIGHT + lower, scene)
}

/// A cube with two shaded sides.
fn cube(top: Color) -> Image {
    let face = |corners: [(i32, i32); 4], color| {
        polygon(corners.map(|(x, y)| make_posn(x, y)), Solid, color)
    };
    let left = face([(0, 0), (30, 15), (30, 45), (0, 30)], SLATE_BLUE);
    let right = face([(0, 15), (30, 0), (30, 30), (0, 45)], DARK_SLATE_BLUE);
    let lid = face([(0, 15), (30, 0), (60, 15), (30, 30)], top);
    overlay_xy(lid, 0, 15, beside([left, right]))
}
