//! Scenes in which every shape is new in every frame, so that nothing that is kept can help.

use std::sync::LazyLock;

use universe::prelude::*;

use crate::scenes::{Scene, color_of, ground, shaded, wave};

pub const SCENES: [(&str, Scene); 13] = [
    ("rings", rings),
    ("beams", beams),
    ("ellipses", ellipses),
    ("bubbles", bubbles),
    ("confetti", confetti),
    ("zoom", zoom),
    ("curves", curves),
    ("dashes", dashes),
    ("words", words),
    ("camera", camera),
    ("frames", frames),
    ("cards", cards),
    ("discs", discs),
];

/// Places that are spread over the scene.
pub fn spot(n: u32) -> Posn {
    make_posn(n * 131 % 800, n * 71 % 600)
}

/// A place that wanders over the scene.
pub fn wanderer(n: u32, t: u32) -> Posn {
    make_posn(800.0 * wave(50.0, t + n * 37), 600.0 * wave(67.0, t + n * 91))
}

/// From `least` to `most` and back.
pub fn pulse(least: f64, most: f64, n: u32, t: u32) -> f64 {
    least + (most - least) * wave(23.0, t + n * 11)
}

/// In degrees.
pub fn spin(n: u32, t: u32) -> f64 {
    1.7 * f64::from(t) + 7.3 * f64::from(n)
}

fn scattered(count: u32, image: impl Fn(u32) -> Image) -> Image {
    (0..count).fold(ground(), |scene, n| place_image(image(n), spot(n).x, spot(n).y, scene))
}

/// 100 rings that grow and shrink, with a pen of 3.
fn rings(t: u32) -> Image {
    scattered(100, |n| circle(pulse(10.0, 200.0, n, t), Outline, Pen::new(color_of(n), 3)))
}

/// 100 long lines that move, with a pen of 5.
fn beams(t: u32) -> Image {
    (0..100).fold(ground(), |scene, n| {
        let (from, to) = (wanderer(n, t), wanderer(n + 105, t));
        scene_line(scene, from.x, from.y, to.x, to.y, Pen::new(color_of(n), 5))
    })
}

/// 100 see-through ellipses that turn.
fn ellipses(t: u32) -> Image {
    scattered(100, |n| rotate(spin(n, t), ellipse(160, 60, 128, color_of(n))))
}

/// 60 large see-through circles that change size.
fn bubbles(t: u32) -> Image {
    scattered(60, |n| circle(pulse(60.0, 160.0, n, t), 100, color_of(n)))
}

/// 1,000 small rectangles that turn.
fn confetti(t: u32) -> Image {
    scattered(1000, |n| rotate(spin(n, t), rectangle(16, 8, Solid, color_of(n))))
}

/// A slow zoom into 400 discs.
fn zoom(t: u32) -> Image {
    let discs = scattered(400, |n| circle(8 + n % 13, Solid, color_of(n)));
    place_image(scale(1.0 + 0.003 * f64::from(t), discs), 400, 300, ground())
}

/// 60 curves that move, with a pen of 12.
fn curves(t: u32) -> Image {
    (0..60).fold(ground(), |scene, n| {
        let (from, to, pen) = (wanderer(n, t), wanderer(n + 105, t), Pen::new(color_of(n), 12));
        scene_curve(scene, from.x, from.y, spin(n, t), 0.5, to.x, to.y, -spin(n, t), 0.5, pen)
    })
}

/// 40 rings and 40 lines, with a dashed pen of 3.
fn dashes(t: u32) -> Image {
    let pen = |n| make_pen(color_of(n), 3, PenStyle::LongDash, PenCap::Round, PenJoin::Round);
    let rings = scattered(40, |n| circle(pulse(10.0, 200.0, n, t), Outline, pen(n)));
    (0..40).fold(rings, |scene, n| {
        let (from, to) = (wanderer(n, t), wanderer(n + 105, t));
        scene_line(scene, from.x, from.y, to.x, to.y, pen(n))
    })
}

/// 60 words that turn and grow.
fn words(t: u32) -> Image {
    let word = |n| scale(pulse(0.6, 2.5, n, t), text("Game over", 24, color_of(n)));
    scattered(60, |n| rotate(spin(n, t), word(n)))
}

/// A camera turns over a level of 600 platforms and coins, which is twice as wide as the scene.
fn camera(t: u32) -> Image {
    let level = (0..600).fold(square(1600, Solid, SKY_BLUE), |level, n| {
        let thing = match n % 2 {
            0 => rectangle(90, 20, Solid, color_of(n / 2)),
            _ => circle(12, Solid, GOLD),
        };
        place_image(thing, n * 131 % 1600, n * 371 % 1600, level)
    });
    place_image(rotate(0.7 * f64::from(t), level), 400, 300, ground())
}

/// 200 squares that turn and grow, with a pen of 4.
fn frames(t: u32) -> Image {
    let frame = |n| square(pulse(20.0, 80.0, n, t), Outline, Pen::new(color_of(n), 4));
    scattered(200, |n| rotate(spin(n, t), frame(n)))
}

/// 100 bitmaps of 48 by 48 pixels that turn.
fn cards(t: u32) -> Image {
    static CARD: LazyLock<Image> = LazyLock::new(|| shaded(48, 0));
    scattered(100, |n| rotate(spin(n, t), CARD.clone()))
}

/// 100 large solid circles that change size, and mostly hide each other.
fn discs(t: u32) -> Image {
    scattered(100, |n| circle(pulse(100.0, 300.0, n, t), Solid, color_of(n)))
}
