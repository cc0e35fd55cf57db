//! The lines of a recording, as they are written.

use std::fmt::Write;

use super::line::{Cue, write_event};
use crate::event::Event;

/// The lines after the header. Ticks in a row are folded into one line.
#[derive(Clone, Default)]
pub(crate) struct Transcript {
    /// The lines that are final.
    pub lines: String,
    /// The ticks since the last of them.
    pub ticks: u64,
}

impl Transcript {
    pub fn push(&mut self, cue: &Cue) {
        if let Cue::Ticks(count) = cue {
            self.ticks = self.ticks.saturating_add(*count);
        } else {
            self.end_ticks();
            let _ = writeln!(self.lines, "{cue}");
        }
    }

    pub fn push_event(&mut self, event: &Event) {
        if *event == Event::Tick {
            self.ticks += 1;
        } else {
            self.end_ticks();
            let _ = write_event(&mut self.lines, event);
            self.lines.push('\n');
        }
    }

    /// The line that the next tick would change, if there is one.
    pub fn open_line(&self) -> String {
        if self.ticks == 0 { String::new() } else { format!("{}\n", Cue::Ticks(self.ticks)) }
    }

    pub fn to_text(&self) -> String {
        self.lines.clone() + &self.open_line()
    }

    fn end_ticks(&mut self) {
        self.lines += &self.open_line();
        self.ticks = 0;
    }
}
