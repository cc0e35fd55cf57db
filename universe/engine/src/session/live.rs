//! Hands the programs their ticks, keys and messages. Under `watch` each is written down first.

use super::journal::Entry;
use super::{Session, Source};
use crate::engine::{Due, LEAST_DELAY};
use crate::error::Error;
use crate::event::{Event, ProgramId};

/// Programs may answer each other for ever. What is left after this many messages comes one at a
/// time, between ticks and keys.
const MOST_MAIL_AT_ONCE: usize = 400;

impl Session {
    /// Handles the tick or message that has waited longest, if it is due by `time`. Says if so.
    pub(super) fn handle_due(&mut self, time: f64) -> Result<bool, Error> {
        let Some(Due { time, program, event }) = self.engine.take_due(time) else {
            return Ok(false);
        };
        self.engine.move_on_to(time);
        if event == Event::Tick {
            self.step(program, &event)?;
            self.engine.keep_ticking(program, time);
        } else {
            self.note(|time| Entry::Mail { time })?;
            self.engine.receive(program, event)?;
        }
        Ok(true)
    }

    /// Gives an event to the program `target`, and a key to all that share keys too.
    pub(super) fn give_input(&mut self, target: ProgramId, event: &Event) -> Result<(), Error> {
        let is_key = matches!(event, Event::Key(_) | Event::Release(_));
        for id in self.engine.ids() {
            let shares_keys = self.engine.run(id).world_settings().is_some_and(|it| it.share_keys);
            if id == target || (is_key && shares_keys) {
                self.step(id, event)?;
            }
        }
        Ok(())
    }

    /// Gives one program a tick, a key or the mouse.
    pub(super) fn step(&mut self, program: ProgramId, event: &Event) -> Result<(), Error> {
        let run = self.engine.run(program);
        if !run.is_running() || !run.handles(event) {
            return Ok(());
        }
        self.note(|time| Entry::Input { time, program, event: event.clone() })?;
        self.engine.step(program, event)?;
        self.deliver_mail()
    }

    /// The user has closed a world's window.
    pub(super) fn end_world(&mut self, id: ProgramId) -> Result<(), Error> {
        self.note(|_| Entry::Closed(id))?;
        self.engine.end(id);
        Ok(())
    }

    /// With a journal, messages arrive at once, so that their order owes nothing to the clock. In a
    /// shared world they do too, so that a test sees what came of a key as it does in any world.
    pub(super) fn deliver_mail(&mut self) -> Result<(), Error> {
        let has_journal = matches!(self.source, Source::Journaled(_) | Source::CatchUp(..));
        if has_journal || self.engine.has_own_relay() {
            for _ in 0..MOST_MAIL_AT_ONCE {
                if !self.engine.deliver_message(self.engine.now() + LEAST_DELAY)? {
                    break;
                }
            }
        }
        Ok(())
    }
}
