//! What can happen to a program.

mod held_keys;
mod key;
mod mouse;

pub use held_keys::HeldKeys;
pub use key::Key;
pub use mouse::MouseEvent;
use universe_base::plain_text::shorten;
use universe_sexp::api::Sexp;

/// A server's number for one of its worlds.
pub type WorldId = u64;

/// One of the programs that run together, counted from 0 in the order in which they are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProgramId(pub usize);

/// What a host's network has to tell one program.
#[derive(Debug)]
pub enum NetEvent {
    Event(Event),
    /// A world's message, with the very bytes in which a server would send it.
    MsgWithBytes(WorldId, Sexp, Vec<u8>),
    Warning(String),
    /// A world's connection is closed, and nothing more will come of it.
    Gone,
}

/// One input of a world or a server. A run is its first state, its seed and a list of these.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Tick,
    Key(Key),
    Release(Key),
    Mouse(MouseEvent, f64, f64),
    RightClick(f64, f64),
    DisplaySize(f64, f64),
    Receive(Sexp),
    /// A world has registered.
    Connect,
    /// A world lost its server, for this reason.
    Disconnect(String),
    /// A world never reached its server, for this reason.
    Offline(String),
    /// A world of this name registered with the server.
    New(WorldId, String),
    Msg(WorldId, Sexp),
    /// A world left the server, for this reason.
    Leave(WorldId, String),
}

impl Event {
    /// The word that its line of a recording begins with.
    pub fn kind(&self) -> &'static str {
        match self {
            Event::Tick => "tick",
            Event::Key(_) => "key",
            Event::Release(_) => "release",
            Event::Mouse(..) => "mouse",
            Event::RightClick(..) => "right-click",
            Event::DisplaySize(..) => "display-size",
            Event::Receive(_) => "receive",
            Event::Connect => "connect",
            Event::Disconnect(_) => "disconnect",
            Event::Offline(_) => "offline",
            Event::New(..) => "new",
            Event::Msg(..) => "msg",
            Event::Leave(..) => "leave",
        }
    }
}

/// The releases that are still to come for the presses among `events`.
pub fn missing_releases<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<Event> {
    let (mut keys, mut button) = (HeldKeys::new(), None);
    for event in events {
        match *event {
            Event::Key(key) => keys = keys.press(key),
            Event::Release(key) => keys = keys.release(key),
            Event::Mouse(MouseEvent::ButtonDown, x, y) => {
                button = Some(Event::Mouse(MouseEvent::ButtonUp, x, y));
            }
            Event::Mouse(MouseEvent::ButtonUp, ..) => button = None,
            _ => {}
        }
    }
    keys.iter().map(Event::Release).chain(button).collect()
}

/// A string that is not the name of a [`Key`] or a [`MouseEvent`].
///
/// ```
/// # use universe::prelude::*;
/// let error = "lefft".parse::<Key>().unwrap_err();
/// assert!(error.to_string().starts_with("\"lefft\" is not a key"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not {expected}")]
pub struct EventNameError {
    name: String,
    expected: &'static str,
}

impl EventNameError {
    fn new(name: &str, expected: &'static str) -> Self {
        EventNameError { name: shorten(name, 40), expected }
    }
}
