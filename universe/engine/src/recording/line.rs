//! One line of a recording, and how it is written.

use std::fmt::{self, Write};
use std::path::PathBuf;

use universe_base::plain_text::steers;
use universe_sexp::api::Sexp;

use crate::event::{Event, ProgramId, WorldId};

/// A line after the header.
#[derive(Clone, Debug, PartialEq)]
pub enum RecordedLine {
    Ticks(u64),
    Wait(f64),
    /// This much time passes, and the clock ticks as often as it would in it.
    Seconds(f64),
    /// Any event but a tick.
    Event(Event),
    Screenshot(PathBuf),
    /// The state had this hash here.
    Check(String),
    /// The lines that follow are for this program.
    Focus(ProgramId),
    /// From now on a message takes up to this long.
    Delay(f64),
    /// The world sends this, though no handler of its own did.
    Send(Sexp),
}

impl RecordedLine {
    pub fn check(hash: u32) -> RecordedLine {
        RecordedLine::Check(format!("{hash:08x}"))
    }
}

impl fmt::Display for RecordedLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RecordedLine::Ticks(1) => f.write_str("(tick)"),
            RecordedLine::Ticks(count) => write!(f, "(tick {count})"),
            RecordedLine::Wait(time) => write!(f, "(wait {time})"),
            RecordedLine::Seconds(time) => write!(f, "(seconds {time})"),
            RecordedLine::Event(event) => write_event(f, event),
            RecordedLine::Screenshot(path) => write!(f, "(screenshot {})", quoted(path.display())),
            RecordedLine::Check(hash) => write!(f, "(check {})", quoted(hash)),
            RecordedLine::Focus(ProgramId(number)) => write!(f, "(focus {number})"),
            RecordedLine::Delay(time) => write!(f, "(delay {time})"),
            RecordedLine::Send(message) => write_message(f, "send", "", &message.to_string()),
        }
    }
}

/// Writes the line for `event`, without its newline.
fn write_event(out: &mut dyn Write, event: &Event) -> fmt::Result {
    match event {
        Event::Tick => out.write_str("(tick)"),
        Event::Key(key) => write!(out, "(key {})", quoted(key)),
        Event::Release(key) => write!(out, "(release {})", quoted(key)),
        Event::Mouse(kind, x, y) => write!(out, "(mouse \"{kind}\" {x} {y})"),
        Event::RightClick(x, y) => write!(out, "(right-click {x} {y})"),
        Event::DisplaySize(width, height) => write!(out, "(display-size {width} {height})"),
        Event::Receive(message) => write_received(out, None, &message.to_string()),
        Event::Connect => out.write_str("(connect)"),
        Event::Disconnect(why) if why.is_empty() => out.write_str("(disconnect)"),
        Event::Disconnect(why) => write!(out, "(disconnect {})", quoted(why)),
        Event::Offline(why) => write!(out, "(offline {})", quoted(why)),
        Event::New(id, name) => write!(out, "(new {id} {})", quoted(name)),
        Event::Msg(id, message) => write_received(out, Some(*id), &message.to_string()),
        Event::Leave(id, why) if why.is_empty() => write!(out, "(leave {id})"),
        Event::Leave(id, why) => write!(out, "(leave {id} {})", quoted(why)),
    }
}

/// Writes the line for a message from a world, or else from the server, given as its text.
pub fn write_received(out: &mut dyn Write, from: Option<WorldId>, text: &str) -> fmt::Result {
    match from {
        Some(id) => write_message(out, "msg", &format!(" {id}"), text),
        None => write_message(out, "receive", "", text),
    }
}

/// Writes the header's line for a saved value, without its newline.
pub(super) fn write_remembered(out: &mut dyn Write, name: &str, value: &Sexp) -> fmt::Result {
    write_message(out, "remembered", &format!(" {}", quoted(name)), &value.to_string())
}

/// A symbol can hold a newline. Such a message goes into a string, so that it stays one line.
fn write_message(out: &mut dyn Write, head: &str, sender: &str, text: &str) -> fmt::Result {
    if text.contains(steers) {
        write!(out, "({head}-text{sender} {})", quoted(text))
    } else {
        write!(out, "({head}{sender} {text})")
    }
}

/// `text` as a string literal, in which nothing steers a terminal.
pub(super) fn quoted(text: impl fmt::Display) -> String {
    let literal = Sexp::String(text.to_string()).to_string();
    let spell = |c: char| if steers(c) { format!("\\u{:04X}", c as u32) } else { c.into() };
    if literal.contains(steers) { literal.chars().map(spell).collect() } else { literal }
}
