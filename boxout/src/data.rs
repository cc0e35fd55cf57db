//! The data definitions. A position is in pixels from the board's top left corner.

use universe::prelude::*;

/// Everything that the window shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// The level that is being played.
    pub world: World,
    /// Whether play goes on, and if not, why.
    pub phase: Phase,
    /// What became of the last wall, for as long as that shows.
    pub flash: Option<Flash>,
}

/// The screens of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The rules are shown, until a click.
    Title,
    /// The player builds walls.
    Playing,
    /// Nothing moves.
    Paused,
    /// Enough is covered, and the next level starts in this many ticks.
    Won(u32),
    /// No life is left.
    Lost,
}

/// One level. Every region lies between the origin and `size`.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// The width and height of the board.
    pub size: Posn,
    /// How many lives the player has left.
    pub lives: usize,
    /// The parts of the board that are not covered yet.
    pub regions: Vec<Region>,
    /// The wall that grows, or the direction of the next one.
    pub wall: Wall,
    /// Where the cursor is.
    pub mouse: Posn,
}

/// A playable part of the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// Where it lies.
    pub bounds: Bounds,
    /// The balls that bounce inside it.
    pub balls: Vec<Ball>,
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner nearest to the origin.
    pub top_left: Posn,
    /// The corner opposite.
    pub bottom_right: Posn,
}

/// A bouncing ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// Where its centre is.
    pub pos: Posn,
    /// How it moves.
    pub vel: Velocity,
}

/// How far something moves in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Velocity {
    /// Pixels to the right.
    pub dx: f64,
    /// Pixels down.
    pub dy: f64,
}

/// The way that a wall grows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// Left and right.
    Horizontal,
    /// Up and down.
    Vertical,
}

/// The one wall that the player controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wall {
    /// No wall grows, and the next one will have this direction.
    Next(Direction),
    /// A wall grows in this direction, and has these corners so far.
    Growing(Direction, Bounds),
}

/// A rectangle that lights up and fades. It changes no rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    /// Why it lights up.
    pub cause: Cause,
    /// What lights up: the broken wall, or the region that was split.
    pub bounds: Bounds,
    /// How many more ticks it lasts.
    pub ticks_left: u32,
}

/// The two ways in which a wall stops growing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// A ball hit it.
    Broken,
    /// Both ends reached the edge.
    Finished,
}
