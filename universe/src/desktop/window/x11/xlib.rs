//! The calls of Xlib that minifb does not make, each behind a safe function.
//!
//! Every call gets a display that is open, from the one thread that uses it, and pointers that
//! outlive the call. A window that is gone is no danger: the server answers with an error.

#![allow(unsafe_code)]

use std::error::Error;
use std::ffi::{CStr, c_int, c_long, c_ulong};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::{io, ptr, slice};

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use universe_base::posn::make_posn;
use x11_dl::xinerama;
use x11_dl::xlib::{self, Atom, Window, XEvent, Xlib};

use crate::desktop::window::layout::Bounds;

/// A connection to the X server.
pub struct Display {
    pub root: Window,
    xlib: Xlib,
    display: *mut xlib::Display,
}

pub enum Event {
    KeyPress(xlib::XKeyEvent),
    KeyRelease(xlib::XKeyEvent),
    ButtonPress(xlib::XButtonEvent),
    ButtonRelease(xlib::XButtonEvent),
    Motion(xlib::XMotionEvent),
    Enter(xlib::XCrossingEvent),
    Leave(xlib::XCrossingEvent),
    FocusOut,
    Expose,
    Configure,
    Other,
}

/// Xlib's own handler would end the process.
extern "C" fn ignore_error(_: *mut xlib::Display, _: *mut xlib::XErrorEvent) -> c_int {
    0
}

impl Display {
    pub fn open() -> Result<Display, Box<dyn Error>> {
        let xlib = Xlib::open()?;
        unsafe {
            // minifb asks for this too, and it must come before any other call.
            (xlib.XInitThreads)();
            (xlib.XSetErrorHandler)(Some(ignore_error));
            let display = (xlib.XOpenDisplay)(ptr::null());
            if display.is_null() {
                return Err("no X server answers".into());
            }
            // Otherwise a key that is held is released before each repeat.
            (xlib.XkbSetDetectableAutoRepeat)(display, xlib::True, ptr::null_mut());
            Ok(Display { root: (xlib.XDefaultRootWindow)(display), xlib, display })
        }
    }

    pub fn socket(&self) -> io::Result<OwnedFd> {
        unsafe { BorrowedFd::borrow_raw((self.xlib.XConnectionNumber)(self.display)) }
            .try_clone_to_owned()
    }

    pub fn has_events(&self) -> bool {
        unsafe { (self.xlib.XPending)(self.display) > 0 }
    }

    /// Waits for an event, and says which window it is for.
    pub fn next_event(&self) -> (Window, Event) {
        let mut event = XEvent { pad: [0; 24] };
        // The type says which of the union's fields was written.
        unsafe {
            (self.xlib.XNextEvent)(self.display, &mut event);
            let known = match event.type_ {
                xlib::KeyPress => Event::KeyPress(event.key),
                xlib::KeyRelease => Event::KeyRelease(event.key),
                xlib::ButtonPress => Event::ButtonPress(event.button),
                xlib::ButtonRelease => Event::ButtonRelease(event.button),
                xlib::MotionNotify => Event::Motion(event.motion),
                xlib::EnterNotify => Event::Enter(event.crossing),
                xlib::LeaveNotify => Event::Leave(event.crossing),
                xlib::FocusOut => Event::FocusOut,
                xlib::Expose => Event::Expose,
                xlib::ConfigureNotify => Event::Configure,
                _ => Event::Other,
            };
            (event.any.window, known)
        }
    }

    /// Sends `event` to those who listen to `window` for `mask`, or with no mask to its maker.
    pub fn send(&self, window: Window, mask: c_long, mut event: XEvent) {
        unsafe {
            (self.xlib.XSendEvent)(self.display, window, xlib::False, mask, &mut event);
            (self.xlib.XSync)(self.display, xlib::False);
        }
    }

