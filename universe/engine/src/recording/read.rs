//! Reads one line of a recording.

use std::fmt;
use std::path::PathBuf;

use universe_base::plain_text::{escape, shorten};
use universe_sexp::api::{FromSexp, Sexp};
use universe_sexp::{excerpt, read_line};

use super::RecordedLine;
use crate::event::{Event, Key, ProgramId};

/// The longest wait, about thirty years. It keeps every clock's arithmetic in range.
pub const MOST_SECONDS: f64 = 1e9;

/// How each kind of line looks, for error messages.
const FORMS: &[&str] = &[
    "(recording VERSION)",
    "(of \"CRATE\")",
    "(seed N)",
    "(run N)",
    "(simulations N)",
    "(program N)",
    "(remembered \"NAME\" VALUE)",
    "(remembered-text \"NAME\" \"VALUE\")",
    "(tick COUNT)",
    "(wait SECONDS)",
    "(seconds SECONDS)",
    "(key \"KEY\")",
    "(release \"KEY\")",
    "(mouse \"EVENT\" X Y)",
    "(right-click X Y)",
    "(display-size WIDTH HEIGHT)",
    "(receive MESSAGE)",
    "(receive-text \"MESSAGE\")",
    "(connect)",
    "(disconnect \"REASON\")",
    "(offline \"REASON\")",
    "(new WORLD \"NAME\")",
    "(msg WORLD MESSAGE)",
    "(msg-text WORLD \"MESSAGE\")",
    "(leave WORLD \"REASON\")",
    "(screenshot \"FILE.png\")",
    "(check \"HASH\")",
    "(focus PROGRAM)",
    "(delay SECONDS)",
    "(send MESSAGE)",
    "(send-text \"MESSAGE\")",
];

pub(super) enum Field {
    Version,
    Seed,
    Run,
    Simulations,
    Program,
}

pub(super) enum Line {
    Blank,
    Header(Field, u64),
    Of(String),
    Remembered(String, Sexp),
    Body(RecordedLine),
}

impl RecordedLine {
    /// The event that `text` is the line of, if it is one other than a tick.
    pub fn parse_event(text: &str) -> Option<Event> {
        match Line::parse(text) {
            Ok(Line::Body(RecordedLine::Event(event))) => Some(event),
            _ => None,
        }
    }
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
                    match FORMS.iter().find(|form| form.replace(')', " ").starts_with(&prefix)) {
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
        let event = |event| Line::Body(RecordedLine::Event(event));
        Ok(match (head, parts) {
            ("recording", [n]) => Line::Header(Field::Version, count(n)?),
            ("of", [name]) => Line::Of(string(name)?.to_owned()),
            ("seed", [n]) => Line::Header(Field::Seed, count(n)?),
            ("run", [n]) => Line::Header(Field::Run, count(n)?),
            ("simulations", [n]) => Line::Header(Field::Simulations, count(n)?),
            ("program", [n]) => Line::Header(Field::Program, count(n)?),
            ("remembered", [name, value]) => Line::Remembered(string(name)?.into(), value.clone()),
            ("remembered-text", [name, text]) => {
                Line::Remembered(string(name)?.into(), named(text)?)
            }
            ("tick", []) => Line::Body(RecordedLine::Ticks(1)),
            ("tick", [n]) => Line::Body(RecordedLine::Ticks(count(n)?)),
            ("wait", [time]) => Line::Body(RecordedLine::Wait(seconds(time)?)),
            ("seconds", [time]) => Line::Body(RecordedLine::Seconds(seconds(time)?)),
            ("key", [name]) => event(Event::Key(named::<Key>(name)?)),
            ("release", [name]) => event(Event::Release(named::<Key>(name)?)),
            ("mouse", [name, x, y]) => event(Event::Mouse(named(name)?, number(x)?, number(y)?)),
            ("right-click", [x, y]) => event(Event::RightClick(number(x)?, number(y)?)),
            ("display-size", [w, h]) => event(Event::DisplaySize(number(w)?, number(h)?)),
            ("receive", [message]) => event(Event::Receive(message.clone())),
            ("receive-text", [text]) => event(Event::Receive(named(text)?)),
            ("connect", []) => event(Event::Connect),
            ("disconnect", [] | [_]) => event(Event::Disconnect(reason(parts)?)),
            ("offline", [] | [_]) => event(Event::Offline(reason(parts)?)),
            ("new", [id, name]) => event(Event::New(count(id)?, string(name)?.to_owned())),
            ("msg", [id, message]) => event(Event::Msg(count(id)?, message.clone())),
            ("msg-text", [id, text]) => event(Event::Msg(count(id)?, named(text)?)),
            ("leave", [id] | [id, _]) => event(Event::Leave(count(id)?, reason(&parts[1..])?)),
            ("screenshot", [file]) => Line::Body(RecordedLine::Screenshot(png_file(file)?)),
            ("check", [hash]) => {
                Line::Body(RecordedLine::Check(string(hash)?.to_ascii_lowercase()))
            }
            ("focus", [n]) => Line::Body(RecordedLine::Focus(ProgramId(count(n)? as usize))),
            ("delay", [time]) => Line::Body(RecordedLine::Delay(seconds(time)?)),
            ("send", [message]) => Line::Body(RecordedLine::Send(message.clone())),
            ("send-text", [text]) => Line::Body(RecordedLine::Send(named(text)?)),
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
