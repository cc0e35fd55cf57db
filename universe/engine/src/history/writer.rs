//! Keeps a recording whole after each event, so that a kill loses none.

use super::RecordingSink;
use super::events::{Entry, EventList};
use crate::error::Error;

pub(super) struct RecordingWriter {
    sink: Box<dyn RecordingSink>,
    length: usize,
}

impl RecordingWriter {
    /// Writes the header of `events`, which must have no entries yet.
    pub fn new(mut sink: Box<dyn RecordingSink>, events: &EventList) -> Result<Self, Error> {
        let header = events.header.to_string();
        sink.write_at(0, &header)?;
        Ok(RecordingWriter { sink, length: header.len() })
    }

    /// Writes the last entry of `events`, over the shorter line of ticks that it `replaced`.
    pub fn write_last(&mut self, events: &EventList, replaced: Option<Entry>) -> Result<(), Error> {
        let Some((_, entry)) = events.entries().next_back() else { return Ok(()) };
        let start = self.length - replaced.map_or(0, |entry| entry.to_string().len());
        let line = entry.to_string();
        self.length = start + line.len();
        self.sink.write_at(start, &line)
    }

    /// Takes away the last lines, which are those of `entries`.
    pub fn remove(&mut self, entries: &[Entry]) -> Result<(), Error> {
        for entry in entries {
            self.length -= entry.to_string().len();
        }
        self.sink.truncate(self.length)
    }
}
