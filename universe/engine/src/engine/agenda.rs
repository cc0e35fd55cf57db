//! The ticks, and the messages in memory, that are still to come.

use std::collections::BTreeMap;

use crate::event::{Event, ProgramId};

/// Orders events by time and then by age. The bits of times that are not negative keep their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AgendaKey {
    time_bits: u64,
    number: u64,
}

pub(crate) struct Due {
    pub time: f64,
    pub program: ProgramId,
    pub event: Event,
}

#[derive(Default)]
pub(super) struct Agenda {
    events: BTreeMap<AgendaKey, Due>,
    added: u64,
}

impl Agenda {
    pub fn add(&mut self, time: f64, program: ProgramId, event: Event) -> AgendaKey {
        self.added += 1;
        let key = AgendaKey { time_bits: time.to_bits(), number: self.added };
        self.events.insert(key, Due { time, program, event });
        key
    }

    pub fn remove(&mut self, key: AgendaKey) {
        self.events.remove(&key);
    }

    /// Removes all that is to come for `program`, but for its ticks.
    pub fn remove_messages_for(&mut self, program: ProgramId) {
        self.events.retain(|_, due| due.program != program || due.event == Event::Tick);
    }

    pub fn next_time(&self) -> Option<f64> {
        self.events.first_key_value().map(|(_, due)| due.time)
    }

    /// The earliest event, if it comes by `time`.
    pub fn pop_by(&mut self, time: f64) -> Option<Due> {
        let first = self.events.first_entry()?;
        is_by(first.get().time, time).then(|| first.remove())
    }

    /// The earliest event that is no tick, if it comes by `time`.
    pub fn pop_message_by(&mut self, time: f64) -> Option<Due> {
        let (&key, due) = self.events.iter().find(|(_, due)| due.event != Event::Tick)?;
        if is_by(due.time, time) { self.events.remove(&key) } else { None }
    }

    pub fn has_messages(&self) -> bool {
        self.events.values().any(|due| due.event != Event::Tick)
    }
}

/// Whether `time` is no later than `limit`, but for rounding.
pub fn is_by(time: f64, limit: f64) -> bool {
    time <= limit + 1e-9 + limit * 1e-14
}

/// The time of the tick that comes `count` ticks after `time`. Ticks lie on multiples of their
/// period, so they never drift.
pub(crate) fn tick_after(time: f64, count: u64, period: f64) -> f64 {
    ((time / period + 1e-6).floor() + count as f64) * period
}
