//! The events of a run, in order. Moment 0 is the start, and moment `n` comes just after event `n`.

use std::collections::VecDeque;
use std::fmt::{self, Write};

use crate::event::{Event, WorldId, missing_releases};
use crate::program::decode;
use crate::recording::{Header, RecordedLine, write_received};

/// What one line of a recording says.
#[derive(Clone)]
pub enum Entry {
    Line(RecordedLine),
    /// A message from a world, or else from the server. Its text is far smaller than its value.
    Message {
        from: Option<WorldId>,
        text: Box<str>,
    },
}

impl Entry {
    pub fn of(event: &Event) -> Entry {
        let (from, message) = match event {
            Event::Tick => return Entry::Line(RecordedLine::Ticks(1)),
            Event::Receive(message) => (None, message),
            Event::Msg(id, message) => (Some(*id), message),
            _ => return Entry::Line(RecordedLine::Event(event.clone())),
        };
        Entry::Message { from, text: message.to_string().into() }
    }

    pub fn event_count(&self) -> u64 {
        match self {
            Entry::Line(RecordedLine::Ticks(count)) => *count,
            Entry::Line(RecordedLine::Event(_)) | Entry::Message { .. } => 1,
            Entry::Line(_) => 0,
        }
    }

    fn is_check(&self) -> bool {
        matches!(self, Entry::Line(RecordedLine::Check(_)))
    }

    fn bytes(&self) -> usize {
        let text = if let Entry::Message { text, .. } = self { text.len() } else { 0 };
        size_of::<(u64, Entry)>() + text
    }
}

/// Its line, with the newline.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entry::Line(line) => line.fmt(f)?,
            Entry::Message { from, text } => write_received(f, *from, text)?,
        }
        f.write_char('\n')
    }
}

/// The hash that the state had at a moment.
#[derive(Clone, Copy)]
pub struct Check {
    pub moment: u64,
    pub hash: u32,
}

#[derive(Default)]
pub struct EventList {
    pub header: Header,
    /// Each with the moment before it.
    entries: VecDeque<(u64, Entry)>,
    last_moment: u64,
    /// The size of all entries.
    pub(super) bytes: usize,
    has_forgotten: bool,
}

impl EventList {
    pub fn new(header: Header) -> EventList {
        EventList { header, ..EventList::default() }
    }

    pub fn last_moment(&self) -> u64 {
        self.last_moment
    }

    /// Each entry, with the moment before it.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &(u64, Entry)> {
        self.entries.iter()
    }

    pub(super) fn ends_with_wait(&self) -> bool {
        matches!(self.entries.back(), Some((_, Entry::Line(RecordedLine::Wait(_)))))
    }

    /// Adds `entry`. Ticks in a row become one entry: it gives the one that they replace.
    pub(super) fn push(&mut self, mut entry: Entry) -> Option<Entry> {
        let mut replaced = None;
        if let Entry::Line(RecordedLine::Ticks(count)) = &mut entry
            && let Some((_, Entry::Line(RecordedLine::Ticks(earlier)))) = self.entries.back()
        {
            *count += earlier;
            replaced = self.pop();
        }
        let moment = self.last_moment;
        self.last_moment += entry.event_count();
        self.bytes += entry.bytes();
        self.entries.push_back((moment, entry));
        replaced
    }

    pub(super) fn pop(&mut self) -> Option<Entry> {
        let (moment, entry) = self.entries.pop_back()?;
        self.last_moment = moment;
        self.bytes -= entry.bytes();
        Some(entry)
    }

    /// The earliest moment after which the entries take at most `most_bytes`.
    pub(super) fn moment_with_bytes_after(&self, most_bytes: usize) -> u64 {
        let mut bytes = 0;
        for (moment, entry) in self.entries.iter().rev() {
            bytes += entry.bytes();
            if bytes > most_bytes {
                return moment + entry.event_count();
            }
        }
        0
    }

    /// The line of the last event.
    pub fn last_event_line(&self) -> Option<String> {
        match &self.entries.iter().rfind(|(_, entry)| entry.event_count() > 0)?.1 {
            Entry::Line(RecordedLine::Ticks(_)) => Some(RecordedLine::Ticks(1).to_string()),
            entry => Some(entry.to_string().trim_end().to_owned()),
        }
    }

    pub(super) fn forget_before(&mut self, moment: u64) {
        let is_before = |(start, entry): &mut (u64, Entry)| *start + entry.event_count() <= moment;
        while let Some((_, entry)) = self.entries.pop_front_if(is_before) {
            self.bytes -= entry.bytes();
            self.has_forgotten = true;
        }
    }

    /// The event that leads from `moment` to the next.
    pub fn event_after(&self, moment: u64) -> Option<Event> {
        let ends_by_then = |(start, entry): &(u64, Entry)| start + entry.event_count() <= moment;
        match &self.entries.get(self.entries.partition_point(ends_by_then))?.1 {
            Entry::Line(RecordedLine::Event(event)) => Some(event.clone()),
            Entry::Line(_) => Some(Event::Tick),
            Entry::Message { from, text } => {
                let message = decode(format!("{text}\n").as_bytes(), text.len() + 1).ok()??;
                Some(match from {
                    Some(id) => Event::Msg(*id, message),
                    None => Event::Receive(message),
                })
            }
        }
    }

    /// The seconds between `moment` and the next, in a program with this time between its ticks.
    pub fn seconds_after(&self, moment: u64, tick_period: f64) -> f64 {
        let first = self.entries.partition_point(|(start, _)| *start < moment);
        let own = self.entries.range(first..).take_while(|(start, _)| *start == moment);
        let wait = |(_, entry): &(u64, Entry)| match entry {
            Entry::Line(RecordedLine::Wait(seconds)) => *seconds,
            _ => 0.0,
        };
        match self.event_after(moment) {
            Some(Event::Tick) => tick_period,
            _ => own.map(wait).sum(),
        }
    }

    /// The releases that are still to come for the presses so far.
    pub fn missing_releases(&self) -> Vec<Event> {
        missing_releases(self.entries.iter().filter_map(|(_, entry)| match entry {
            Entry::Line(RecordedLine::Event(event)) => Some(event),
            _ => None,
        }))
    }

    /// The whole run as a recording, with `checks` in their places, or why there is none.
    pub fn to_recording(&self, checks: &[Check]) -> Result<String, &'static str> {
        if self.has_forgotten {
            return Err(
                "the run is past the 32 MiB that history keeps; UNIVERSE_RECORD has no limit",
            );
        }
        let mut text = self.header.to_string();
        let mut checks = checks.iter().peekable();
        let check_line = |check: &Check| format!("{}\n", RecordedLine::check(check.hash));
        for (start, entry) in &self.entries {
            if let Some(check) = checks.next_if(|check| check.moment == *start)
                && !entry.is_check()
            {
                text += &check_line(check);
            }
            // Only an entry of several ticks has moments inside it.
            let (mut reached, end) = (*start, start + entry.event_count());
            while let Some(check) = checks.next_if(|check| check.moment < end) {
                text += &format!("{}\n", RecordedLine::Ticks(check.moment - reached));
                text += &check_line(check);
                reached = check.moment;
            }
            if reached == *start {
                text += &entry.to_string();
            } else {
                text += &format!("{}\n", RecordedLine::Ticks(end - reached));
            }
        }
        if !self.entries.back().is_some_and(|(_, entry)| entry.is_check()) {
            text.extend(checks.map(check_line));
        }
        Ok(text)
    }
}
