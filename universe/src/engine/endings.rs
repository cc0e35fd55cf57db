//! How programs stop, windows close, and a launch ends.

use universe_engine::error::Error;
use universe_engine::event::ProgramId;

use super::run::{Connection, Phase};
use super::{Engine, Output, WindowId, is_by};
use crate::program::Remark;

/// How long the last messages of ended worlds may take to reach their servers.
const LAST_MAIL_SECONDS: f64 = 2.0;

impl Engine {
    /// Whether the host should `finish`. A simulation never asks, so its servers outlive its worlds.
    pub fn is_over(&self) -> bool {
        if self.is_interrupted {
            return true;
        }
        if self.inspector.is_some() || self.windows().next().is_some() {
            return false;
        }
        if let Some(replay) = &self.replay {
            return replay.had_windows || replay.has_ended;
        }
        let is_connected = self
            .runs
            .iter()
            .any(|run| matches!(run.connection, Connection::Open | Connection::Trying));
        if let Some(time) = self.time_last_world_ended() {
            let has_mail = is_connected || self.agenda.has_messages();
            return !has_mail || is_by(time + LAST_MAIL_SECONDS, self.clock);
        }
        let is_serving = self.runs.iter().any(|run| !run.is_world() && run.is_running());
        !is_connected && !is_serving && self.agenda.next_time().is_none()
    }

    /// Completes every recording and GIF at the host's time `now`, even if one of them fails.
    pub fn finish(&mut self, now: f64) -> Result<(), Error> {
        if self.replay.is_none() && self.inspector.is_none() {
            self.now = self.now.max(now - self.paused_for);
        }
        self.audio.finish(&mut self.outputs);
        let mut outcome = self.held_crash();
        for run in &mut self.runs {
            let end = match run.phase {
                Phase::Ended { at } if self.replay.is_none() => at,
                _ => self.now,
            };
            outcome = outcome.and(run.finish_recording(end));
            match run.finish_frames(end) {
                Ok(Some(note)) => self.outputs.push_back(Output::Say(run.id, Remark::Note(note))),
                Ok(None) => {}
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }

    /// If the program has just stopped, ends its connections and plans to close its window.
    pub(super) fn notice_stop(&mut self, id: ProgramId) {
        let run = &self.runs[id.0];
        if !run.is_running() || !run.is_stopped() {
            return;
        }
        let delay = run.world_settings().and_then(|settings| settings.close_after);
        let phase = match run.has_window {
            true => Phase::Stopped { closes_at: delay.map(|delay| self.clock + delay) },
            false => Phase::Ended { at: self.now },
        };
        self.leave_phase(id, phase);
    }

    pub(super) fn window_closed(&mut self, id: ProgramId) {
        self.runs[id.0].has_window = false;
        // The other programs of a replay must get the same events as they did.
        if self.replay.is_none() || !self.runs[id.0].is_running() {
            self.leave_phase(id, Phase::Ended { at: self.now });
        }
    }

    fn leave_phase(&mut self, id: ProgramId, next: Phase) {
        if let Phase::Running { next_tick } = std::mem::replace(&mut self.runs[id.0].phase, next) {
            if let Some(tick) = next_tick {
                self.agenda.remove(tick);
            }
            self.disconnect(id);
        }
    }

    pub(super) fn close_windows_that_are_due(&mut self) {
        for id in self.program_ids() {
            if self.runs[id.0].closes_at().is_some_and(|time| is_by(time, self.clock)) {
                self.outputs.push_back(Output::CloseWindow(WindowId::Program(id)));
                self.window_closed(id);
            }
        }
    }

    /// When a window next closes by itself, or the time for the last mail is up.
    pub(super) fn next_ending(&self) -> Option<f64> {
        let last_mail = self.time_last_world_ended().map(|time| time + LAST_MAIL_SECONDS);
        let last_mail = last_mail.filter(|time| self.replay.is_none() && !is_by(*time, self.clock));
        self.runs.iter().filter_map(|run| run.closes_at()).chain(last_mail).reduce(f64::min)
    }

    /// `None` unless there were worlds, and all have ended.
    fn time_last_world_ended(&self) -> Option<f64> {
        let mut last = None;
        for world in self.runs.iter().filter(|run| run.is_world()) {
            let Phase::Ended { at } = world.phase else { return None };
            last = Some(at.max(last.unwrap_or(at)));
        }
        last
    }
}
