//! Player 1 steers QBert, runs the rules, and tells player 2 what came of them.

mod levels;

pub use levels::new_level;
