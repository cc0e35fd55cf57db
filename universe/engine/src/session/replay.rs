//! Plays a recording, line by line, and lets it run out into live play.

use universe_base::plain_text::shorten;

use super::{Session, Source, WindowChange, WindowId};
use crate::engine::{is_by, tick_after};
use crate::error::Error;
use crate::event::ProgramId;
use crate::program::Remark;
use crate::recording::{RecordedLine, Recording};

const DIFFERS: &str = "the replay differs from the recorded run by here: the program has changed, \
                       or it reads a clock, a file or the order of a HashMap";

pub(super) struct Replay {
    recording: Recording,
    /// Whether one program runs alone, and gets no event but from lines, not even a tick.
    pub is_alone: bool,
    had_windows: bool,
    pub has_ended: bool,
    has_differed: bool,
}

impl Replay {
    pub fn new(recording: Recording, is_alone: bool) -> Replay {
        Replay { recording, is_alone, had_windows: false, has_ended: false, has_differed: false }
    }

    pub fn gives_display_size(&self) -> bool {
        self.recording.gives_display_size
    }

    /// Whether it is over, now that it has no window.
    pub fn is_over(&self) -> bool {
        self.had_windows || self.has_ended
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

impl Session {
    pub fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay(_))
    }

    /// Whether a recording still has lines to play.
    pub fn is_replaying(&self) -> bool {
        matches!(&self.source, Source::Replay(replay) if !replay.has_ended)
    }

    /// About how many seconds the rest of the recording lasts.
    pub fn length_of_replay(&self) -> f64 {
        let Source::Replay(replay) = &self.source else { return 0.0 };
        let period = self.engine.run(self.script.focus).settings().tick_period();
        let mut time = 0.0;
        for line in replay.recording.clone() {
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
        if matches!(&self.source, Source::Replay(replay) if replay.is_alone) {
            self.engine.start_clock(self.script.focus);
        }
        self.source = Source::Live;
        self.clock.resume(self.engine.now(), now);
        self.set_titles("");
    }

    /// A program that has only been renamed still begins with the recorded state.
    pub(super) fn refuse_recording_of_another(&self) -> Result<(), Error> {
        let Source::Replay(Replay { recording, .. }) = &self.source else { return Ok(()) };
        let (Some(recorded), Some(own)) = (&recording.header.of, &self.script.header.of) else {
            return Ok(());
        };
        let first_check = || self.engine.run(self.script.focus).check().map(RecordedLine::check);
        if recorded == own || first_check().is_some_and(|it| recording.clone().next() == Some(it)) {
            return Ok(());
        }
        let recorded = shorten(recorded, 60);
        Err(recording.error(format!(
            "it is a recording of {recorded:?}, but this program is {own:?}; \
             to play it all the same, delete its line (of …)"
        )))
    }

    /// A recording that would fail midway is refused at once, before it takes a game's place.
    pub(super) fn refuse_lines_that_do_not_fit(&self) -> Result<(), Error> {
        let Source::Replay(replay) = &self.source else { return Ok(()) };
        let (mut lines, mut focus) = (replay.recording.clone(), self.script.focus);
        while let Some(line) = lines.next() {
            self.check_line(&line, focus).map_err(|problem| lines.error(problem))?;
            if let RecordedLine::Focus(id) = line {
                focus = id;
            }
        }
        Ok(())
    }

    pub(super) fn begin_replay(&mut self) {
        let had_windows = self.has_windows();
        let Source::Replay(replay) = &mut self.source else { return };
        replay.had_windows = had_windows;
        if let Some(warning) = replay.recording.warning.take() {
            self.engine.say(self.script.focus, Remark::Warning(warning));
        }
        self.set_titles(" (replay)");
    }

    /// When the next event of the current line is due, or else the next line.
    pub(super) fn next_time_of_replay(&self, replay: &Replay) -> Option<f64> {
        let event = self.engine.next_time().filter(|time| is_by(*time, self.script.end));
        (!replay.has_ended).then_some(event.unwrap_or(self.script.end))
    }

    pub(super) fn continue_replay(&mut self) -> Result<(), Error> {
        if self.handle_due(self.script.end)? {
            return Ok(());
        }
        self.engine.move_on_to(self.script.end);
        let Source::Replay(replay) = &mut self.source else { return Ok(()) };
        let focus = self.script.focus;
        if replay.is_alone {
            self.engine.stop_clock(focus);
        }
        match replay.recording.next() {
            None => {
                replay.has_ended = true;
                self.set_titles(" (replay ended)");
                for id in self.window_ids() {
                    self.change_window(WindowId::Program(id), WindowChange::ReplayEnded);
                }
            }
            Some(RecordedLine::Check(_)) if replay.has_differed => {}
            Some(expected @ RecordedLine::Check(_)) => {
                if self.engine.run(focus).check().map(RecordedLine::check) != Some(expected) {
                    replay.has_differed = true;
                    let warning = replay.recording.error(DIFFERS).to_string();
                    self.engine.say(focus, Remark::Warning(warning));
                }
            }
            Some(line) => self.play(line).map_err(|error| match (error, &self.source) {
                (Error::Usage { problem }, Source::Replay(replay)) => {
                    replay.recording.error(problem)
                }
                (error, _) => error,
            })?,
        }
        Ok(())
    }
}
