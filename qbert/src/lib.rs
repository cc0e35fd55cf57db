//! Two-player QBert: hop on every block of the pyramid until all are gold.

mod player1;
pub mod protocol;
mod server;
mod shared;

pub use player1::new_level;
pub use server::server;
pub use shared::{Board, Cell, Direction, Enemy, Hero, QbPosn, QbertLevel, Team};
