//! The turns of a real run, for the desktop and the browser alike.

mod hosted;
mod platform;
mod start;

use std::collections::BTreeMap;

pub(crate) use platform::{Platform, WindowReport};
pub(crate) use start::{IS_HOSTED, Launch, next_header, read_saved};
use universe_engine::Run;
use universe_engine::error::Error;
use universe_engine::history::Sinks;
use universe_engine::input::InputState;
use universe_engine::log::Log;
use universe_engine::program::{Remark, Size};
use universe_engine::session::{Frame, Input, Output, Session, WindowChange, WindowId};

use crate::files::{FileNames, save_screenshot};

/// For how many seconds ticks, and for how many messages, may keep all else waiting.
const TURN_OF_CLOCK: f64 = 0.01;
const TURN_OF_NETWORK: f64 = 0.004;

pub(crate) struct Driver<P> {
    pub session: Session,
    pub platform: P,
    log: Log,
    /// Those of the open windows.
    inputs: BTreeMap<WindowId, InputState>,
    /// The platform's time at which the session's clock started.
    start: f64,
}

impl<P: Platform> Driver<P> {
    pub fn new(session: Session, platform: P) -> Driver<P> {
        Driver { session, platform, log: Log::new(P::print), inputs: BTreeMap::new(), start: 0.0 }
    }

    /// Starts the programs, and asks for their windows.
    pub fn start(&mut self) -> Result<(), Error> {
        self.session.start()?;
        self.carry_out()
    }

    /// The files come last, so that a run that cannot begin overwrites nothing.
    pub fn open_connections_and_files(&mut self, files: &[FileNames]) -> Result<(), Error> {
        for (id, line) in self.platform.open(self.session.endpoints())? {
            self.log.say(self.session.program(id).name(), &Remark::Note(line), 0.0);
        }
        for id in self.session.programs().map(Run::id).collect::<Vec<_>>() {
            let Sinks { recording, frames } = files[id.0].create()?;
            let is_world = self.session.program(id).is_world();
            let frames = if is_world { P::film(frames, self.session.is_replay()) } else { frames };
            self.session.attach(id, Sinks { recording, frames })?;
        }
        Ok(())
    }

    /// Starts the clock. A fullscreen world is told `display_size`.
    pub fn begin(&mut self, display_size: Option<Size>) -> Result<(), Error> {
        self.start = P::now();
        self.handle_at(Input::Ready { display_size }, 0.0)
    }

    /// The network, the windows and the clock each get a turn.
    pub fn take_turn(&mut self) -> Result<(), Error> {
        self.take_messages()?;
        self.take_input()?;
        self.keep_time()?;
        self.platform.flush();
        Ok(())
    }

    /// Has `paint` show the picture of each window that has changed.
    pub fn draw(
        &mut self,
        mut paint: impl FnMut(&mut P, Frame) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some(frame) = self.session.next_frame()? {
            self.carry_out()?;
            if let Some(input) = self.inputs.get_mut(&frame.window) {
                input.scene = frame.size;
                paint(&mut self.platform, frame)?;
            }
        }
        self.carry_out()
    }

    /// The platform's time at which something is due.
    pub fn next_deadline(&self) -> Option<f64> {
        self.session.next_deadline().map(|due| self.start + due)
    }

    /// Completes the files, whatever the `outcome` of the run, and the report of a crash.
    pub fn finish(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        let finished = self.session.finish(self.now());
        let outcome = outcome.and(finished).and(self.carry_out());
        self.platform.flush();
        outcome.map_err(|error| self.session.explain(error))
    }

    /// Closes the connections, once their mail has gone.
    pub fn into_session(self) -> Session {
        self.session
    }

    /// For one who has a clock of their own.
    pub fn handle_at(&mut self, input: Input, now: f64) -> Result<(), Error> {
        let handled = self.session.handle(input, now);
        handled.and(self.carry_out())
    }

    fn now(&self) -> f64 {
        P::now() - self.start
    }

    fn take_messages(&mut self) -> Result<(), Error> {
        let mut now = self.now();
        let end = now + TURN_OF_NETWORK;
        while now < end
            && !self.session.is_paused()
            && let Some((id, event)) = self.platform.next_network_event()
        {
            self.handle_at(Input::Network(id, event), now)?;
            now = self.now();
        }
        self.platform.flush();
        Ok(())
    }

    fn take_input(&mut self) -> Result<(), Error> {
        while let Some(report) = self.platform.next_report() {
            match report {
                WindowReport::Input(id, input) => {
                    let events = self.inputs.get_mut(&id).map(|state| state.events_of(input));
                    for event in events.unwrap_or_default() {
                        self.handle_at(Input::Window(id, event), self.now())?;
                    }
                }
                WindowReport::CloseRequested(id) if self.inputs.contains_key(&id) => {
                    self.change_window(id, WindowChange::Close);
                    self.handle_at(Input::Closed(id), self.now())?;
                }
                WindowReport::CloseRequested(_) => {}
                WindowReport::SaveRequested(id) => {
                    self.session.save_recording(id)?;
                    self.carry_out()?;
                }
                WindowReport::Quit => self.handle_at(Input::Interrupt, self.now())?,
            }
        }
        Ok(())
    }

    fn keep_time(&mut self) -> Result<(), Error> {
        let start = self.now();
        let mut now = start;
        while now < start + TURN_OF_CLOCK
            && !P::needs_rest()
            && self.session.next_deadline().is_some_and(|due| due <= start)
        {
            self.handle_at(Input::Time, now)?;
            now = self.now();
        }
        Ok(())
    }

    fn carry_out(&mut self) -> Result<(), Error> {
        while let Some(output) = self.session.next_output() {
            match output {
                Output::Window(id, change) => self.change_window(id, change),
                Output::Net(command) => self.platform.send(command),
                Output::Say(id, remark) => {
                    self.log.say(self.session.program(id).name(), &remark, self.session.now());
                }
                Output::Screenshot(picture, path) => save_screenshot(&picture, &path)?,
                Output::Sound(command) => self.platform.play(command),
                Output::Played(..) => {}
                Output::Save(slot, value) => P::save(slot, value),
                Output::SaveRecording(id) => {
                    let status = P::save_recording(self.session.program(id));
                    self.session.handle(Input::Saved(status), self.now())?;
                }
            }
        }
        Ok(())
    }

    fn change_window(&mut self, id: WindowId, change: WindowChange) {
        let is_new = match &change {
            WindowChange::Open(settings) => {
                self.inputs.insert(id, InputState::new(settings.input, settings.size));
                true
            }
            WindowChange::Title(_) | WindowChange::Buttons(_) | WindowChange::ReplayEnded => true,
            WindowChange::Close => self.inputs.remove(&id).is_some(),
        };
        if is_new {
            self.platform.change_window(id, change);
        }
    }
}
