//! Lesson 26: the heart of QBert on one page. Hop on each block with Q, W, A and S.
//!
//! `cargo run --example hopper`

use universe::prelude::*;

/// A block's row from the top, and its column from the left.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Place {
    row: i32,
    col: i32,
}

/// Where the hopper is, and where it has been.
#[derive(Clone, Debug, PartialEq)]
struct World {
    hopper: Place,
    painted: Vec<Place>,
}

const ROWS: i32 = 5;
const TOP: Place = Place { row: 0, col: 0 };

fn main() {
    big_bang(first_world()).on_key(hop).to_draw(draw).stop_when(is_over).run();
}

/// The hopper on the top block.
fn first_world() -> World {
    World { hopper: TOP, painted: vec![TOP] }
}

/// The world after `key`. A hop off the pyramid is refused.
fn hop(mut world: World, key: Key) -> World {
    let landing = neighbor(world.hopper, key);
    if blocks().contains(&landing) {
        world.hopper = landing;
        if !world.painted.contains(&landing) {
            world.painted.push(landing);
        }
    }
    world
}

/// The place that `key` leads to, which may be off the pyramid.
fn neighbor(from: Place, key: Key) -> Place {
    match key.lowercase() {
        Key::Char('q') => Place { row: from.row - 1, col: from.col - 1 },
        Key::Char('w') => Place { row: from.row - 1, col: from.col },
        Key::Char('a') => Place { row: from.row + 1, col: from.col },
        Key::Char('s') => Place { row: from.row + 1, col: from.col + 1 },
        _ => from,
    }
}

/// Whether the game is over: every block is painted.
fn is_over(world: &World) -> bool {
    world.painted.len() == blocks().len()
}

/// The places of all blocks, the top row first.
fn blocks() -> Vec<Place> {
    let mut places = Vec::new();
    for row in 0..ROWS {
        for col in 0..row + 1 {
            places.push(Place { row, col });
        }
    }
    places
}

/// The hopper on the pyramid.
fn draw(world: &World) -> Image {
    put_on(circle(13, Solid, ORANGE_RED), world.hopper, -10, pyramid(world))
}

/// The blocks, and a line of advice.
fn pyramid(world: &World) -> Image {
    let advice = text(if is_over(world) { "Game over" } else { "Hop with Q W A S" }, 16, WHITE);
    let mut scene = place_image(advice, 200, 320, rectangle(400, 340, Solid, MIDNIGHT_BLUE));
    for place in blocks() {
        let top = if world.painted.contains(&place) { GOLD } else { ORCHID };
        scene = put_on(cube(top), place, 15, scene);
    }
    scene
}

/// Puts `image` on `scene`, `lower` pixels below the top of the block at `place`.
fn put_on(image: Image, place: Place, lower: i32, scene: Image) -> Image {
    let x = 200 + 60 * place.col - 30 * place.row;
    let y = 60 + 45 * place.row + lower;
    place_image(image, x, y, scene)
}

/// A cube with two shaded sides.
fn cube(top: Color) -> Image {
    let left = [make_posn(0, 0), make_posn(30, 15), make_posn(30, 45), make_posn(0, 30)];
    let right = [make_posn(0, 15), make_posn(30, 0), make_posn(30, 30), make_posn(0, 45)];
    let lid = [make_posn(0, 15), make_posn(30, 0), make_posn(60, 15), make_posn(30, 30)];
    let sides = beside([polygon(left, Solid, SLATE_BLUE), polygon(right, Solid, DARK_SLATE_BLUE)]);
    overlay_offset(polygon(lid, Solid, top), 0, 22.5, sides)
}
