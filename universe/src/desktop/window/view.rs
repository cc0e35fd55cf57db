//! What one window shows, and what its keys and mouse mean. It is the same on every system.

use universe_engine::error::Error;
use universe_engine::event::Event;
use universe_engine::input::{InputOptions, InputState};
use universe_image::Canvas;

use super::system::{Report, System};
use crate::engine::{Frame, WindowId};

pub struct View {
    id: WindowId,
    canvas: Canvas,
    frame: Option<Frame>,
    /// Whether the window has lost its pixels, or changed its size.
    needs_painting: bool,
    input: InputState,
}

impl View {
    pub fn new(id: WindowId, options: InputOptions) -> View {
        let (canvas, input) = (Canvas::new(), InputState::new(options));
        View { id, canvas, frame: None, needs_painting: true, input }
    }

    /// The events that `report` amounts to.
    pub fn translate(&mut self, report: Report) -> Vec<Event> {
        match report {
            Report::KeyDown { code, name } => self.input.key_down(&code, &name),
            Report::KeyUp { code } => self.input.key_up(&code),
            Report::FocusLost => self.input.focus_lost(),
            Report::MouseMoved(x, y) => {
                if let Some(frame) = &self.frame {
                    self.input.mouse_moved(self.canvas.to_scene(x, y), frame.size);
                }
            }
            Report::MouseLeft => self.input.mouse_left(),
            Report::ButtonDown(button) => self.input.button_down(button),
            Report::ButtonUp(button) => self.input.button_up(button),
            Report::WheelTurned { right, down } => self.input.wheel_turned(right, down),
            Report::NeedsPainting => self.needs_painting = true,
            Report::BoundsChanged(_) | Report::CloseRequested | Report::Quit => {}
        }
        self.input.take_events()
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
