//! The second connection to the X server, and the thread that reads it.

use std::error::Error;
use std::net::Shutdown;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, unbounded};
use socket2::SockRef;
use universe_base::posn::{Posn, make_posn};
use x11rb::connection::Connection as _;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xinerama::ConnectionExt as _;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt as _, EventMask, Window};
use x11rb::resource_manager;
use x11rb::rust_connection::RustConnection;

use crate::desktop::window::layout::Bounds;

/// The dots per inch at which a logical pixel is a real one.
const PLAIN_DPI: f64 = 96.0;
const LONGEST_WAIT_FOR_MANAGER: Duration = Duration::from_secs(1);

pub struct Connection {
    pub events: Receiver<Event>,
    /// The main display, in its own pixels.
    pub screen: Bounds,
    /// How many of those make a logical pixel.
    pub density: f64,
    root: Window,
    server: Arc<RustConnection>,
}

impl Connection {
    pub fn open() -> Result<Connection, Box<dyn Error>> {
        let (server, screen_number) = RustConnection::connect(None)?;
        server.xinput_xi_query_version(2, 0)?.reply()?;
        let whole = &server.setup().roots[screen_number];
        let root = whole.root;
        let screen = main_display(&server).unwrap_or(Bounds {
            corner: make_posn(0, 0),
            size: make_posn(whole.width_in_pixels, whole.height_in_pixels),
        });
        let density = dpi(&server).map_or(1.0, |dpi| dpi / PLAIN_DPI);

        let (sender, events) = unbounded();
        let server = Arc::new(server);
        let reader = Arc::clone(&server);
        thread::Builder::new().name("universe input".to_owned()).spawn(move || {
            while reader.wait_for_event().is_ok_and(|event| sender.send(event).is_ok()) {}
        })?;
        Ok(Connection { events, screen, density, root, server })
    }

    /// Waits until the window manager has let go of the windows that have closed. A new window may
    /// get the number of one of them, and the manager would then give it that one's size.
    pub fn wait_for_manager(&self) {
        let deadline = Instant::now() + LONGEST_WAIT_FOR_MANAGER;
        let is_closed = |window: &Window| {
            self.server.get_geometry(*window).is_ok_and(|answer| answer.reply().is_err())
        };
        while self.managed_windows().is_some_and(|windows| windows.iter().any(is_closed))
            && Instant::now() < deadline
        {
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn managed_windows(&self) -> Option<Vec<Window>> {
        self.property(self.root, "_NET_CLIENT_LIST", AtomEnum::WINDOW)
    }

    fn property(&self, window: Window, name: &str, kind: AtomEnum) -> Option<Vec<u32>> {
        const MOST_VALUES: u32 = 1024;
        let name = self.server.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom;
        let request = self.server.get_property(false, window, name, kind, 0, MOST_VALUES);
        Some(request.ok()?.reply().ok()?.value32()?.collect())
    }

    /// From now on the keys and the mouse of `window` come here, and not to minifb.
    pub fn listen_to(&self, window: Window) -> Result<(), ReplyError> {
        let input = XIEventMask::KEY_PRESS
            | XIEventMask::KEY_RELEASE
            | XIEventMask::BUTTON_PRESS
            | XIEventMask::BUTTON_RELEASE
            | XIEventMask::MOTION
            | XIEventMask::ENTER
            | XIEventMask::LEAVE;
        let input =
            xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask: vec![input] };
        self.server.xinput_xi_select_events(window, &[input])?;
        let changes = EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY | EventMask::FOCUS_CHANGE;
        let attributes = xproto::ChangeWindowAttributesAux::new().event_mask(changes);
        self.server.change_window_attributes(window, &attributes)?.check()
    }

    /// Asks the window manager to show `window` alone, with no title bar.
    pub fn make_fullscreen(&self, window: Window) -> Result<(), ReplyError> {
        const ADD: u32 = 1;
        let state = self.server.intern_atom(false, b"_NET_WM_STATE")?.reply()?.atom;
        let full = self.server.intern_atom(false, b"_NET_WM_STATE_FULLSCREEN")?.reply()?.atom;
        let message = xproto::ClientMessageEvent::new(32, window, state, [ADD, full, 0, 0, 0]);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.server.send_event(false, self.root, to_manager, message)?.check()
    }

    pub fn bounds(&self, window: Window) -> Option<Bounds> {
        let inside =
            self.server.translate_coordinates(window, self.root, 0, 0).ok()?.reply().ok()?;
        let geometry = self.server.get_geometry(window).ok()?.reply().ok()?;
        let corner = make_posn(inside.dst_x, inside.dst_y) - self.frame(window).unwrap_or_default();
        let size = make_posn(geometry.width, geometry.height);
        Some(Bounds { corner, size }.at_density(self.density))
    }

    /// How far the window manager's frame reaches to the left of `window`, and above it.
    fn frame(&self, window: Window) -> Option<Posn> {
        let sides = self.property(window, "_NET_FRAME_EXTENTS", AtomEnum::CARDINAL)?;
        let [left, _right, top, _bottom] = sides[..] else { return None };
        Some(make_posn(left, top))
    }

    /// Sends `key` on to minifb's connection. Control is left out, or `c` would type no letter.
    pub fn pass_to_minifb(&self, key: &xinput::KeyPressEvent) -> Result<(), ReplyError> {
        let modifiers = key.mods.effective as u16 & !u16::from(xproto::KeyButMask::CONTROL);
        let layout = u16::from(key.group.effective) << 13;
        let press = xproto::KeyPressEvent {
            response_type: xproto::KEY_PRESS_EVENT,
            detail: key.detail as xproto::Keycode,
            time: key.time,
            root: key.root,
            event: key.event,
            state: (modifiers | layout).into(),
            same_screen: true,
            ..Default::default()
        };
        self.server.send_event(false, key.event, EventMask::KEY_PRESS, press)?.check()
    }
}

/// Ends the thread.
impl Drop for Connection {
    fn drop(&mut self) {
        let _ = SockRef::from(self.server.stream()).shutdown(Shutdown::Both);
    }
}

fn main_display(server: &RustConnection) -> Option<Bounds> {
    let displays = server.xinerama_query_screens().ok()?.reply().ok()?.screen_info;
    let main = displays.first()?;
    let (corner, size) = (make_posn(main.x_org, main.y_org), make_posn(main.width, main.height));
    Some(Bounds { corner, size })
}

fn dpi(server: &RustConnection) -> Option<f64> {
    let settings = resource_manager::new_from_resource_manager(server).ok()??;
    let dpi = settings.get_value("Xft.dpi", "").ok()??;
    (24.0..=960.0).contains(&dpi).then_some(dpi)
}
