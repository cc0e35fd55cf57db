//! The second connection to the X server, and the thread that tells when it has events.

use std::error::Error;
use std::ffi::c_long;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded};
use universe_base::posn::make_posn;
use x11_dl::xlib::{self, Window, XClientMessageEvent, XKeyEvent};

use super::xlib::{Display, Event, wait_for};
use crate::desktop::window::layout::Bounds;

/// The dots per inch at which a logical pixel is a real one.
const PLAIN_DPI: f64 = 96.0;
const LONGEST_WAIT_FOR_MANAGER: Duration = Duration::from_secs(1);

pub struct Connection {
    /// Has a message when the server has sent something. The thread ends when this is dropped.
    pub news: Receiver<()>,
    /// The main display, in its own pixels.
    pub screen: Bounds,
    /// How many of those make a logical pixel.
    pub density: f64,
    display: Display,
}

impl Connection {
    pub fn open() -> Result<Connection, Box<dyn Error>> {
        let display = Display::open()?;
        let screen = display.main_monitor().or_else(|| display.bounds(display.root));
        let screen = screen.ok_or("the X server has no screen")?;
        let dpi = display.dpi().filter(|dpi| (24.0..=960.0).contains(dpi));
        let density = dpi.map_or(1.0, |dpi| dpi / PLAIN_DPI);

        let ((sender, news), socket) = (bounded(0), display.socket()?);
        thread::Builder::new().name("universe input".to_owned()).spawn(move || {
            while sender.send(()).is_ok() {
                wait_for(&socket);
            }
        })?;
        Ok(Connection { news, screen, density, display })
    }

    /// Events may come along with the answer to a question, and then `news` does not tell.
    pub fn has_events(&self) -> bool {
        self.display.has_events()
    }

    pub fn take_events(&self) -> Vec<(Window, Event)> {
        let mut events = Vec::new();
        while self.has_events() {
            events.push(self.display.next_event());
        }
        self.news.try_recv().ok();
        events
    }

    /// Waits until the window manager has let go of the windows that have closed. A new window may
    /// get the number of one of them, and the manager would then give it that one's size.
    pub fn wait_for_manager(&self) {
        let deadline = Instant::now() + LONGEST_WAIT_FOR_MANAGER;
        let managed = || self.display.property(self.display.root, c"_NET_CLIENT_LIST");
        let is_closed = |window| self.display.bounds(window).is_none();
        while managed().into_iter().any(is_closed) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// From now on the keys and the mouse of `window` come here, and not to minifb.
    pub fn listen_to(&self, window: &minifb::Window) {
        let keys = xlib::KeyPressMask | xlib::KeyReleaseMask;
        let buttons = xlib::ButtonPressMask | xlib::ButtonReleaseMask;
        let moves = xlib::PointerMotionMask | xlib::EnterWindowMask | xlib::LeaveWindowMask;
        let changes = xlib::StructureNotifyMask | xlib::FocusChangeMask;
        let ours = keys | buttons | moves | changes | xlib::ExposureMask;
        self.display.share_events(window, ours, changes);
    }

    /// Asks the window manager to show `window` alone, with no title bar.
    pub fn make_fullscreen(&self, window: Window) {
        const ADD: c_long = 1;
        let fullscreen = self.display.atom(c"_NET_WM_STATE_FULLSCREEN") as c_long;
        let message = XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: std::ptr::null_mut(),
            window,
            message_type: self.display.atom(c"_NET_WM_STATE"),
            format: 32,
            data: [ADD, fullscreen, 0, 0, 0].into(),
        };
        let to_manager = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        self.display.send(self.display.root, to_manager, message.into());
    }

    /// Its corner is that of the window manager's frame.
    pub fn bounds(&self, window: Window) -> Option<Bounds> {
        let mut bounds = self.display.bounds(window)?;
        if let [left, _, top, _] = self.display.property(window, c"_NET_FRAME_EXTENTS")[..] {
            bounds.corner -= make_posn(left, top);
        }
        Some(bounds.at_density(self.density))
    }

    /// Sends `key` on to minifb's connection. Control is left out, or `c` would type no letter.
    pub fn pass_to_minifb(&self, key: XKeyEvent) {
        let press = XKeyEvent { state: key.state & !xlib::ControlMask, ..key };
        self.display.send(key.window, xlib::NoEventMask, press.into());
    }
}
