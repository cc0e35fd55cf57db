//! What is kept of a run: its events and checkpoints in memory, and its recording.

mod check;
mod checkpoints;
mod events;
mod past;
mod seeker;
#[cfg(test)]
mod tests;
mod truth;
mod writer;

pub use check::{check_of, check_of_state};
pub use events::{Check, Entry, EventList};
pub use past::Past;
pub use seeker::Seeker;
use universe_image::api::Image;
use writer::RecordingWriter;

use crate::error::Error;
use crate::event::Event;
use crate::program::{Failure, Program, Size, Stopwatch};
use crate::recording::{Header, RecordedLine};

/// What stands in place of a state that cannot be found again.
pub const GOES_DIFFERENTLY: &str = "not known, because the run goes differently when it is repeated: \
    a handler reads a clock, a file, or the order of a HashMap or HashSet. BTreeMap and BTreeSet keep their order";

/// A shorter pause before an event is not written down. It is just over a usual tick.
const SHORTEST_WAIT: f64 = 0.04;
/// How many events other than ticks lie between two checks in a file.
const CHECK_SPACING: u32 = 100;
/// Where a host wants the text of a recording. It gets each event before the event's handler runs.
pub trait RecordingSink {
    /// Writes `text` over what stands at the byte `offset`, or after the end.
    fn write_at(&mut self, offset: usize, text: &str) -> Result<(), Error>;
    fn truncate(&mut self, length: usize) -> Result<(), Error>;
}

/// Where a host wants each picture of a world, with its time.
pub trait FrameSink: Send {
    /// Shows `picture` from `time` on.
    fn add(&mut self, picture: &Image, size: Size, time: f64) -> Result<(), Error>;
    /// Ends at `time`, and says what it holds.
    fn finish(self: Box<Self>, time: f64) -> Result<String, Error>;
}

#[derive(Default)]
pub struct Sinks {
    pub recording: Option<Box<dyn RecordingSink>>,
    pub frames: Option<Box<dyn FrameSink>>,
}

pub struct History {
    pub past: Past,
    writer: Option<RecordingWriter>,
    /// The time that the entries add up to.
    time: f64,
    unchecked_events: u32,
}

impl History {
    pub fn new(header: &Header, first: &Program, stopwatch: Stopwatch) -> Result<History, Failure> {
        let past = Past::new(header, first, stopwatch)?;
        Ok(History { past, writer: None, time: 0.0, unchecked_events: 0 })
    }

    /// Keeps the recording in `sink` too. It must come before the first event.
    pub fn copy_to(&mut self, sink: Box<dyn RecordingSink>, first: &Program) -> Result<(), Error> {
        self.writer = Some(RecordingWriter::new(sink, &self.past.events())?);
        self.add_check(first)
    }

    pub fn is_copied(&self) -> bool {
        self.writer.is_some()
    }

    /// Comes before the event's handler, so that a run that dies in it has that event.
    pub fn before(&mut self, event: &Event, now: f64) -> Result<(), Error> {
        if *event == Event::Tick {
            self.time = now;
        } else {
            self.wait_until(now)?;
            self.unchecked_events = self.unchecked_events.saturating_add(1);
        }
        self.add(Entry::of(event))
    }

    pub fn after(&mut self, program: &Program) -> Result<(), Error> {
        if self.writer.is_some() && self.unchecked_events >= CHECK_SPACING {
            self.add_check(program)?;
        }
        Ok(())
    }

    pub fn finish(&mut self, program: &Program, now: f64) -> Result<(), Error> {
        if self.writer.is_none() {
            return Ok(());
        }
        if !program.machine.is_stopped() && !program.handles(&Event::Tick) {
            self.wait_until(now)?;
        }
        self.add_check(program)
    }

    pub fn forget_after(&mut self, moment: u64) -> Result<(), Error> {
        self.past.checkpoints.retain(|kept| kept <= moment);
        self.past.truth.forget_after(moment);
        self.remove_after(moment).map(drop)
    }

    /// Adds a check of the program as it was `before` the last event, in which it crashed.
    pub fn check_before_crash(&mut self, before: &Program) -> Result<(), Error> {
        let removed = self.remove_after(self.past.last() - 1)?;
        self.add_check(before)?;
        removed.into_iter().try_for_each(|entry| self.add(entry))
    }

    /// Removes the entries after `moment`, and gives them in their order.
    fn remove_after(&mut self, moment: u64) -> Result<Vec<Entry>, Error> {
        let mut events = self.past.events();
        let mut removed = Vec::new();
        while events.last_moment() > moment
            || (events.last_moment() == moment && events.ends_with_wait())
        {
            removed.extend(events.pop());
        }
        removed.reverse();
        let ticks_to_keep = moment - events.last_moment();
        drop(events);
        if let Some(writer) = &mut self.writer {
            writer.remove(&removed)?;
        }
        if let Some(Entry::Line(RecordedLine::Ticks(count))) = removed.first_mut()
            && ticks_to_keep > 0
        {
            *count -= ticks_to_keep;
            self.add(Entry::Line(RecordedLine::Ticks(ticks_to_keep)))?;
        }
        Ok(removed)
    }

    fn wait_until(&mut self, now: f64) -> Result<(), Error> {
        if now - self.time < SHORTEST_WAIT {
            return Ok(());
        }
        let seconds = ((now - self.time) * 1000.0 + 1e-6).floor() / 1000.0;
        self.time += seconds;
        self.add(Entry::Line(RecordedLine::Wait(seconds)))
    }

    pub fn add_check(&mut self, program: &Program) -> Result<(), Error> {
        self.unchecked_events = 0;
        match check_of(program) {
            Some(hash) => self.add(Entry::Line(RecordedLine::check(hash))),
            None => Ok(()),
        }
    }

    fn add(&mut self, entry: Entry) -> Result<(), Error> {
        let mut events = self.past.events();
        let replaced = events.push(entry);
        match &mut self.writer {
            Some(writer) => writer.write_last(&events, replaced),
            None => Ok(()),
        }
    }
}
