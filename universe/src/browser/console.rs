//! Sends the page what the program prints, but never more than the page can show.

use std::cell::Cell;

use universe_base::console::Stream;
use universe_base::plain_text::shorten;

use crate::worker::files::IS_REPEATING;
use crate::worker::imports;
use crate::worker::messages::ToPage;

/// So many calls may come at once, and so many in each second after that.
const MOST_AT_ONCE: f64 = 2000.0;
const MOST_IN_A_SECOND: f64 = 200.0;
const MOST_LETTERS: usize = 10_000;
/// A text counts as one more call for each so many bytes.
const BYTES_OF_A_CALL: f64 = 200.0;

thread_local! {
    /// The calls that may still come, and when that was so.
    static ALLOWED: Cell<(f64, f64)> = const { Cell::new((MOST_AT_ONCE, 0.0)) };
    static IS_FLOODED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn print(stream: Stream, text: &str) {
    if IS_REPEATING.get() || text.is_empty() {
        return;
    }
    let ((earlier, time), now) = (ALLOWED.get(), imports::now());
    let mut allowed = (earlier + (now - time) * MOST_IN_A_SECOND).min(MOST_AT_ONCE);
    // After a flood it waits for a second's worth, so that what shows is in one piece.
    if allowed >= if IS_FLOODED.get() { MOST_IN_A_SECOND } else { 1.0 } {
        IS_FLOODED.set(false);
        let mut short = shorten(text, MOST_LETTERS);
        if text.ends_with('\n') && !short.ends_with('\n') {
            short.push('\n');
        }
        allowed -= 1.0 + (short.len() as f64 / BYTES_OF_A_CALL).floor();
        ToPage::Print(stream, &short).post();
    } else if !IS_FLOODED.replace(true) {
        ToPage::Print(Stream::Errors, "(some lines are left out here: they come too fast)\n")
            .post();
    }
    ALLOWED.set((allowed, now));
}
