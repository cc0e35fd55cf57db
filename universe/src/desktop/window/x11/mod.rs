//! minifb's windows, on X11.
//!
//! minifb has no mouse events and cannot wait, so all input comes from a second connection.

mod close_button;
mod connection;
mod input_method;
mod keys;
mod xlib;

use std::time::{Duration, Instant};

use close_button::CloseButton;
pub use close_button::take_close_request;
use connection::Connection;
use crossbeam_channel::Select;
use keys::KeyReader;
use minifb::{ScaleMode, WindowOptions};
use universe_engine::error::Error;
use universe_engine::input::{Button, RawInput};
use universe_engine::program::{DisplayMode, Size};
use universe_engine::session::WindowId;
use x11_dl::xlib::{NotifyGrab, Window as Handle, XButtonEvent, XCrossingEvent};
use xlib::Event;

use super::layout::Bounds;
use super::system::{Report, Reports, System, no_display};
use crate::desktop::wait::Wait;

/// Only minifb's connection hears of the close button, so minifb is asked this often.
const CLOSE_CHECK: Duration = Duration::from_millis(150);

pub fn run(mut turn: impl FnMut(&mut dyn System, Reports) -> Option<Wait>) -> Result<(), Error> {
    let connection = Connection::open().map_err(no_display)?;
    let mut system = X11 { windows: Vec::new(), connection, next_check: Instant::now() };
    let mut reports = Reports::new();
    while let Some(mut wait) = turn(&mut system, reports) {
        let has_events = system.connection.has_events();
        wait.end_by(if has_events { Instant::now() } else { system.next_check });
        let mut select = Select::new();
        select.recv(&system.connection.news);
        wait.sleep(select);
        reports = system.take_reports();
    }
    Ok(())
}

struct X11 {
    windows: Vec<Window>,
    connection: Connection,
    next_check: Instant,
}

struct Window {
    id: WindowId,
    handle: Handle,
    /// It comes before `minifb`, to be dropped first.
    _close_button: CloseButton,
    minifb: minifb::Window,
    keys: KeyReader,
}

impl X11 {
    fn take_reports(&mut self) -> Reports {
        let mut reports = Reports::new();
        for (handle, event) in self.connection.take_events() {
            if let Some(window) = self.windows.iter_mut().find(|window| window.handle == handle) {
                let translated = window.translate(event, &self.connection);
                reports.extend(translated.into_iter().map(|report| (window.id, report)));
            }
        }
        if Instant::now() >= self.next_check {
            self.next_check = Instant::now() + CLOSE_CHECK;
            self.windows.iter_mut().for_each(|window| window.minifb.update());
        }
        for window in self.windows.iter().filter(|window| !window.minifb.is_open()) {
            reports.push((window.id, Report::CloseRequested));
        }
        reports
    }

    fn minifb(&mut self, id: WindowId) -> Option<&mut minifb::Window> {
        self.windows.iter_mut().find(|window| window.id == id).map(|window| &mut window.minifb)
    }
}

impl System for X11 {
    fn screen(&self) -> Bounds {
        self.connection.screen.at_density(self.connection.density)
    }

    fn open(
        &mut self,
        id: WindowId,
        title: &str,
        bounds: Bounds,
        mode: DisplayMode,
    ) -> Result<(), Error> {
        let pixels = |length: f64| (length * self.connection.density).round();
        // A size of zero makes Xlib end the process.
        let [width, height] = [bounds.size.x, bounds.size.y].map(|it| pixels(it).max(1.0) as usize);
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        self.connection.wait_for_manager();
        let mut minifb = match minifb::Window::new(title, width, height, options) {
            Ok(minifb) => minifb,
            Err(minifb::Error::WindowCreate(cause)) => return Err(no_display(cause)),
            Err(other) => return Err(no_display(other)),
        };
        let handle = minifb.get_window_handle() as Handle;
        // Otherwise each window sleeps in each update.
        minifb.set_target_fps(0);
        minifb.set_position(pixels(bounds.corner.x) as isize, pixels(bounds.corner.y) as isize);
        // This waits until the window exists, which the other connection needs.
        minifb.update();
        self.connection.listen_to(&minifb);
        if mode == DisplayMode::Fullscreen {
            self.connection.make_fullscreen(handle);
        }
        // The window manager may have changed its size before we listened.
        minifb.update();
        let keys = KeyReader::new(&mut minifb);
        let _close_button = CloseButton::watch(&minifb);
        self.windows.push(Window { id, handle, _close_button, minifb, keys });
        Ok(())
    }

