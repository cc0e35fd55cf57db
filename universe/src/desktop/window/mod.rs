//! Real windows: minifb's on Linux, and winit's on Windows and macOS or with the `winit` feature.
//!
//! Each of the two has a [`System`], and a function `run(turn)`. That calls `turn` with what was
//! done to the windows, sleeps as it asks, and calls it again, until it returns `None`.

mod layout;
mod system;
mod view;

#[cfg(any(windows, target_os = "macos", feature = "winit"))]
mod winit;
#[cfg(not(any(windows, target_os = "macos", feature = "winit")))]
mod x11;

pub(super) use layout::{Bounds, arrange, beside};
pub(super) use system::{Report, Reports, System};
pub(super) use view::View;
#[cfg(not(any(windows, target_os = "macos", feature = "winit")))]
pub(super) use x11::{run, take_close_request};

#[cfg(any(windows, target_os = "macos", feature = "winit"))]
pub(super) use self::winit::{run, take_close_request};
