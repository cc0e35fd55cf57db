//! One line of a recording, read and written.

use std::fmt::{self, Write};
use std::path::PathBuf;

use crate::event::{Event, Key};
use crate::plain_text::{escape, shorten, steers};
use crate::sexp::api::{FromSexp, Sexp};
use crate::sexp::{excerpt, read_line};

/// The longest wait, about thirty years. It keeps every clock's arithmetic in range.
pub(crate) const MOST_SECONDS: f64 = 1e9;

/// How each kind of line looks, for error messages.
const FORMS: &[&str] = &[
    "(recording VERSION)",
    "(seed N)",
    "(run N)",
    "(program N)",
    "(tick COUNT)",
    "(wait SECONDS)",
    "(key \"KEY\")",
    "(release \"KEY\")",
    "(mouse \"EVENT\" X Y)",
    "(display-size WIDTH HEIGHT)",
    "(receive MESSAGE)",
    "(receive-text \"MESSAGE\")",
    "(disconnect \"REASON\")",
    "(offline \"REASON\")",
    "(new WORLD \"NAME\")",
    "(msg WORLD MESSAGE)",
    "(msg-text WORLD \"MESSAGE\")",
    "(leave WORLD \"REASON\")",
    "(screenshot \"FILE.png\")",
    "(check \"FINGERPRINT\")",
    "(focus PROGRAM)",
    "(delay SECONDS)",
    "(send MESSAGE)",
    "(send-text \"MESSAGE\")",
];

/// A line after the header.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cue {
    Ticks(u64),
    Wait(f64),
    /// Any event but a tick.
    Event(Event),
    Screenshot(PathBuf),
    /// The state had this fingerprint here.
    Check(String),
    /// The lines that follow are for the program at this place.
    Focus(usize),
    /// From now on a message takes up to this long.
    Delay(f64),
    /// The world sends this, though no handler of its own did.
    Send(Sexp),
}

pub(super) enum Field {
    Version,
    Seed,
    Run,
    Program,
}

pub(super) enum Line {
    Blank,
    Header(Field, u64),
    Cue(Cue),
}

impl Line {
    pub fn parse(text: &str) -> Result<Line, String> {
        let unknown = || {
            let found = escape(&shorten(text.trim(), 60));
            format!("expected one event such as (tick 3) or (key \"left\"), but found {found}")
        };
        match read_line(text).map_err(|error| error.to_string())?.as_slice() {
            [] => Ok(Line::Blank),
            [Sexp::List(items)] => {
                let (head, parts) = items.split_first().ok_or_else(unknown)?;
                let head = head.as_symbol().ok_or_else(unknown)?.to_ascii_lowercase();
                Line::from_parts(&head, parts).map_err(|problem| {
                    let prefix = format!("({head} ");
                    match FORMS.iter().find(|form| form.starts_with(&prefix)) {
                        Some(form) => format!("expected {form}, but {problem}"),
                        None => unknown(),
                    }
                })
            }
            _ => Err(unknown()),
        }
    }

    /// Whether a bad line is one that a kill left half-written.
    pub fn is_cut_short(text: &str) -> bool {
        text.starts_with('(') && !text.ends_with('\n') && read_line(text).is_err()
    }

    fn from_parts(head: &str, parts: &[Sexp]) -> Result<Line, String> {
        let event = |event| Line::Cue(Cue::Event(event));
        Ok(match (head, parts) {
            ("recording", [n]) => Line::Header(Field::Version, count(n)?),
            ("seed", [n]) => Line::Header(Field::Seed, count(n)?),
            ("run", [n]) => Line::Header(Field::Run, count(n)?),
            ("program", [n]) => Line::Header(Field::Program, count(n)?),
            ("tick", []) => Line::Cue(Cue::Ticks(1)),
            ("tick", [n]) => Line::Cue(Cue::Ticks(count(n)?)),
            ("wait", [time]) => Line::Cue(Cue::Wait(seconds(time)?)),
            ("key", [name]) => event(Event::Key(named::<Key>(name)?)),
            ("release", [name]) => event(Event::Release(named::<Key>(name)?)),
            ("mouse", [name, x, y]) => event(Event::Mouse(named(name)?, number(x)?, number(y)?)),
            ("display-size", [w, h]) => event(Event::DisplaySize(number(w)?, number(h)?)),
            ("receive", [message]) => event(Event::Receive(message.clone())),
            ("receive-text", [text]) => event(Event::Receive(named(text)?)),
            ("disconnect", [] | [_]) => event(Event::Disconnect(reason(parts)?)),
            ("offline", [] | [_]) => event(Event::Offline(reason(parts)?)),
            ("new", [id, name]) => event(Event::New(count(id)?, string(name)?.to_owned())),
            ("msg", [id, message]) => event(Event::Msg(count(id)?, message.clone())),
            ("msg-text", [id, text]) => event(Event::Msg(count(id)?, named(text)?)),
            ("leave", [id] | [id, _]) => event(Event::Leave(count(id)?, reason(&parts[1..])?)),
            ("screenshot", [file]) => Line::Cue(Cue::Screenshot(png_file(file)?)),
            ("check", [print]) => Line::Cue(Cue::Check(string(print)?.to_ascii_lowercase())),
            ("focus", [place]) => Line::Cue(Cue::Focus(count(place)? as usize)),
            ("delay", [time]) => Line::Cue(Cue::Delay(seconds(time)?)),
            ("send", [message]) => Line::Cue(Cue::Send(message.clone())),
            ("send-text", [text]) => Line::Cue(Cue::Send(named(text)?)),
            _ => return Err(format!("found {} after `{head}`", counted_parts(parts.len()))),
        })
    }
}

