//! What a window library has to do, and what it reports.

use std::fmt::Display;

use universe_engine::error::Error;
use universe_engine::input::RawInput;
use universe_engine::program::{DisplayMode, Size};
use universe_engine::session::WindowId;

use super::layout::Bounds;

pub trait System {
    /// The main display.
    fn screen(&self) -> Bounds;

    fn open(
        &mut self,
        id: WindowId,
        title: &str,
        bounds: Bounds,
        mode: DisplayMode,
    ) -> Result<(), Error>;

    fn close(&mut self, id: WindowId);

    fn set_title(&mut self, id: WindowId, title: &str);

    /// In the display's own pixels. A minimised window may have none.
    fn size(&self, id: WindowId) -> Size;

    /// Shows rows of `0x00RRGGBB`.
    fn present(&mut self, id: WindowId, pixels: &[u32], size: Size) -> Result<(), Error>;
}

/// What was done to the windows, in order.
pub type Reports = Vec<(WindowId, Report)>;

pub enum Report {
    /// The mouse is in the display's own pixels, from the window's corner.
    Input(RawInput),
    /// It was resized or uncovered.
    NeedsPainting,
    /// It was moved or resized. Wayland never says where a window is.
    BoundsChanged(Bounds),
    CloseRequested,
    /// The whole program is to end, as after Command-Q on a Mac.
    #[allow(dead_code, reason = "only winit reports it")]
    Quit,
}

pub fn no_display(problem: impl Display) -> Error {
    Error::no_display(problem)
}
