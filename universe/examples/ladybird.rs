//! Lesson 3: a ladybird that the keys and the mouse move.
//!
//! `cargo run --example ladybird`

use universe::prelude::*;

const STEP: f64 = 10.0;

fn main() {
    big_bang(make_posn(200, 120)).on_key(walk).on_mouse(carry).to_draw(draw).run();
}

/// Where the ladybird is after `key`.
fn walk(at: Posn, key: Key) -> Posn {
    match key {
        Key::Left | Key::Char('a') => at - make_posn(STEP, 0),
        Key::Right | Key::Char('d') => at + make_posn(STEP, 0),
        Key::Up | Key::Char('w') => at - make_posn(0, STEP),
        Key::Down | Key::Char('s') => at + make_posn(0, STEP),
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
    let lawn = place_image(hint, 200, 220, empty_scene_color(400, 240, PALE_GREEN));
    place_image(ladybird(), at.x, at.y, lawn)
}

/// A ladybird from above.
fn ladybird() -> Image {
    let spot = circle(4, Solid, BLACK);
    let spots = [make_posn(11, 14), make_posn(29, 14), make_posn(12, 29), make_posn(28, 29)];
    let back = overlay([rectangle(1, 44, Solid, BLACK), ellipse(40, 44, Solid, RED)]);
    let back = place_images(vec![spot; 4], spots, back);
    overlay_offset(back, 0, -22, circle(10, Solid, BLACK))
}