fn counted_parts(count: usize) -> String {
    format!("{count} part{}", if count == 1 { "" } else { "s" })
}

fn is_not(part: &Sexp, expected: &str) -> String {
    format!("{} is not {expected}", excerpt(part))
}

fn count(part: &Sexp) -> Result<u64, String> {
    u64::from_sexp(part).map_err(|_| is_not(part, "a whole number, 0 or more"))
}

fn number(part: &Sexp) -> Result<f64, String> {
    f64::from_sexp(part).ok().filter(|n| n.is_finite()).ok_or_else(|| is_not(part, "a number"))
}

fn seconds(part: &Sexp) -> Result<f64, String> {
    Some(number(part)?)
        .filter(|time| (0.0..=MOST_SECONDS).contains(time))
        .ok_or_else(|| is_not(part, &format!("between 0 and {MOST_SECONDS}")))
}

fn string(part: &Sexp) -> Result<&str, String> {
    part.as_str().ok_or_else(|| is_not(part, "a string in straight \"quotes\""))
}

fn named<T: std::str::FromStr<Err: fmt::Display>>(part: &Sexp) -> Result<T, String> {
    string(part)?.parse().map_err(|error: T::Err| error.to_string())
}

fn reason(parts: &[Sexp]) -> Result<String, String> {
    Ok(parts.first().map(string).transpose()?.unwrap_or_default().to_owned())
}

/// A recording may come from someone else, so it can overwrite nothing but pictures.
fn png_file(part: &Sexp) -> Result<PathBuf, String> {
    Some(PathBuf::from(string(part)?))
        .filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")))
        .ok_or_else(|| is_not(part, "the name of a .png file"))
}

impl Cue {
    /// The cue on a line that is known to be good, unless it is blank or of the header.
    pub fn of_line(line: &str) -> Option<Cue> {
        match Line::parse(line) {
            Ok(Line::Cue(cue)) => Some(cue),
            _ => None,
        }
    }
}

impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cue::Ticks(1) => f.write_str("(tick)"),
            Cue::Ticks(count) => write!(f, "(tick {count})"),
            Cue::Wait(time) => write!(f, "(wait {time})"),
            Cue::Event(event) => write_event(f, event),
            Cue::Screenshot(path) => write!(f, "(screenshot {})", quoted(path.display())),
            Cue::Check(print) => write!(f, "(check {})", quoted(print)),
            Cue::Focus(place) => write!(f, "(focus {place})"),
            Cue::Delay(time) => write!(f, "(delay {time})"),
            Cue::Send(message) => write_message(f, "send", "", message),
        }
    }
}

/// Writes the line for `event`, without its newline.
pub(super) fn write_event(out: &mut dyn Write, event: &Event) -> fmt::Result {
    match event {
        Event::Tick => out.write_str("(tick)"),
        Event::Key(key) => write!(out, "(key {})", quoted(key)),
        Event::Release(key) => write!(out, "(release {})", quoted(key)),
        Event::Mouse(kind, x, y) => write!(out, "(mouse \"{kind}\" {x} {y})"),
        Event::DisplaySize(width, height) => write!(out, "(display-size {width} {height})"),
        Event::Receive(message) => write_message(out, "receive", "", message),
        Event::Disconnect(why) if why.is_empty() => out.write_str("(disconnect)"),
        Event::Disconnect(why) => write!(out, "(disconnect {})", quoted(why)),
        Event::Offline(why) => write!(out, "(offline {})", quoted(why)),
        Event::New(id, name) => write!(out, "(new {id} {})", quoted(name)),
        Event::Msg(id, message) => write_message(out, "msg", &format!(" {id}"), message),
        Event::Leave(id, why) if why.is_empty() => write!(out, "(leave {id})"),
        Event::Leave(id, why) => write!(out, "(leave {id} {})", quoted(why)),
    }
}

/// A symbol can hold a newline. Such a message goes into a string, so that it stays one line.
fn write_message(out: &mut dyn Write, head: &str, sender: &str, message: &Sexp) -> fmt::Result {
    let text = message.to_string();
    if text.contains(steers) {
        write!(out, "({head}-text{sender} {})", quoted(text))
    } else {
        write!(out, "({head}{sender} {text})")
    }
}

/// `text` as a string literal, in which nothing steers a terminal.
fn quoted(text: impl fmt::Display) -> String {
    let literal = Sexp::String(text.to_string()).to_string();
    let spell = |c: char| if steers(c) { format!("\\u{:04X}", c as u32) } else { c.into() };
    if literal.contains(steers) { literal.chars().map(spell).collect() } else { literal }
}
