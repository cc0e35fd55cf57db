//! Lets the watchdog see the close button while the windows' own thread is stuck in a handler.

#![allow(unsafe_code)]

use std::sync::Mutex;
use std::sync::atomic::{AtomicPtr, Ordering};

use universe_engine::program::lock;
use x11_dl::xlib::{self, Window, XEvent, Xlib};

use super::xlib::display_of;

/// The open windows, each with minifb's connection, which alone hears of its close button.
static WINDOWS: Mutex<Vec<(Window, AtomicPtr<xlib::Display>)>> = Mutex::new(Vec::new());

/// It must be dropped before its window.
pub struct CloseButton(Window);

impl CloseButton {
    pub fn watch(minifb: &minifb::Window) -> CloseButton {
        let window = minifb.get_window_handle() as Window;
        lock(&WINDOWS).extend(display_of(minifb).map(|display| (window, display.into())));
        CloseButton(window)
    }
}

impl Drop for CloseButton {
    fn drop(&mut self) {
        lock(&WINDOWS).retain(|(window, _)| *window != self.0);
    }
}

/// Takes a request to close a window away from minifb, and says whether there was one.
pub fn take_close_request() -> bool {
    lock(&WINDOWS).iter().any(|(window, display)| {
        let Ok(xlib) = Xlib::open() else { return false };
        let (display, mut event) = (display.load(Ordering::Relaxed), XEvent { pad: [0; 24] });
        // SAFETY: a listed connection is open, and after `XInitThreads` any thread may use it.
        unsafe {
            (xlib.XCheckTypedWindowEvent)(display, *window, xlib::ClientMessage, &mut event) != 0
                && event.client_message.data.get_long(0) as xlib::Atom
                    == (xlib.XInternAtom)(display, c"WM_DELETE_WINDOW".as_ptr(), xlib::False)
        }
    })
}
