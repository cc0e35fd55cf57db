//! Plays a recording, line by line, and lets it run out into live play.

use universe_engine::error::Error;
use universe_engine::event::ProgramId;

use super::{Engine, Output, WindowId, is_by, tick_after};
use crate::history::hash_of;
use crate::program::Remark;
use crate::recording::{RecordedLine, Recording};

/// A state whose `Debug` text is longer than this has grown since it was recorded.
const MOST_COMPARED_BYTES: usize = 1 << 30;

pub(super) struct Replay {
    recording: Recording,
    pub had_windows: bool,
    pub has_ended: bool,
    has_differed: bool,
}

impl Replay {
    pub fn new(recording: Recording) -> Replay {
        Replay { recording, had_windows: false, has_ended: false, has_differed: false }
    }

    pub fn gives_display_size(&self) -> bool {
        self.recording.gives_display_size
    }
}

/// Which of `count` programs plays alone. With none, the recording is a script for them all.
pub(super) fn recorded_program(
    recording: &Recording,
    count: usize,
) -> Result<Option<ProgramId>, Error> {
    match recording.header.program {
        _ if count == 1 => Ok(Some(ProgramId(0))),
        Some(ProgramId(number)) if number >= count => {
            Err(recording
                .error(format!("it is of program {number}, but only {count} are launched")))
        }
        program => Ok(program),
    }
}

impl Engine {
    /// Whether a recording still has lines to play.
    pub fn is_replaying(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| !replay.has_ended)
    }

    /// About how many seconds the rest of the recording lasts.
    pub fn length_of_replay(&self) -> f64 {
        let period = self.runs[self.lines.focus.0].settings().tick_period();
        let mut time = 0.0;
        for line in self.replay.iter().flat_map(|replay| replay.recording.clone()) {
            match line {
                RecordedLine::Ticks(count @ 1..) => time = tick_after(time, count, period),
                RecordedLine::Wait(seconds) | RecordedLine::Seconds(seconds) => time += seconds,
                _ => {}
            }
        }
        time
    }

    /// Ends the replay at the host's time `now`. From here on clocks tick by themselves, and
    /// windows give input.
    pub fn go_live(&mut self, now: f64) {
        self.replay = None;
        self.clock = self.now;
        self.paused_for = now - self.now;
        self.set_titles("");
        if std::mem::take(&mut self.lines.is_alone) {
            self.plan_tick(self.lines.focus, self.now);
        }
    }

    pub(super) fn begin_replay(&mut self) {
        let had_windows = self.windows().next().is_some();
        let Some(replay) = &mut self.replay else { return };
        replay.had_windows = had_windows;
        if let Some(warning) = replay.recording.warning.take() {
            self.say(self.lines.focus, Remark::Warning(warning));
        }
        self.set_titles(" (replay)");
    }

    /// When the next event of the current line is due, or else the next line.
    pub(super) fn next_time_of_replay(&self) -> Option<f64> {
        let end = self.lines.end;
        let event = self.agenda.next_time().filter(|time| is_by(*time, end));
        self.is_replaying().then_some(event.unwrap_or(end))
    }

    pub(super) fn continue_replay(&mut self) -> Result<(), Error> {
        if let Some(due) = self.agenda.pop_by(self.lines.end) {
            return self.handle_due(due);
        }
        self.now = self.now.max(self.lines.end);
        let Some(replay) = &mut self.replay else { return Ok(()) };
        match replay.recording.next() {
            None => {
                replay.has_ended = true;
                self.set_titles(" (replay ended)");
                Ok(())
            }
            Some(RecordedLine::Check(hash)) => {
                self.check(&hash);
                Ok(())
            }
            Some(line) => self.play(line).map_err(|error| match (error, &self.replay) {
                (Error::Usage { problem, .. }, Some(replay)) => replay.recording.error(problem),
                (error, _) => error,
            }),
        }
    }

    fn check(&mut self, expected: &str) {
        let Some(replay) = &mut self.replay else { return };
        let hash = || hash_of(&self.runs[self.lines.focus.0].program, MOST_COMPARED_BYTES);
        if !replay.has_differed && hash().as_deref() != Some(expected) {
            replay.has_differed = true;
            let problem = "the replay differs from the recorded run by here: the program has \
                           changed, or it reads a clock, a file or the order of a HashMap";
            let warning = replay.recording.error(problem).to_string();
            self.say(self.lines.focus, Remark::Warning(warning));
        }
    }

    fn set_titles(&mut self, suffix: &str) {
        for run in self.runs.iter().filter(|run| run.has_window) {
            let title = format!("{}{suffix}", run.name);
            self.outputs.push_back(Output::SetTitle(WindowId::Program(run.id), title));
        }
    }
}
