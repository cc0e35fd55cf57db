//! The inspector's window, and the pause of all programs while it is open.

use std::mem;

use super::{Frame, Input, Session, Source, State, WindowChange, WindowId, WindowSettings};
use crate::error::Error;
use crate::event::{Event, Key, ProgramId};
use crate::input::InputOptions;
use crate::inspector::{INSPECTOR_SIZE, Inspector, Request};
use crate::program::{DisplayMode, Remark};

/// In seconds.
const LONGEST_STALL: f64 = 0.5;

pub(super) struct Inspection {
    inspector: Inspector,
    program: ProgramId,
    has_changed: bool,
    /// While the past plays, the host's time of its next step.
    next_step: Option<f64>,
    /// The report of the crash that halts the programs, unless they go back from it.
    pub crash: Option<String>,
}

impl Inspection {
    pub fn next_deadline(&self) -> Option<f64> {
        if self.inspector.has_work() { Some(0.0) } else { self.next_step }
    }

    pub fn set_crash(&mut self, report: String) {
        self.inspector.set_crash(&report);
        self.crash = Some(report);
    }

    /// Takes the steps of the past that are due at `now`, if it plays.
    fn play(&mut self, now: f64, tick_period: f64) {
        // After a stall it goes on from where it was, rather than jump.
        let mut due = self.next_step.map(|due| due.max(now - LONGEST_STALL));
        while let Some(seconds) = self.inspector.time_to_next(tick_period) {
            self.next_step = Some(due.unwrap_or(now + seconds));
            let Some(time) = self.next_step.filter(|time| *time <= now) else { return };
            self.inspector.play_on();
            due = self.inspector.time_to_next(tick_period).map(|seconds| time + seconds);
        }
        self.next_step = None;
    }

    pub fn next_frame(&mut self) -> Option<Frame> {
        let picture = mem::take(&mut self.has_changed).then(|| self.inspector.draw())?;
        Some(Frame { window: WindowId::Inspector, picture, size: self.inspector.size() })
    }
}

impl Session {
    /// The program that the inspector shows, and the moment.
    pub fn inspected(&self) -> Option<(ProgramId, u64)> {
        let State::Inspecting(inspection) = &self.state else { return None };
        Some((inspection.program, inspection.inspector.moment()))
    }

    /// Opens the inspector as near to `moment` as there is one, or else at the last.
    pub(super) fn inspect(&mut self, program: ProgramId, moment: Option<u64>) {
        let run = self.engine.run(program);
        let may_resume = match self.source {
            _ if run.world_settings().is_some_and(|settings| settings.host.is_some()) => false,
            Source::Live => true,
            // The journal has no place for changing the past of one program among several.
            Source::Journaled(_) => self.engine.all_runs().len() == 1,
            Source::Replay(_) | Source::CatchUp(..) => false,
        };
        let Some(mut inspector) = run.inspector(may_resume) else {
            let problem = "there is no inspector, because of `.keep_history(false)`";
            return self.engine.say(program, Remark::Warning(problem.to_owned()));
        };
        self.crash().into_iter().for_each(|report| inspector.set_crash(report));
        inspector.work();
        moment.into_iter().for_each(|moment| inspector.go_to(moment));
        let settings = WindowSettings {
            title: format!("{}: inspector", run.name()),
            size: INSPECTOR_SIZE,
            mode: DisplayMode::Normal,
            input: InputOptions { has_inspector: true, ..InputOptions::default() },
            touch_keys: Vec::new(),
        };
        self.change_window(WindowId::Inspector, WindowChange::Open(settings));
        let crash = self.crash().map(str::to_owned);
        let inspection =
            Inspection { inspector, program, has_changed: true, next_step: None, crash };
        self.state = State::Inspecting(Box::new(inspection));
    }

    /// The keys of the paused windows work the inspector too.
    pub(super) fn take_while_inspecting(&mut self, input: Input, now: f64) -> Result<(), Error> {
        let State::Inspecting(open) = &mut self.state else { return Ok(()) };
        let mut request = None;
        match input {
            Input::Time => open.has_changed |= open.inspector.has_work() && open.inspector.work(),
            Input::Window(WindowId::Program(_), Event::Mouse(..) | Event::RightClick(..)) => {}
            Input::Window(_, Event::Key(Key::F(12))) | Input::Closed(WindowId::Inspector) => {
                request = Some(Request::Close);
            }
            Input::Closed(_) => {
                self.close_inspector(None, now)?;
                return self.take(input, now);
            }
            Input::Window(_, event) => {
                open.has_changed = true;
                request = open.inspector.handle(&event);
            }
            Input::Saved(status) => {
                open.inspector.set_status(status);
                open.has_changed = true;
            }
            _ => self.postponed.push_back(input),
        }
        open.play(now, self.engine.run(open.program).settings().tick_period());
        match request {
            Some(Request::Save) => {
                let program = open.program;
                self.save_recording(program)?;
            }
            Some(Request::Print(line)) => (self.print)(&line),
            Some(Request::Close) => self.close_inspector(None, now)?,
            Some(Request::Resume(moment)) => self.close_inspector(Some(moment), now)?,
            None => {}
        }
        Ok(())
    }

    fn close_inspector(&mut self, resume_at: Option<u64>, now: f64) -> Result<(), Error> {
        let State::Inspecting(open) = mem::replace(&mut self.state, State::Playing) else {
            return Ok(());
        };
        let Inspection { mut inspector, program, crash, .. } = *open;
        self.change_window(WindowId::Inspector, WindowChange::Close);
        self.clock.resume(self.clock.time, now);
        match (resume_at, crash) {
            (Some(moment), _) => {
                self.rewind_journal(moment)?;
                self.engine.go_back(program, moment, inspector.program_at(moment))?;
                if moment == 0 {
                    let (width, height) = self.room_of(program);
                    self.engine.step(program, &Event::DisplaySize(width as f64, height as f64))?;
                }
            }
            (None, Some(report)) => {
                self.state = State::Halted(report);
                return Ok(());
            }
            (None, None) if self.is_replay() => return Ok(()),
            (None, None) => {}
        }
        self.release_what_is_held()
    }

    /// Whatever a program thinks is held was let go of while it was paused.
    fn release_what_is_held(&mut self) -> Result<(), Error> {
        for id in self.engine.ids() {
            let past = self.engine.run(id).past();
            for release in past.map(|past| past.events().missing_releases()).unwrap_or_default() {
                self.step(id, &release)?;
            }
        }
        Ok(())
    }
}
