//! Under watch a crash halts the programs and keeps their windows, so that it can be mended.

use universe_engine::error::Error;
use universe_engine::event::ProgramId;

use crate::engine::{Engine, Run};
use crate::program::Size;

/// Of a world that crashed before its first picture.
const SIZE_WITHOUT_PICTURE: Size = (600, 400);

impl Engine {
    pub(in crate::engine) fn is_halted(&self) -> bool {
        self.watch.as_ref().is_some_and(|watch| watch.crash.is_some())
    }

    /// The error with which a launch ends while it is halted.
    pub(in crate::engine) fn held_crash(&self) -> Result<(), Error> {
        let report = self.watch.as_ref().and_then(|watch| watch.crash.clone());
        report.map_or(Ok(()), |report| Err(Error::crash(report)))
    }

    /// Takes an `error` in starting `id`, before the programs have windows.
    pub(in crate::engine) fn hold_crash_in_start(
        &mut self,
        id: ProgramId,
        error: Error,
    ) -> Result<(), Error> {
        if self.headless || !self.runs.iter().any(Run::is_world) {
            return Err(error);
        }
        self.runs[id.0].size = SIZE_WITHOUT_PICTURE;
        self.halt(error)
    }

    /// Halts at `error` and opens the inspector, if it is a crash and there is a window to show it.
    pub(super) fn hold_crash(&mut self, error: Error) -> Result<(), Error> {
        let crashed = self.crashed_run().map(|run| run.id).filter(|id| self.runs[id.0].has_window);
        let Some(shown) = crashed.or(self.windows().next()) else { return Err(error) };
        let was_halted = self.is_halted();
        let cause = error.to_string().lines().next().map(str::to_owned);
        self.halt(error)?;
        if !was_halted && !self.is_paused() && self.runs[shown.0].history.is_some() {
            self.inspect_at(shown, u64::MAX);
        }
        // The inspector may hide the window that has the whole report.
        if let (Some(open), Some(cause)) = (&mut self.inspector, cause.filter(|_| !was_halted)) {
            open.set_status(cause);
        }
        Ok(())
    }

    pub(super) fn forget_crash(&mut self) {
        if let Some(watch) = &mut self.watch {
            watch.crash = None;
            watch.notices.set_crash(None);
        }
    }

    fn halt(&mut self, error: Error) -> Result<(), Error> {
        let (Error::Crash { report, .. }, Some(watch)) = (&error, &mut self.watch) else {
            return Err(error);
        };
        if watch.crash.is_none() {
            watch.notices.set_crash(Some(report.clone()));
            watch.crash = Some(report.clone());
            // With no crashed run, the report is the last process's, which has printed it.
            let print = watch.print;
            if self.crashed_run().is_some() {
                print(&self.explain(error, print).to_string());
            }
        }
        for id in self.program_ids() {
            self.undo_crash(id)?;
        }
        Ok(())
    }

    /// The handler that panicked had the state, so it is found again in the history.
    fn undo_crash(&mut self, id: ProgramId) -> Result<(), Error> {
        let run = &mut self.runs[id.0];
        let Some(history) = &run.history else { return Ok(()) };
        if run.crash.take().is_some_and(|crash| crash.event.is_some()) {
            let moment = history.past.last() - 1;
            run.rewind(moment, history.past.program_at(moment), self.now)?;
        }
        Ok(())
    }
}
