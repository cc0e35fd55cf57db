//! The blocks, and where each lies in the window.

use universe::prelude::*;

use super::style::*;
use crate::shared::{Board, Cell, Game, Phase, QbPosn};

/// A cube is twice `ACROSS` wide. Its top is twice `SLOPE` deep, and its sides are `SIDE` high.
const ACROSS: i32 = 38;
const SLOPE: i32 = 19;
const SIDE: i32 = 35;
/// The middle of the top of the highest cube.
const TOP_CUBE: Posn = Posn { x: MIDDLE, y: 152.0 };
/// A board with more rows than this is drawn smaller.
const ROWS_THAT_FIT: usize = 7;

/// The tops of blocks at 1, 2, 3 and so on. Only a block at 0 is gold.
const COUNT_COLORS: [Color; 6] = [
    Color::rgb(72, 214, 200),
    Color::rgb(255, 122, 168),
    Color::rgb(168, 146, 255),
    Color::rgb(226, 70, 84),
    Color::rgb(70, 160, 96),
    Color::rgb(150, 160, 180),
];
/// The sides of countdown blocks, level by level.
const STONE_COLORS: [Color; 3] =
    [Color::rgb(92, 88, 190), Color::rgb(48, 122, 160), Color::rgb(146, 76, 150)];

/// How large `board` and all on it are drawn: 1 if it fits, and otherwise less.
pub fn zoom(board: &Board) -> f64 {
    let mut size = board.0.len();
    for row in &board.0 {
        size = size.max(row.len());
    }
    ROWS_THAT_FIT as f64 / size.max(ROWS_THAT_FIT) as f64
}

/// The point in the window where one stands at `posn`.
pub fn spot(posn: QbPosn, zoom: f64) -> Posn {
    let (row, col) = (posn.row as f64, posn.col as f64);
    let offset = make_posn((2.0 * col - row) * f64::from(ACROSS), row * f64::from(SLOPE + SIDE));
    TOP_CUBE + offset * zoom
}

/// The cubes of the board, each with its centre.
pub fn cubes(game: &Game, zoom: f64) -> Vec<(Image, Posn)> {
    let mut cubes = Vec::new();
    for (posn, cell) in game.world.board.cells() {
        let cube = draw_cube(as_shown(game, posn, cell), game.level, shimmer(game, posn));
        cubes.push((scale(zoom, cube), spot(posn, zoom) + make_posn(0, SIDE) * zoom / 2));
    }
    cubes
}

/// The block at `posn`, which keeps its old colour while a hero is still in the air above it.
fn as_shown(game: &Game, posn: QbPosn, cell: Cell) -> Cell {
    for &hero in game.team.heroes() {
        let motion = game.motions.of(hero);
        if motion.to == posn && motion.progress() < 1.0 {
            return motion.block.unwrap_or(cell);
        }
    }
    cell
}

/// How white the block at `posn` is, as waves of light run down a cleared board.
fn shimmer(game: &Game, posn: QbPosn) -> f64 {
    let wave = (i64::from(game.phase_ticks) - 2 * posn.row).rem_euclid(16);
    if game.phase == Phase::Cleared { (0.8 - 0.16 * wave as f64).max(0.0) } else { 0.0 }
}

/// A cube that is lit from the upper left, and is `shimmer` of the way to white.
pub fn draw_cube(cell: Cell, level: u32, shimmer: f64) -> Image {
    let is_cycling = matches!(cell, Cell::Cycling { .. });
    let stone = if is_cycling { PAPER } else { STONE_COLORS[(level as usize + 2) % 3] };
    let top = mix(count_color(cell.count()), WHITE, shimmer);
    let (a, s, h) = (ACROSS, SLOPE, SIDE);
    let hull = shape([(0, -s), (a, 0), (a, h), (0, h + s), (-a, h), (-a, 0)], mix(stone, INK, 0.5));
    let left = shape([(-a, 0), (0, 0), (0, h + s), (-a, h)], stone);
    let parts = [
        (left, make_posn(a / 2, f64::from(s) + f64::from(h + s) / 2.0)),
        (diamond(a, s, mix(top, WHITE, 0.45)), make_posn(a, s)),
        (diamond(a - 5, s - 3, top), make_posn(a, s)),
        (if is_cycling { swirl() } else { empty_image() }, make_posn(a, s + 2)),
        (numeral(cell.count(), is_cycling), make_posn(a / 2, s + s / 2 + h / 2 + 1)),
    ];
    layer(parts, hull)
}

/// The colour of a block that needs `count` more landings.
fn count_color(count: u64) -> Color {
    match count {
        0 => SUNSHINE,
        _ => COUNT_COLORS[((count - 1) % COUNT_COLORS.len() as u64) as usize],
    }
}

/// The count, for a block that needs more than one landing.
fn numeral(count: u64, is_on_white: bool) -> Image {
    let color = if is_on_white { INK } else { PAPER }.with_alpha(170);
    match count {
        0 | 1 => empty_image(),
        2..100 => bold(count, LABEL_SIZE, color),
        _ => bold("99+", LABEL_SIZE, color),
    }
}

/// A square that lies flat, seen from above one corner.
fn diamond(across: i32, slope: i32, color: Color) -> Image {
    shape([(0, -slope), (across, 0), (0, slope), (-across, 0)], color)
}

/// The mark on top of a cycling block.
fn swirl() -> Image {
    scale_xy(1.0, 0.55, text("↻", 46, INK.with_alpha(190)))
}
