//! What the tests and benchmarks share: programs to start, and a display to start them on.

mod display;
mod process;

pub use display::{Display, Window};
pub use process::{Process, binary, example, wait_until};
