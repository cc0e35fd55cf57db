//! A state's `Debug` text, however long it is, and even if it is endless or panics.

use std::fmt::{self, Debug, Write};

use universe_base::stack;

use super::{Failure, HandlerName, guarded};

/// Why there is no whole text.
pub enum Unprinted {
    TooLong,
    Panic(Failure),
}

/// Passes text on until there is too much of it, or `Debug` has used too much of the stack.
struct Limited<'a> {
    out: &'a mut dyn Write,
    bytes_left: usize,
    stack_start: usize,
}

fn stack_position() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}

impl Write for Limited<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.stack_start.abs_diff(stack_position()) > stack::SIZE / 4 {
            return Err(fmt::Error);
        }
        if text.len() > self.bytes_left {
            let fits = text.floor_char_boundary(std::mem::take(&mut self.bytes_left));
            self.out.write_str(&text[..fits])?;
            return Err(fmt::Error);
        }
        self.bytes_left -= text.len();
        self.out.write_str(text)
    }
}

/// Writes at most the first `most_bytes` of `text`, which calls a student's `Debug`.
pub fn write_limited(
    out: &mut dyn Write,
    text: fmt::Arguments,
    most_bytes: usize,
) -> Result<(), Unprinted> {
    let write = || {
        let mut limited = Limited { out, bytes_left: most_bytes, stack_start: stack_position() };
        fmt::write(&mut limited, text)
    };
    guarded(HandlerName::DEBUG, write).map_err(Unprinted::Panic)?.map_err(|_| Unprinted::TooLong)
}

/// A state as `{:?}` writes it, with an ellipsis after `most_bytes`.
pub fn debug_text(state: &dyn Debug, most_bytes: usize) -> String {
    let mut text = String::new();
    match write_limited(&mut text, format_args!("{state:?}"), most_bytes) {
        Ok(()) => text,
        Err(Unprinted::TooLong) => text + "…",
        Err(Unprinted::Panic(failure)) => format!("(not shown, because {failure})"),
    }
}

/// A state as a report shows it: on one line if it is short, and only its start if it is long.
pub fn describe(state: &dyn Debug) -> String {
    let line = debug_text(state, 2000);
    let mut lines = String::new();
    if line.len() > 100 && write_limited(&mut lines, format_args!("{state:#?}"), 6000).is_ok() {
        return lines;
    }
    line
}
