//! Where things are in the window. Drawing and the mouse both go by it.

use universe::prelude::*;

use crate::game::{Line, SIZE, all_lines};

pub const WIDTH: f64 = 480.0;
pub const HEIGHT: f64 = 620.0;

/// The distance between neighbouring dots.
pub const CELL: f64 = 64.0;
pub const BOARD_SIDE: f64 = CELL * SIZE as f64;
pub const BOARD_CENTER: Posn = Posn { x: WIDTH / 2.0, y: 352.0 };

/// The button that asks for another game.
pub const BUTTON_CENTER: Posn = Posn { x: WIDTH / 2.0, y: 424.0 };
pub const BUTTON_WIDTH: f64 = 240.0;
pub const BUTTON_HEIGHT: f64 = 44.0;

/// Where the dot in column `x` and row `y` is.
pub fn dot_center(x: usize, y: usize) -> Posn {
    BOARD_CENTER - make_posn(BOARD_SIDE, BOARD_SIDE) / 2 + make_posn(x, y) * CELL
}

/// Where the middle of the box in column `x` and row `y` is.
pub fn box_center(x: usize, y: usize) -> Posn {
    dot_center(x, y) + make_posn(CELL, CELL) / 2
}

/// Where the middle of `line` is.
pub fn line_center(line: Line) -> Posn {
    let step = if line.is_horizontal { make_posn(CELL, 0) } else { make_posn(0, CELL) };
    dot_center(line.x, line.y) + step / 2
}

/// The line nearest to `point`, if any is near.
pub fn line_at(point: Posn) -> Option<Line> {
    // Around the middle of each line lies a diamond, and the diamonds tile the board.
    all_lines().into_iter().find(|line| {
        let away = point - line_center(*line);
        away.x.abs() + away.y.abs() < CELL / 2.0
    })
}

/// Whether `point` is on the button.
pub fn is_on_button(point: Posn) -> bool {
    let away = point - BUTTON_CENTER;
    away.x.abs() <= BUTTON_WIDTH / 2.0 && away.y.abs() <= BUTTON_HEIGHT / 2.0
}
