//! How a run keeps its history, writes it out, and goes back in it.

use super::Run;
use crate::error::Error;
use crate::history::{Check, History, Past, Sinks, check_of};
use crate::inspector::Inspector;
use crate::program::{Failure, Program};
use crate::recording::Header;

impl Run {
    /// What its recording begins with.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// `None` if it keeps no history.
    pub fn past(&self) -> Option<&Past> {
        self.history.as_ref().map(|history| &history.past)
    }

    /// Whether a file has its recording.
    pub fn is_recorded(&self) -> bool {
        self.history.as_ref().is_some_and(History::is_copied)
    }

    /// An inspector of its past, unless it keeps no history.
    pub fn inspector(&self, may_resume: bool) -> Option<Inspector> {
        let mut past = self.past()?.clone();
        // If the state cannot be copied, the inspector meets that again and says so.
        let _ = past.keep_present(&self.program);
        Some(Inspector::new(past, self.size, may_resume, self.pace.stopwatch))
    }

    /// What a recording's check says of its state.
    pub(crate) fn check(&self) -> Option<u32> {
        check_of(&self.program)
    }

    /// The run so far as a recording, with checks all along it, or why there is none.
    pub fn recording(&self) -> Result<String, &'static str> {
        self.recording_with(usize::MAX)
    }

    /// The same, with checks only at its two ends, so that it is the same on every machine.
    pub fn plain_recording(&self) -> Result<String, &'static str> {
        self.recording_with(1)
    }

    fn recording_with(&self, most_early_checks: usize) -> Result<String, &'static str> {
        let past = self.past().ok_or("it keeps no history")?;
        let mut checks: Vec<Check> = past.checks().take(most_early_checks).collect();
        if self.crash.as_ref().is_none_or(|crash| crash.event.is_none()) {
            let hash = self.check();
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
        self.program.machine.recall(&self.saving.all_latest());
        let remembered = self.program.ask(|machine| {
            machine.to_remember()?.into_iter().for_each(|(slot, it)| self.saving.go_back(slot, it));
            Ok(())
        });
        remembered.map_err(|failure| self.fail(failure, None))
    }

    pub(in crate::engine) fn finish_recording(&mut self, now: f64) -> Result<(), Error> {
        match &mut self.history {
            Some(history) if self.crash.is_none() => history.finish(&self.program, now),
            _ => Ok(()),
        }
    }
}
