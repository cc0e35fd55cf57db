//! The numbers that shape the game. Lengths are in pixels, and times in seconds.

use universe::prelude::*;

/// The width of the scene.
pub const WIDTH: f64 = 800.0;
/// The height of the scene.
pub const HEIGHT: f64 = 600.0;
/// How far down the surface of the pond is, on which the blocks float.
pub const WATER_Y: f64 = 555.0;

/// The smallest letters, which a phone still shows 10 pixels high.
pub const LABEL_SIZE: u32 = 21;

/// How far from the left a waiting duck's centre is.
pub const START_X: f64 = 200.0;
/// How far from the top a waiting duck's centre is.
pub const START_Y: f64 = 400.0;
/// Where a waiting duck's centre is.
pub const START: Posn = Posn { x: START_X, y: START_Y };

/// How far the slingshot stretches.
pub const SLINGSHOT_MAX: f64 = 80.0;
/// The speed that each pixel of stretch gives a duck, in pixels a second.
pub const SLINGSHOT_POWER: f64 = 4.0;
/// The downward speed that a duck gains each second, in pixels a second.
pub const GRAVITY: f64 = 200.0;
/// The time from one tick to the next.
pub const TICK: f64 = 1.0 / 28.0;

/// How near to its centre a duck destroys blocks.
pub const DUCK_RADIUS: f64 = 16.0;
/// How near to its centre a press takes hold of a duck, beak and tail included.
pub const GRAB_RADIUS: f64 = 30.0;

/// The width and height of a block.
pub const BLOCK_SIZE: f64 = 30.0;
/// The downward speed that a falling block gains each second, in pixels a second.
pub const BLOCK_GRAVITY: f64 = 500.0;
/// How far from the centre of dynamite the centre of a block is destroyed with it.
pub const BLAST_RADIUS: f64 = 70.0;

/// The points for each duck that is left when a level is won.
pub const SPARE_DUCK_POINTS: u32 = 500;
/// How long an effect lasts.
pub const EFFECT_TIME: f64 = 0.8;
