//! Puts pixels in a window with softbuffer.

use std::num::NonZeroU32;
use std::ops::Range;
use std::rc::Rc;

use softbuffer::{Context, Rect, SoftBufferError};
use universe_engine::program::Size;
use universe_image::copy_changes;
use winit::window::Window;

pub struct Surface {
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    /// The size of what the window shows, unless the system has lost that.
    shown: Option<Size>,
}

impl Surface {
    pub fn new(window: Window) -> Result<Surface, SoftBufferError> {
        let window = Rc::new(window);
        let context = Context::new(Rc::clone(&window))?;
        Ok(Surface { surface: softbuffer::Surface::new(&context, window)?, shown: None })
    }

    pub fn window(&self) -> &Window {
        self.surface.window()
    }

    pub fn forget_contents(&mut self) {
        self.shown = None;
    }

    pub fn present(&mut self, pixels: &[u32], size: Size) -> Result<(), SoftBufferError> {
        let (Some(width), Some(height)) = (length(size.0), length(size.1)) else { return Ok(()) };
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        // Only a buffer of age 1 holds the last frame. Those of macOS and Wayland never do.
        if self.shown.replace(size) == Some(size) && buffer.age() == 1 {
            let changed = copy_changes(pixels, &mut buffer, size.0).and_then(rect);
            buffer.present_with_damage(changed.as_slice())
        } else {
            buffer.copy_from_slice(pixels);
            buffer.present()
        }
    }
}

fn length(pixels: usize) -> Option<NonZeroU32> {
    NonZeroU32::new(pixels as u32)
}

fn rect([columns, rows]: [Range<usize>; 2]) -> Option<Rect> {
    let (width, height) = (length(columns.len())?, length(rows.len())?);
    Some(Rect { x: columns.start as u32, y: rows.start as u32, width, height })
}
