//! What a program prints, once `cargo universe` has prepared its source.
//!
//! An event that is handled a second time has printed already, so then its text is held back.

use std::cell::RefCell;
use std::sync::OnceLock;

/// No more of what one event prints is held.
const MOST_HELD_BYTES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Output,
    Errors,
}

static HOSTS_CONSOLE: OnceLock<fn(Stream, &str)> = OnceLock::new();

thread_local!(static HELD: RefCell<Option<String>> = const { RefCell::new(None) });

/// A host that has no terminal calls this before `main`.
pub fn hand_down(console: fn(Stream, &str)) {
    HOSTS_CONSOLE.get_or_init(|| console);
}

pub fn print(stream: Stream, text: &str) {
    let hold = |held: &mut String| {
        *held += &text[..text.floor_char_boundary(MOST_HELD_BYTES.saturating_sub(held.len()))];
    };
    if HELD.try_with(|held| held.borrow_mut().as_mut().map(hold)) == Ok(Some(())) {
        return;
    }
    match (HOSTS_CONSOLE.get(), stream) {
        (Some(console), _) => console(stream, text),
        (None, Stream::Output) => print!("{text}"),
        (None, Stream::Errors) => eprint!("{text}"),
    }
}

/// Does `work`, and gives what it would have printed.
pub fn hold_back<T>(work: impl FnOnce() -> T) -> (T, String) {
    let outer = HELD.replace(Some(String::new()));
    let result = work();
    (result, HELD.replace(outer).unwrap_or_default())
}

/// What is held so far, for a host whose program is about to die.
pub fn take_held() -> String {
    HELD.take().unwrap_or_default()
}
