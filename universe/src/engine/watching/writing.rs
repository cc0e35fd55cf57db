//! Keeps the journal in step with a launch, and the launch such that the journal can repeat it.

use universe_engine::error::Error;
use universe_engine::event::{Event, ProgramId};

use super::{Entry, Pause};
use crate::engine::Engine;
use crate::engine::network::LEAST_DELAY;

/// Programs may answer each other for ever. What is left after this many messages comes one at a
/// time, between ticks and keys.
const MOST_MAIL_AT_ONCE: usize = 200;

impl Engine {
    /// Under watch, all that comes from outside is written down before its handler runs. Then the
    /// messages that it causes arrive at once, so that their order owes nothing to the clock.
    pub(in crate::engine) fn step_under_watch(
        &mut self,
        id: ProgramId,
        event: &Event,
    ) -> Result<(), Error> {
        let run = &self.runs[id.0];
        if self.is_halted() || !run.is_running() {
            return Ok(());
        }
        let is_input = matches!(
            event,
            Event::Tick
                | Event::Key(_)
                | Event::Release(_)
                | Event::Mouse(..)
                | Event::RightClick(..)
        );
        if !is_input || !run.program.handles(event) {
            return self.step_program(id, event);
        }
        self.write_entry(&Entry::Input { time: self.now, program: id, event: event.clone() })?;
        self.step_program(id, event)?;
        self.deliver_mail()
    }

    /// Comes before a message that `deliver_mail` has left is received.
    pub(in crate::engine) fn write_late_mail(&mut self) -> Result<(), Error> {
        self.write_entry(&Entry::Mail { time: self.now })
    }

    /// Comes when the only program has gone back to `moment`.
    pub(in crate::engine) fn rewind_journal(&mut self, moment: u64) -> Result<(), Error> {
        self.forget_crash();
        let Some(carried) = self.carried_mut() else { return Ok(()) };
        carried.place =
            carried.places_of_moments.get(moment as usize).copied().unwrap_or(carried.place);
        carried.places_of_moments.truncate(moment as usize);
        carried.pause = None;
        carried.journal.borrow_mut().cut(carried.place)
    }

    pub(super) fn deliver_mail(&mut self) -> Result<(), Error> {
        if self.carried().is_none() || self.runs.len() == 1 {
            return Ok(());
        }
        for _ in 0..MOST_MAIL_AT_ONCE {
            let Some(due) = self.agenda.pop_message_by(self.now + LEAST_DELAY) else { break };
            self.receive(due.program, due.event)?;
        }
        Ok(())
    }

    /// While it is halted the journal stays as it is, for the build that mends the crash.
    pub(super) fn write_entry(&mut self, entry: &Entry) -> Result<(), Error> {
        if self.carried().is_none() || self.is_catching_up() || self.is_halted() {
            return Ok(());
        }
        self.note_place_of_moment();
        let Some(carried) = self.carried_mut() else { return Ok(()) };
        let mut journal = carried.journal.borrow_mut();
        journal.add(entry)?;
        carried.place = journal.len();
        Ok(())
    }

    /// Writes down where the inspector is, if that has changed.
    pub(super) fn write_pause(&mut self) -> Result<(), Error> {
        let pause = self.inspected().map(|(program, moment)| Pause { program, moment });
        match self.carried_mut() {
            Some(carried) if carried.pause != pause => {
                carried.pause = pause;
                self.write_entry(&Entry::Pause(pause))
            }
            _ => Ok(()),
        }
    }

    /// Comes before each entry.
    pub(super) fn note_place_of_moment(&mut self) {
        let Some(history) = &self.runs[0].history else { return };
        let count = history.past.last() as usize + 1;
        if let Some(carried) = self.carried_mut() {
            carried.places_of_moments.resize(count, carried.place);
        }
    }
}
