//! How programs stop, windows close, and a launch ends.

use super::run::{Connection, Phase};
use super::{Engine, Run, is_by};
use crate::error::Error;
use crate::event::ProgramId;
use crate::program::Remark;

/// How long the last messages of ended worlds may take to reach their servers.
const LAST_MAIL_SECONDS: f64 = 2.0;

impl Engine {
    /// Gives a window to each world that wants one.
    pub fn open_windows(&mut self) {
        for id in self.ids() {
            let run = &mut self.runs[id.0];
            run.has_window = run.world_settings().is_some_and(|settings| !settings.headless);
        }
    }

    /// The worlds whose windows are open.
    pub fn windows(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| run.has_window)
    }

    /// Takes a world's window away, and leaves the world running if it is.
    pub fn hide(&mut self, id: ProgramId) {
        self.runs[id.0].has_window = false;
        if !self.runs[id.0].is_running() {
            self.end(id);
        }
    }

    /// Takes a world's window away, and ends the world.
    pub fn end(&mut self, id: ProgramId) {
        self.runs[id.0].has_window = false;
        self.leave_phase(id, Phase::Ended { at: self.now });
    }

    /// If the program has just stopped, ends its connections and plans to close its window.
    pub(super) fn notice_stop(&mut self, id: ProgramId) {
        let run = &self.runs[id.0];
        if !run.is_running() || !run.is_stopped() {
            return;
        }
        let delay = run.world_settings().and_then(|settings| settings.close_after);
        let phase = match run.has_window {
            true => Phase::Stopped { closes_at: delay.map(|delay| self.now + delay) },
            false => Phase::Ended { at: self.now },
        };
        self.leave_phase(id, phase);
    }

    fn leave_phase(&mut self, id: ProgramId, next: Phase) {
        let was_running = self.runs[id.0].is_running();
        self.stop_clock(id);
        self.runs[id.0].phase = next;
        if was_running {
            self.disconnect(id);
        }
    }

    /// The window that next closes by itself, and when.
    pub fn next_closing(&self) -> Option<(f64, ProgramId)> {
        let closings = self.runs.iter().filter_map(|run| Some((run.closes_at()?, run.id)));
        closings.min_by(|one, other| one.0.total_cmp(&other.0))
    }

    /// If there were worlds and all have ended, when the time for their last mail is up.
    pub fn end_of_last_mail(&self) -> Option<f64> {
        let mut last = None;
        for world in self.runs().filter(|run| run.is_world()) {
            let Phase::Ended { at } = world.phase else { return None };
            last = Some(at.max(last.unwrap_or(at)));
        }
        last.map(|time| time + LAST_MAIL_SECONDS)
    }

    /// Whether nothing more can happen without a window.
    pub fn has_run_out(&self) -> bool {
        let is_connected =
            self.runs().any(|run| matches!(run.connection, Connection::Open | Connection::Trying));
        if let Some(time) = self.end_of_last_mail() {
            let has_mail = is_connected || self.agenda.has_messages();
            return !has_mail || is_by(time, self.now);
        }
        let is_serving = self.runs().any(|run| !run.is_world() && run.is_running());
        !is_connected && !is_serving && self.agenda.next_time().is_none()
    }

    /// Completes a program's recording and GIF at `time`, even if one of them fails.
    pub fn finish(&mut self, id: ProgramId, time: f64) -> Result<(), Error> {
        let run = &mut self.runs[id.0];
        let recorded = run.finish_recording(time);
        let note = run.finish_frames(time);
        let filmed =
            note.map(|note| note.into_iter().for_each(|it| self.say(id, Remark::Note(it))));
        recorded.and(filmed)
    }
}