    fn close(&mut self, id: WindowId) {
        self.windows.retain(|window| window.id != id);
    }

    fn set_title(&mut self, id: WindowId, title: &str) {
        if let Some(minifb) = self.minifb(id) {
            minifb.set_title(title);
            minifb.update();
        }
    }

    fn size(&self, id: WindowId) -> Size {
        let window = self.windows.iter().find(|window| window.id == id);
        window.map_or((0, 0), |window| window.minifb.get_size())
    }

    fn present(&mut self, id: WindowId, pixels: &[u32], size: Size) -> Result<(), Error> {
        let Some(minifb) = self.minifb(id) else { return Ok(()) };
        minifb.update_with_buffer(pixels, size.0, size.1).map_err(no_display)
    }
}

impl Window {
    fn translate(&mut self, event: Event, connection: &Connection) -> Vec<Report> {
        match event {
            Event::KeyPress(key) => vec![self.keys.press(key, &mut self.minifb, connection)],
            Event::KeyRelease(key) => Vec::from_iter(self.keys.release(key)),
            Event::ButtonPress(press) => at_button(press, pressed(press.button)),
            Event::ButtonRelease(release) => at_button(
                release,
                button(release.button).map(RawInput::ButtonUp).map(Report::Input),
            ),
            Event::Motion(motion) => vec![moved(motion.x, motion.y)],
            Event::Enter(enter) => vec![moved(enter.x, enter.y)],
            Event::Leave(leave) => self.left(leave),
            Event::FocusOut => vec![Report::Input(RawInput::FocusLost)],
            Event::Expose => vec![Report::NeedsPainting],
            Event::Configure => {
                // This lets minifb learn its new size.
                self.minifb.update();
                let bounds = connection.bounds(self.handle).map(Report::BoundsChanged);
                bounds.into_iter().chain([Report::NeedsPainting]).collect()
            }
            Event::Other => Vec::new(),
        }
    }

    fn left(&self, XCrossingEvent { mode, x, y, .. }: XCrossingEvent) -> Vec<Report> {
        // A window manager borrows the mouse for a moment at each click.
        if mode == NotifyGrab {
            return Vec::new();
        }
        let (width, height) = self.minifb.get_size();
        let is_covered = (0..width as i32).contains(&x) && (0..height as i32).contains(&y);
        vec![if is_covered { Report::Input(RawInput::MouseLeft) } else { moved(x, y) }]
    }
}

fn at_button(event: XButtonEvent, report: Option<Report>) -> Vec<Report> {
    let mut reports = vec![moved(event.x, event.y)];
    reports.extend(report);
    reports
}

fn moved(x: i32, y: i32) -> Report {
    Report::Input(RawInput::MouseMoved(x.into(), y.into()))
}

fn button(number: u32) -> Option<Button> {
    match number {
        1 => Some(Button::Left),
        2 => Some(Button::Middle),
        3 => Some(Button::Right),
        _ => None,
    }
}

/// To X11, a notch of the wheel is a press of a button.
fn pressed(number: u32) -> Option<Report> {
    let (right, down) = match number {
        4 => (0.0, -1.0),
        5 => (0.0, 1.0),
        6 => (-1.0, 0.0),
        7 => (1.0, 0.0),
        _ => return button(number).map(RawInput::ButtonDown).map(Report::Input),
    };
    Some(Report::Input(RawInput::WheelTurned { right, down }))
}
