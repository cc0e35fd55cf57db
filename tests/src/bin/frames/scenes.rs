//! The scenes of `tests/racket/frames.rkt`, written as naively: each frame is built from nothing
//! but the bitmaps, and the painting so far.

use std::cell::RefCell;
use std::sync::LazyLock;

use universe::prelude::*;

/// The picture at each tick.
pub type Scene = fn(u32) -> Image;

pub const SCENES: [(&str, Scene); 12] = [
    ("sprite", sprite),
    ("pyramid", pyramid),
    ("balls", |t| balls(1000, t)),
    ("grid", grid),
    ("log", log),
    ("scroll", scroll),
    ("fractal", fractal),
    ("photo", photo),
    ("lines", lines),
    ("stars", stars),
    ("tiles", tiles),
    ("painting", painting),
];

pub fn ground() -> Image {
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

pub fn shaded(side: u32, shift: u32) -> Image {
    let color = |x: u32, y: u32| make_color((x + shift) % 256, (y + 3 * shift) % 256, x * y % 256);
    color_list_to_bitmap((0..side * side).map(|n| color(n % side, n / side)), side, side)
}

/// A photo of 1,000 by 1,000 pixels, shrunk to a third and turning.
fn photo(t: u32) -> Image {
    static PHOTO: LazyLock<Image> = LazyLock::new(|| shaded(1000, 0));
    place_image(rotate(1.7 * f64::from(t), scale(1.0 / 3.0, PHOTO.clone())), 400, 300, ground())
}

/// 100 thin lines of 560 pixels that turn.
fn lines(t: u32) -> Image {
    (0..100).fold(ground(), |scene, n| {
        let (sin, cos) = (f64::from(n) * 0.0314 + f64::from(t) * 0.01).sin_cos();
        let (x, y) = (300.0 + 2.0 * f64::from(n), 300.0);
        let (across, down) = (280.0 * cos, 280.0 * sin);
        scene_line(scene, x - across, y - down, x + across, y + down, color_of(n))
    })
}

/// 300 see-through stars, each turning and changing its size.
fn stars(t: u32) -> Image {
    (0..300).fold(ground(), |scene, n| {
        let shape = star(10.0 + 20.0 * wave(9.0, t + n * 5), 128, color_of(n));
        place_image(rotate((3 * t + 7 * n) % 360, shape), n * 131 % 800, n * 71 % 600, scene)
    })
}

/// A camera pans over tiles of 16 pixels, each enlarged three times.
fn tiles(t: u32) -> Image {
    static TILES: LazyLock<[Image; 4]> = LazyLock::new(|| [0, 60, 120, 180].map(|n| shaded(16, n)));
    let (camera, mut scene) = (3 * t, ground());
    for row in 0..13 {
        for column in camera / 48..camera / 48 + 18 {
            let tile = scale(3, TILES[((column * column + row * 3) % 4) as usize].clone());
            let x = f64::from(48 * column + 24) - f64::from(camera);
            scene = place_image(tile, x, 48 * row + 24, scene);
        }
    }
    scene
}

pub fn add_dab(n: u32, painting: Image) -> Image {
    let (x, y) = (800.0 * wave(53.0, n), 600.0 * wave(71.0, n));
    place_image(circle(6, Solid, color_of(n / 50)), x, y, painting)
}

/// A painting of 5,000 dabs that gains one in each frame. The world is the painting.
fn painting(t: u32) -> Image {
    thread_local! {
        static WORLD: RefCell<(u32, Image)> = RefCell::new((0, ground()));
    }
    WORLD.with_borrow_mut(|(count, painting)| {
        if *count > 5000 + t {
            (*count, *painting) = (0, ground());
        }
        *painting = (*count..5000 + t).fold(painting.clone(), |painting, n| add_dab(n, painting));
        *count = 5000 + t;
        painting.clone()
    })
}
