//! What the tests and benchmarks share: programs to start, and a display to start them on.

pub mod browser;
mod build;
mod display;
pub mod page;
mod peer;
pub mod playground;
mod process;
pub mod student;
mod websocket;
mod weston;
mod workspace;

pub use build::Build;
pub use display::{Display, Window};
pub use peer::{Browser, Connection, Peer};
pub use process::{Process, binary, example, library, wait_until};
pub use websocket::{WEBSOCKET_PROOF, browser_frame};
pub use weston::Weston;
pub use workspace::{files, workspace};

/// The code in these pages is compiled and run.
#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/debugging.md")]
    struct Debugging;
    #[doc = include_str!("../../docs/images.md")]
    struct Images;
    #[doc = include_str!("../../docs/messages.md")]
    struct Messages;
    #[doc = include_str!("../../docs/together.md")]
    struct Together;
    #[doc = include_str!("../../docs/sound.md")]
    struct Sound;
}
