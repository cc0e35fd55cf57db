//! The scenes of `tests/racket/frames.rkt`, written as naively: each frame is built from nothing.

use universe::prelude::*;

/// The picture at each tick.
type Scene = fn(u32) -> Image;

pub const SCENES: [(&str, Scene); 7] = [
    ("sprite", sprite),
    ("pyramid", pyramid),
    ("balls", |t| balls(1000, t)),
    ("grid", grid),
    ("log", log),
    ("scroll", scroll),
    ("fractal", fractal),
];

fn ground() -> Image {
    empty_scene(800, 600)
}

pub fn color_of(n: u32) -> Color {
    [RED, ORANGE, GOLD, FOREST_GREEN, ROYAL_BLUE, PURPLE][n as usize % 6]
}

pub fn wave(period: f64, t: u32) -> f64 {
    0.5 * (1.0 + (f64::from(t) / period).sin())
}

fn bird() -> Image {
    let head = overlay_offset(triangle(14, Solid, ORANGE), -24, 0, circle(22, Solid, GOLD));
    overlay_offset(circle(3, Solid, BLACK), -10, 8, head)
}

/// One figure crosses an empty scene.
fn sprite(t: u32) -> Image {
    place_image(bird(), 800.0 * wave(40.0, t), 300, ground())
}

/// A board game: 28 cubes, of which one changes colour, a moving figure and a score.
fn pyramid(t: u32) -> Image {
    let face = |color, xy: [(u32, u32); 4]| polygon(xy.map(|(x, y)| make_posn(x, y)), Solid, color);
    let cube = |top| {
        let left = face(DIM_GRAY, [(0, 0), (45, 22), (45, 66), (0, 44)]);
        let right = face(GRAY, [(0, 22), (45, 0), (45, 44), (0, 66)]);
        overlay_xy(face(top, [(45, 0), (90, 22), (45, 44), (0, 22)]), 0, 22, beside([left, right]))
    };
    let mut board = ground();
    for row in 0..7 {
        for col in 0..=row {
            let top = if col + row * (row + 1) / 2 == t % 28 { GOLD } else { ROYAL_BLUE };
            board = place_image(cube(top), 400 + 90 * col - 45 * row, 110 + 66 * row, board);
        }
    }
    let (x, y) = (200.0 + 400.0 * wave(20.0, t), 80.0 + 400.0 * wave(31.0, t));
    place_image(text(format!("Score {t}"), 24, BLACK), 90, 30, place_image(bird(), x, y, board))
}

/// `count` balls, all moving, between pixels.
pub fn balls(count: u32, t: u32) -> Image {
    (0..count).fold(ground(), |scene, n| {
        let (x, y) = (800.0 * wave(50.0, t + n * 37), 600.0 * wave(67.0, t + n * 91));
        place_image(circle(4 + n % 5, Solid, color_of(n)), x, y, scene)
    })
}

/// 40 by 30 outlined cells, of which a tenth change.
fn grid(t: u32) -> Image {
    let cell = |n: u32| {
        overlay([square(20, Outline, BLACK), square(20, Solid, color_of((t + n * 7) / 10))])
    };
    above((0..30).map(|row| beside((0..40).map(|col| cell(col + 40 * row)))))
}

/// A log of 30 lines that scrolls by one line.
fn log(t: u32) -> Image {
    let line = |n| text(format!("{n}: the quick brown fox jumps over the lazy dog"), 16, BLACK);
    let lines = above_align(XPlace::Left, (t..t + 30).map(line));
    overlay_align(XPlace::Left, YPlace::Top, [lines, ground()])
}

/// A camera pans over 300 platforms on a level ten screens wide: every pixel may change.
fn scroll(t: u32) -> Image {
    let level = (0..300).fold(rectangle(8000, 600, Solid, SKY_BLUE), |scene, n| {
        let platform = rectangle(120, 24, Solid, color_of(n));
        place_image(platform, f64::from(n) * 26.5, 40 + n * 83 % 520, scene)
    });
    crop(7200.0 * wave(400.0, t), 0, 800, 600, level)
}

/// 729 triangles made of shared parts, turning.
fn fractal(t: u32) -> Image {
    let figure = (0..6).fold(triangle(7, Solid, PURPLE), |part, _| {
        above([part.clone(), beside([part.clone(), part])])
    });
    place_image(rotate(t % 360, figure), 400, 300, ground())
}
