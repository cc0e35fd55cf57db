//! Lesson 6: a ladybird that the keys and the mouse move. The world is its place.
//!
//! `cargo run --example ladybird`

use universe::prelude::*;

const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 240.0;
const STEP: f64 = 10.0;

fn main() {
    big_bang(make_posn(200, 120)).on_key(walk).on_mouse(carry).to_draw(draw).run();
}

/// Where the ladybird is after `key`.
fn walk(at: Posn, key: Key) -> Posn {
    match key.lowercase() {
        Key::Left | Key::Char('a') => make_posn(at.x - STEP, at.y),
        Key::Right | Key::Char('d') => make_posn(at.x + STEP, at.y),
        Key::Up | Key::Char('w') => make_posn(at.x, at.y - STEP),
        Key::Down | Key::Char('s') => make_posn(at.x, at.y + STEP),
        _ => at,
    }
}

/// Where the ladybird is after the mouse did `event` at `x`, `y`.
fn carry(at: Posn, x: f64, y: f64, event: MouseEvent) -> Posn {
    match event {
        MouseEvent::ButtonDown | MouseEvent::Drag => make_posn(x, y),
        _ => at,
    }
}

/// The ladybird on a lawn, with a hint.
fn draw(at: &Posn) -> Image {
    let hint = text("Use the arrows, or drag it", 16, DARK_GREEN);
    let lawn = place_image(hint, 200, 220, empty_scene_color(WIDTH, HEIGHT, PALE_GREEN));
    place_image(ladybird(), at.x, at.y, lawn)
}

/// A ladybird from above.
fn ladybird() -> Image {
    let spot = circle(4, Solid, BLACK);
    let gap = square(9, Solid, TRANSPARENT);
    let row = beside([spot.clone(), gap.clone(), spot]);
    let spots = above([row.clone(), gap, row]);
    let back = overlay([spots, rectangle(1, 44, Solid, BLACK), ellipse(40, 44, Solid, RED)]);
    overlay_offset(back, 0, -22, circle(10, Solid, BLACK))
}
