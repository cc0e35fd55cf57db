//! What one window shows. It is the same on every system.

use universe_engine::error::Error;
use universe_engine::input::RawInput;
use universe_engine::session::{Frame, WindowId};
use universe_image::Canvas;

use super::system::System;

pub struct View {
    id: WindowId,
    canvas: Canvas,
    frame: Option<Frame>,
    /// Whether the window has lost its pixels, or changed its size.
    pub needs_painting: bool,
}

impl View {
    pub fn new(id: WindowId) -> View {
        View { id, canvas: Canvas::new(), frame: None, needs_painting: true }
    }

    /// `input` with the window's pixels turned into the scene's, once there is a scene.
    pub fn in_scene(&self, input: RawInput) -> Option<RawInput> {
        let RawInput::MouseMoved(x, y) = input else { return Some(input) };
        let (x, y) = self.frame.as_ref().map(|_| self.canvas.to_scene(x, y))?;
        Some(RawInput::MouseMoved(x, y))
    }

    pub fn show(&mut self, frame: Frame, system: &mut dyn System) -> Result<(), Error> {
        self.frame = Some(frame);
        self.paint(system)
    }

    pub fn paint_if_needed(&mut self, system: &mut dyn System) -> Result<(), Error> {
        if self.needs_painting { self.paint(system) } else { Ok(()) }
    }

    fn paint(&mut self, system: &mut dyn System) -> Result<(), Error> {
        let size = system.size(self.id);
        let Some(frame) = self.frame.as_ref().filter(|_| size.0 > 0 && size.1 > 0) else {
            return Ok(());
        };
        let has_changed = self.canvas.draw(&frame.picture, frame.size, size);
        if std::mem::take(&mut self.needs_painting) || has_changed {
            system.present(self.id, self.canvas.pixels(), size)?;
        }
        Ok(())
    }
}
