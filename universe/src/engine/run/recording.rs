//! How a run keeps its history, writes it out, and goes back in it.

use universe_engine::error::Error;

use super::Run;
use crate::history::{Check, History, MOST_CHECKED_BYTES, Sinks, hash_of};
use crate::program::{Failure, Program};

impl Run {
    /// The run so far as a recording, with checks all along it, or why there is none.
    pub fn recording(&self) -> Result<String, &'static str> {
        let past = &self.history.as_ref().ok_or("it keeps no history")?.past;
        let mut checks: Vec<Check> = past.checks().collect();
        if self.crash.as_ref().is_none_or(|crash| crash.event.is_none()) {
            let hash = hash_of(&self.program, MOST_CHECKED_BYTES);
            checks.extend(hash.map(|hash| Check { moment: past.last(), hash }));
            checks.dedup_by_key(|check| check.moment);
        }
        past.events().to_recording(&checks)
    }

    pub(in crate::engine) fn attach(&mut self, sinks: Sinks) -> Result<(), Error> {
        self.frames = sinks.frames;
        let Some(sink) = sinks.recording else { return Ok(()) };
        if self.history.is_none() {
            self.begin_history()?;
        }
        self.history.as_mut().map_or(Ok(()), |history| history.copy_to(sink, &self.program))
    }

    pub(super) fn begin_history(&mut self) -> Result<(), Error> {
        let history = History::new(&self.header, &self.program, self.pace.stopwatch);
        let history = history.map_err(|failure| self.fail(failure, None))?;
        if let Some(watched) = &self.watched {
            watched.events.get_or_init(|| history.past.events.clone());
        }
        self.history = Some(history);
        Ok(())
    }

    /// Goes back to the `program` of `moment`, and forgets all that came after.
    pub(in crate::engine) fn rewind(
        &mut self,
        moment: u64,
        program: Result<Program, Failure>,
        now: f64,
    ) -> Result<(), Error> {
        self.send_frame()?;
        self.program = program.map_err(|failure| self.fail(failure, None))?;
        if let Some(history) = &mut self.history {
            history.forget_after(moment)?;
        }
        self.note_change(now);
        Ok(())
    }

    pub(in crate::engine) fn finish_recording(&mut self, now: f64) -> Result<(), Error> {
        match &mut self.history {
            Some(history) if self.crash.is_none() => history.finish(&self.program, now),
            _ => Ok(()),
        }
    }
}
