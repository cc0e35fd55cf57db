//! The inspector's window, and the pause of all programs while it is open.

use universe_engine::error::Error;
use universe_engine::event::{Event, Key, ProgramId};
use universe_engine::input::InputOptions;

use super::run::Phase;
use super::{Engine, Frame, Input, Output, WindowId, WindowSettings};
use crate::inspector::{INSPECTOR_SIZE, Inspector, Request};
use crate::program::{DisplayMode, Remark};

pub(super) struct OpenInspector {
    inspector: Inspector,
    program: ProgramId,
    has_changed: bool,
    /// What has to wait until the programs go on.
    postponed: Vec<Input>,
}

impl OpenInspector {
    pub fn has_work(&self) -> bool {
        self.inspector.has_work()
    }

    pub fn set_status(&mut self, status: String) {
        self.inspector.set_status(status);
        self.has_changed = true;
    }

    pub fn next_frame(&mut self) -> Option<Frame> {
        let picture = std::mem::take(&mut self.has_changed).then(|| self.inspector.draw())?;
        Some(Frame { window: WindowId::Inspector, picture, size: INSPECTOR_SIZE })
    }
}

impl Engine {
    /// Whether the inspector is open. The network's events are kept until it closes, so a host
    /// that can leave them unread should.
    pub fn is_paused(&self) -> bool {
        self.inspector.is_some()
    }

    /// The program that the inspector shows, and the moment.
    pub(super) fn inspected(&self) -> Option<(ProgramId, u64)> {
        self.inspector.as_ref().map(|open| (open.program, open.inspector.moment()))
    }

    /// Opens the inspector at `moment`, or as near to it as there is one.
    pub(super) fn inspect_at(&mut self, id: ProgramId, moment: u64) {
        self.open_inspector(id);
        if let Some(open) = &mut self.inspector {
            open.inspector.go_to(moment);
        }
    }

    pub(super) fn open_inspector(&mut self, id: ProgramId) {
        let run = &self.runs[id.0];
        let Some(history) = &run.history else {
            let problem = "there is no inspector, because of `.keep_history(false)`";
            return self.say(id, Remark::Warning(problem.to_owned()));
        };
        let registers = run.world_settings().is_some_and(|settings| settings.host.is_some());
        let may_resume = !registers && self.replay.is_none() && self.may_change_the_past();
        let mut inspector =
            Inspector::new(history.past.clone(), run.size, may_resume, run.stopwatch());
        inspector.work();
        self.inspector = Some(OpenInspector {
            inspector,
            program: id,
            has_changed: true,
            postponed: Vec::new(),
        });
        let settings = WindowSettings {
            title: format!("{}: inspector", run.name),
            size: INSPECTOR_SIZE,
            mode: DisplayMode::Normal,
            input: InputOptions { has_inspector: true, has_right_click: false },
        };
        self.outputs.push_back(Output::OpenWindow(WindowId::Inspector, settings));
    }

    /// The keys of the paused windows work the inspector too.
    pub(super) fn handle_while_inspecting(&mut self, input: Input, now: f64) -> Result<(), Error> {
        let Some(open) = &mut self.inspector else { return Ok(()) };
        let mut request = None;
        match input {
            Input::Time => {
                open.has_changed |= open.has_work() && open.inspector.work();
                return Ok(());
            }
            Input::Window(WindowId::Program(_), Event::Mouse(..) | Event::RightClick(..)) => {
                return Ok(());
            }
            Input::Window(_, Event::Key(Key::F(12))) | Input::Closed(WindowId::Inspector) => {
                request = Some(Request::Close);
            }
            Input::Closed(_) => {
                open.postponed.push(input);
                request = Some(Request::Close);
            }
            Input::Window(_, event) => request = open.inspector.handle(&event),
            Input::Saved(status) => open.inspector.set_status(status),
            Input::Interrupt => self.is_interrupted = true,
            Input::Ready { .. } | Input::Network(..) | Input::Line(_) => open.postponed.push(input),
        }
        open.has_changed = true;
        match request {
            Some(Request::Save) => self.outputs.push_back(Output::SaveRecording(open.program)),
            Some(Request::Close) => self.close_inspector(None, now)?,
            Some(Request::Resume(moment)) => self.close_inspector(Some(moment), now)?,
            None => {}
        }
        Ok(())
    }

    fn close_inspector(&mut self, resume_at: Option<u64>, now: f64) -> Result<(), Error> {
        let Some(OpenInspector { mut inspector, program, postponed, .. }) = self.inspector.take()
        else {
            return Ok(());
        };
        self.outputs.push_back(Output::CloseWindow(WindowId::Inspector));
        self.paused_for = now - self.clock;
        if let Some(moment) = resume_at {
            self.runs[program.0].rewind(moment, inspector.program_at(moment), self.now)?;
            self.rewind_journal(moment)?;
            self.go_on(program, moment)?;
        }
        if self.replay.is_none() {
            self.release_what_is_held()?;
        }
        postponed.into_iter().try_for_each(|input| self.handle(input, now))
    }

    fn go_on(&mut self, id: ProgramId, moment: u64) -> Result<(), Error> {
        let run = &mut self.runs[id.0];
        if !run.is_running() {
            run.phase = Phase::Running { next_tick: None };
        }
        self.plan_tick(id, self.now);
        self.follow_state(id)?;
        if moment == 0 { self.tell_size(id) } else { Ok(()) }
    }

    /// Whatever a program thinks is held was let go of while it was paused.
    fn release_what_is_held(&mut self) -> Result<(), Error> {
        for id in self.program_ids() {
            let Some(history) = &self.runs[id.0].history else { continue };
            let releases = history.past.events().missing_releases();
            for release in releases {
                self.step(id, &release)?;
            }
        }
        Ok(())
    }
}
