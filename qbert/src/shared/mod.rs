//! The data definitions and functions that both players use.

mod board;
mod posn;
mod world;

pub use board::{Board, Cell};
pub use posn::{Direction, QbPosn};
pub use world::{Enemy, Hero, QbertLevel, Team};
