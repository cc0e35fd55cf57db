//! What the tests and benchmarks share: programs to start, and a display to start them on.

mod display;
mod peer;
mod process;

pub use display::{Display, Window};
pub use peer::Peer;
pub use process::{Process, binary, example, wait_until};
