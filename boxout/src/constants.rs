//! The numbers that shape the game. Lengths are in pixels.

use universe::prelude::*;

/// How thick a wall is.
pub const WALL_THICKNESS: f64 = 4.0;
/// The radius of a ball.
pub const BALL_RADIUS: f64 = 5.0;

/// How often the clock ticks.
pub const TICKS_PER_SECOND: f64 = 60.0;
/// How far a ball moves in a tick.
pub const BALL_SPEED: f64 = 2.75;
/// How far each end of a wall moves in a tick.
pub const WALL_SPEED: f64 = 4.0;

/// How many balls the first level has.
pub const FIRST_BALLS: usize = 2;
/// How many percent of the board must be covered to win a level.
pub const GOAL_PERCENT: f64 = 75.0;

/// How many ticks pass between a win and the next level.
pub const WON_TICKS: u32 = 150;
/// How many ticks a flash lasts.
pub const FLASH_TICKS: u32 = 30;

/// The width and height of the board.
pub const BOARD_SIZE: Posn = Posn { x: 640.0, y: 440.0 };
/// Where the board's top left corner is in the scene.
pub const BOARD_CORNER: Posn = Posn { x: 20.0, y: 76.0 };
/// The width and height of the scene.
pub const SCENE_SIZE: Posn = Posn { x: 680.0, y: 560.0 };
