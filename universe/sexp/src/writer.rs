//! Prints S-expressions as Racket's `write` does.

use std::fmt::{self, Write};

use super::value::Sexp;
use super::{numeral, quoting};

/// How many characters of a peer's text a log shows.
const EXCERPT_CHARS: usize = 200;

impl Sexp {
    /// Appends the form that goes on the wire, without the newline.
    #[doc(hidden)]
    pub fn write_to(&self, out: &mut Vec<u8>) {
        write_sexp(self, &mut Wire(out)).expect("a Vec takes all that is written to it");
    }
}

impl fmt::Display for Sexp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut wire = Vec::new();
        self.write_to(&mut wire);
        f.pad(str::from_utf8(&wire).map_err(|_| fmt::Error)?)
    }
}

/// As `Display`, but with control characters escaped, so that it is always one line.
impl fmt::Debug for Sexp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Line::of(usize::MAX, |line| write_sexp(self, line)))
    }
}

/// One short line with no control characters, for a log.
pub fn excerpt(sexp: &Sexp) -> String {
    Line::of(EXCERPT_CHARS, |line| write_sexp(sexp, line))
}

pub(super) fn excerpt_text(text: &str) -> String {
    Line::of(EXCERPT_CHARS, |line| line.write_str(text))
}

pub(super) fn write_sexp(sexp: &Sexp, out: &mut impl Write) -> fmt::Result {
    match sexp {
        Sexp::Bool(truth) => out.write_str(if *truth { "#t" } else { "#f" }),
        Sexp::Integer(digit @ 0..=9) => out.write_char(char::from(b'0' + *digit as u8)),
        Sexp::Integer(integer) => out.write_str(itoa::Buffer::new().format(*integer)),
        Sexp::Float(float) => numeral::write_float(*float, out),
        Sexp::Numeral(numeral) => write!(out, "{numeral}"),
        Sexp::Char(c) => quoting::write_char(*c, out),
        Sexp::String(text) => quoting::write_string(text, out),
        Sexp::Bytes(bytes) => quoting::write_bytes(bytes, out),
        Sexp::Symbol(name) => quoting::write_symbol(name, out),
        Sexp::Prefab(prefab) => prefab.write(out),
        Sexp::List(items) => {
            out.write_char('(')?;
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    out.write_char(' ')?;
                }
                write_sexp(item, out)?;
            }
            out.write_char(')')
        }
    }
}

struct Wire<'a>(&'a mut Vec<u8>);

impl Write for Wire<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

/// Escapes what a terminal might obey, and stops the writer when it is full.
struct Line {
    text: String,
    room: usize,
}

impl Line {
    fn of(room: usize, write: impl FnOnce(&mut Line) -> fmt::Result) -> String {
        let mut line = Line { text: String::new(), room };
        if write(&mut line).is_err() {
            line.text.push('…');
        }
        line.text
    }
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for c in text.chars() {
            if c == ' ' || quoting::is_graphic(c) {
                self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
                self.text.push(c);
            } else {
                quoting::write_code(c, self)?;
            }
        }
        Ok(())
    }
}
