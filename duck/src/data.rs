//! The data definitions. A position is in pixels from the scene's top left corner.

use universe::prelude::*;

/// Everything that the window shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Whether play goes on, and if not, why.
    pub phase: Phase,
    /// Which level this is, counted from 0.
    pub level: usize,
    /// What the current duck is doing.
    pub launch: Launch,
    /// How many ducks are left, with the current one.
    pub ducks: u32,
    /// The blocks that still stand or fall. Each comes after those beneath it.
    pub blocks: Vec<Block>,
    /// The points so far.
    pub score: u32,
    /// The points with which this level began, and with which another try begins.
    pub starting_score: u32,
    /// Where the latest duck has flown.
    pub trail: Vec<Posn>,
    /// The splinters and splashes in the air.
    pub effects: Vec<Effect>,
    /// The seconds that this level has lasted, which move the clouds and the waves.
    pub time: f64,
}

/// The screens of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The player flings ducks.
    Playing,
    /// Nothing moves.
    Paused,
    /// No block is left.
    Won,
    /// Blocks are left, but no duck.
    Lost,
}

/// The three modes of a duck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Launch {
    /// It sits in the slingshot.
    Waiting,
    /// The player has pulled it to this place.
    Dragging(Posn),
    /// It has been let go.
    Flying(Duck),
}

/// A duck in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duck {
    /// Where its centre is.
    pub loc: Posn,
    /// Its speed to the right, in pixels a second.
    pub dx: f64,
    /// Its speed downwards, in pixels a second.
    pub dy: f64,
}

/// A square for a duck to destroy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// What it is made of.
    pub material: Material,
    /// Where its centre is.
    pub loc: Posn,
    /// How fast it falls, in pixels a second.
    pub dy: f64,
}

/// The kinds of block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Material {
    /// It doesn't slow a duck.
    Ice,
    /// It slows a duck a little.
    Wood,
    /// It takes half of a duck's speed.
    Stone,
    /// It destroys the blocks around it too.
    Dynamite,
}

/// A short animation. It changes no rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// What it shows.
    pub kind: EffectKind,
    /// Where it began.
    pub loc: Posn,
    /// How many seconds ago it began.
    pub age: f64,
}

/// What an effect shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    /// A block of this material flies apart.
    Splinters(Material),
    /// A duck meets the water.
    Splash,
}
