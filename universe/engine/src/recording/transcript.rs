//! Builds the text of a recording.

use std::fmt::Write;

use super::{Header, RecordedLine};

/// The lines after the header. Ticks in a row are folded into one line.
#[derive(Clone, Default)]
pub struct Transcript {
    lines: String,
    /// The ticks since the last of them.
    ticks: u64,
}

impl Transcript {
    pub fn push(&mut self, line: &RecordedLine) {
        if let RecordedLine::Ticks(count) = line {
            self.ticks = self.ticks.saturating_add(*count);
        } else {
            self.lines += &self.ticks_line();
            self.ticks = 0;
            let _ = writeln!(self.lines, "{line}");
        }
    }

    pub fn to_recording(&self, header: &Header) -> String {
        header.to_string() + &self.lines + &self.ticks_line()
    }

    fn ticks_line(&self) -> String {
        match self.ticks {
            0 => String::new(),
            count => format!("{}\n", RecordedLine::Ticks(count)),
        }
    }
}
