//! The data definitions and functions that both players use.

pub(crate) mod best;
mod board;
pub(crate) mod draw;
mod game;
mod keys;
mod motion;
mod posn;
pub(crate) mod sounds;
mod world;

pub use board::{Board, Cell};
pub use game::{Game, Mishap, Phase};
pub use keys::Keyboard;
pub(crate) use keys::{JUMP_KEY, MUTE_KEY, PAUSE_KEY};
pub use posn::{Direction, QbPosn};
pub use world::{Enemy, Hero, QbertLevel, Team};
