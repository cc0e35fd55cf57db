//! What follows a crash. It ends the launch, but under `watch` it only halts the programs.

use super::{Session, State};
use crate::engine::Run;
use crate::error::Error;

impl State {
    /// The report of the crash that halts the programs.
    pub(super) fn crash(&self) -> Option<&str> {
        match self {
            State::Playing => None,
            State::Inspecting(inspection) => inspection.crash.as_deref(),
            State::Halted(report) => Some(report),
        }
    }
}

impl Session {
    /// The program whose crash has ended the launch, if one has.
    pub fn crashed_program(&self) -> Option<&Run> {
        self.engine.crashed_run()
    }

    /// Adds to the report of a crash the state before it. Any other error stays as it is.
    pub fn explain(&mut self, error: Error) -> Error {
        self.engine.explain(error, self.print)
    }

    pub(super) fn crash(&self) -> Option<&str> {
        self.state.crash()
    }

    /// Halts at `error`, if it is a crash under `watch` and there is a window to show it.
    pub(super) fn halt(&mut self, error: Error) -> Result<(), Error> {
        let report = match &error {
            Error::Crash { report } if self.journal.is_some() && self.has_windows() => {
                report.clone()
            }
            _ => return Err(error),
        };
        if self.crash().is_none() {
            // With no crashed program, the report is the last process's, which has printed it.
            if self.crashed_program().is_some() {
                (self.print)(&self.explain(error).to_string());
            }
            match &mut self.state {
                State::Inspecting(inspection) => inspection.set_crash(report),
                state => *state = State::Halted(report),
            }
            self.end_catching_up();
        }
        self.engine.undo_crashes()
    }

    /// As `halt`, and opens the inspector at the crash.
    pub(super) fn halt_and_inspect(&mut self, error: Error) -> Result<(), Error> {
        let crashed = self.crashed_program().filter(|run| run.has_window());
        let shown = crashed.or(self.engine.windows().next()).filter(|run| run.past().is_some());
        let (shown, was_halted) = (shown.map(Run::id), self.crash().is_some());
        self.halt(error)?;
        if let (State::Halted(_), Some(program), false) = (&self.state, shown, was_halted) {
            self.inspect(program, None);
        }
        Ok(())
    }
}
