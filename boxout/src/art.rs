//! The colours and the small pictures.

use universe::prelude::*;

use crate::constants::{BALL_RADIUS, FLASH_TICKS};
use crate::data::{Bounds, Direction};

pub const NIGHT: Color = Color::rgb(13, 15, 32);
pub const FLOOR: Color = Color::rgb(22, 27, 54);
pub const GRID: Color = Color::rgb(32, 39, 74);
pub const DIM: Color = Color::rgb(146, 157, 200);
pub const BRIGHT: Color = Color::rgb(238, 243, 255);
pub const SPARK: Color = Color::rgb(255, 209, 82);
pub const DANGER: Color = Color::rgb(255, 84, 112);

/// The smallest letters, which a phone still shows 10 pixels high.
pub const LABEL_SIZE: u32 = 18;

/// The side of one square of the grid and of the mosaic.
pub const TILE: f64 = 40.0;

/// The mosaic of each level runs from one of these colours to the next.
const THEMES: [Color; 5] = [
    Color::rgb(24, 200, 190),
    Color::rgb(112, 84, 240),
    Color::rgb(240, 78, 152),
    Color::rgb(255, 170, 60),
    Color::rgb(96, 200, 96),
];

/// The colour that stands for this level.
pub fn theme(level: usize) -> Color {
    THEMES[(level - 1) % THEMES.len()]
}

/// The colour that lies `fraction` of the way from one colour to another.
fn mix(from: Color, to: Color, fraction: f64) -> Color {
    let channel = |a: u8, b: u8| f64::from(a) + (f64::from(b) - f64::from(a)) * fraction;
    make_color(
        channel(from.red, to.red),
        channel(from.green, to.green),
        channel(from.blue, to.blue),
    )
}

/// The tiles that show wherever a board of this size is covered.
pub fn mosaic(size: Posn, level: usize) -> Image {
    let (columns, rows) = ((size.x / TILE).ceil() as u32, (size.y / TILE).ceil() as u32);
    let tile = |column: u32, row: u32| {
        let fraction = f64::from(column + row) / f64::from(columns + rows);
        let color = mix(theme(level), theme(level + 1), fraction);
        overlay([
            right_triangle(TILE, TILE, Solid, mix(color, NIGHT, 0.14)),
            square(TILE, Solid, color),
        ])
    };
    let tiles = above((0..rows).map(|row| beside((0..columns).map(|column| tile(column, row)))));
    crop(0, 0, size.x, size.y, tiles)
}

/// The ruled floor that shows wherever a board of this size is open.
pub fn floor(size: Posn) -> Image {
    let column =
        beside([rectangle(TILE - 1.0, size.y, Solid, FLOOR), rectangle(1, size.y, Solid, GRID)]);
    let row = above([
        rectangle(size.x, TILE - 1.0, Solid, TRANSPARENT),
        rectangle(size.x, 1, Solid, GRID),
    ]);
    let columns = beside(vec![column; (size.x / TILE).ceil() as usize]);
    let rows = above(vec![row; (size.y / TILE).ceil() as usize]);
    overlay_align(XPlace::Left, YPlace::Top, [rows, columns])
}

/// A glowing ball.
pub fn ball() -> Image {
    overlay([
        circle(BALL_RADIUS - 2.0, Solid, WHITE),
        circle(BALL_RADIUS, Solid, SPARK),
        circle(BALL_RADIUS + 3.0, Solid, SPARK.with_alpha(50)),
        circle(BALL_RADIUS + 7.0, Solid, SPARK.with_alpha(20)),
    ])
}

/// A double arrow that points the way the next wall will grow.
pub fn cursor(direction: Direction, color: Color) -> Image {
    let arrow = overlay([upright_arrow(13, 3, 24, color), upright_arrow(19, 7, 20, NIGHT)]);
    match direction {
        Direction::Vertical => arrow,
        Direction::Horizontal => rotate(90, arrow),
    }
}

/// Two tips with sides this long, on the ends of a shaft of this width and height.
fn upright_arrow(side: u32, width: u32, height: u32, color: Color) -> Image {
    let tip = triangle(side, Solid, color);
    above([tip.clone(), rectangle(width, height, Solid, color), flip_vertical(tip)])
}

/// A rectangle as large as `bounds`.
pub fn slab(bounds: Bounds, color: Color) -> Image {
    rectangle(bounds.size().x, bounds.size().y, Solid, color)
}

/// The colour, as faint as a flash is with `ticks_left` to go.
pub fn faded(color: Color, ticks_left: u32) -> Color {
    color.with_alpha(u32::from(color.alpha) * ticks_left / FLASH_TICKS)
}

/// Bold words.
pub fn bold(words: &str, size: u32, color: Color) -> Image {
    text_font(words, size, color, Font::SANS.bold())
}

/// Empty room between two pictures.
pub fn gap(size: u32) -> Image {
    square(size, Solid, TRANSPARENT)
}

/// The name of a key or button, and what it does.
pub fn hint(key: &str, action: &str) -> Image {
    let name = bold(key, LABEL_SIZE, BRIGHT);
    let cap = rectangle(image_width(&name) + 14.0, 26, Solid, GRID);
    beside([gap(12), overlay([name, cap]), gap(7), text(action, LABEL_SIZE, DIM), gap(12)])
}

/// A card with a headline, some lines under it, and what to do next.
pub fn card(headline: &str, color: Color, lines: &[&str], prompt: &str) -> Image {
    let lines = above(lines.iter().map(|line| above([text(line, 19, BRIGHT), gap(6)])));
    let words =
        above([bold(headline, 48, color), gap(12), lines, gap(14), bold(prompt, 19, SPARK)]);
    let panel = rectangle(480, image_height(&words) + 52.0, Solid, NIGHT.with_alpha(235));
    let edge = rectangle(480, 4, Solid, color);
    above([edge.clone(), overlay([words, panel]), edge])
}