    /// Listens to minifb's window for `ours`, and leaves minifb only `theirs`.
    pub fn share_events(&self, minifb: &minifb::Window, ours: c_long, theirs: c_long) {
        let window = minifb.get_window_handle() as Window;
        let listen = |display, mask| unsafe {
            (self.xlib.XSelectInput)(display, window, mask);
            (self.xlib.XSync)(display, xlib::False);
        };
        // This comes first, because only one connection may listen for clicks.
        if let Some(display) = display_of(minifb) {
            listen(display, theirs);
        }
        listen(self.display, ours);
    }

    pub fn atom(&self, name: &CStr) -> Atom {
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// The numbers in a property of `window`, if it has any.
    pub fn property(&self, window: Window, name: &CStr) -> Vec<c_ulong> {
        const MOST_VALUES: c_long = 1024;
        let (mut kind, mut bits, mut count, mut left, mut data) = (0, 0, 0, 0, ptr::null_mut());
        let (get, name, any) = (self.xlib.XGetWindowProperty, self.atom(name), 0);
        unsafe {
            #[rustfmt::skip]
            get(self.display, window, name, 0, MOST_VALUES, xlib::False, any,
                &mut kind, &mut bits, &mut count, &mut left, &mut data);
            // Xlib widens each value of 32 bits to a `long`.
            self.take(data.cast(), if bits == 32 { count as usize } else { 0 })
        }
    }

    /// Where the inside of `window` is on the screen, unless it has closed.
    pub fn bounds(&self, window: Window) -> Option<Bounds> {
        let (mut x, mut y, mut child) = (0, 0, 0);
        unsafe {
            let mut attributes: xlib::XWindowAttributes = std::mem::zeroed();
            if (self.xlib.XGetWindowAttributes)(self.display, window, &mut attributes) == 0 {
                return None;
            }
            let translate = self.xlib.XTranslateCoordinates;
            translate(self.display, window, self.root, 0, 0, &mut x, &mut y, &mut child);
            let size = make_posn(attributes.width, attributes.height);
            Some(Bounds { corner: make_posn(x, y), size })
        }
    }

    /// The first of several monitors, if Xinerama is there to tell.
    pub fn main_monitor(&self) -> Option<Bounds> {
        let (xinerama, mut count) = (xinerama::Xlib::open().ok()?, 0);
        let main = unsafe {
            let monitors = (xinerama.XineramaQueryScreens)(self.display, &mut count);
            *self.take(monitors, count as usize).first()?
        };
        let corner = make_posn(main.x_org, main.y_org);
        Some(Bounds { corner, size: make_posn(main.width, main.height) })
    }

    /// The desktop's setting of dots per inch.
    pub fn dpi(&self) -> Option<f64> {
        unsafe {
            let text = (self.xlib.XGetDefault)(self.display, c"Xft".as_ptr(), c"dpi".as_ptr());
            CStr::from_ptr(ptr::NonNull::new(text)?.as_ptr()).to_str().ok()?.trim().parse().ok()
        }
    }

    /// Copies and frees `data`, which must be null or Xlib's array of at least `count` values.
    unsafe fn take<T: Copy>(&self, data: *mut T, count: usize) -> Vec<T> {
        if data.is_null() {
            return Vec::new();
        }
        unsafe {
            let values = slice::from_raw_parts(data, count).to_vec();
            (self.xlib.XFree)(data.cast());
            values
        }
    }
}

/// This shuts the socket down, for its copies too.
impl Drop for Display {
    fn drop(&mut self) {
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}

/// Each of minifb's windows has a connection of its own.
pub fn display_of(minifb: &minifb::Window) -> Option<*mut xlib::Display> {
    let RawDisplayHandle::Xlib(handle) = minifb.display_handle().ok()?.as_raw() else {
        return None;
    };
    Some(handle.display?.as_ptr().cast())
}

/// Sleeps until `socket` has something to read or is shut down, or a signal comes.
pub fn wait_for(socket: &OwnedFd) {
    let mut wanted = libc::pollfd { fd: socket.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    unsafe { libc::poll(&mut wanted, 1, -1) };
}
