//! Keeps a recording whole after each event, so that a kill loses none.

use super::RecordingSink;
use super::events::{Entry, EventList};
use crate::error::Error;

pub(super) struct RecordingWriter {
    sink: Box<dyn RecordingSink>,
    /// The version in the header that was written.
    version: u64,
    length: usize,
}

impl RecordingWriter {
    /// Writes the header of `events`, which must have no entries yet.
    pub fn new(mut sink: Box<dyn RecordingSink>, events: &EventList) -> Result<Self, Error> {
        let header = events.header.to_text(events.version);
        sink.write_at(0, &header)?;
        Ok(RecordingWriter { sink, version: events.version, length: header.len() })
    }

    /// Writes the last entry of `events`, over the shorter line of ticks that it `replaced`.
    pub fn write_last(&mut self, events: &EventList, replaced: Option<Entry>) -> Result<(), Error> {
        if events.version != self.version {
            self.version = events.version;
            self.sink.write_at(0, &events.header.to_text(events.version))?;
        }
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
