//! One run in a page. In each step the page's messages and the clock take turns, and then it draws.

use std::collections::BTreeMap;

use universe_engine::error::Error;

use super::connections::Connections;
use super::messages::{FromPage, ToPage};
use super::speaker::Speaker;
use super::window::Window;
use super::{imports, print_line, progress, saved_data};
use crate::engine::{Engine, Input, Log, Output, WindowId};
use crate::history::{FileNames, save_screenshot};
use crate::program::Size;

/// For how many seconds messages, and for how many ticks, may keep all else waiting.
const TURN: f64 = 0.01;

pub(super) struct Host {
    engine: Engine,
    log: Log,
    windows: BTreeMap<WindowId, Window>,
    connections: Connections,
    speaker: Speaker,
    /// Whether the page has shown the last frame.
    may_draw: bool,
    /// The worker's time at which the engine's clock started.
    start: f64,
}

impl Host {
    /// Opens the windows, the sockets if it has any, and the `files` that its programs write.
    pub fn start(engine: Engine, files: &[FileNames], has_sockets: bool) -> Result<Host, Error> {
        let mut host = Host {
            engine,
            log: Log::new(print_line),
            windows: BTreeMap::new(),
            connections: Connections::default(),
            speaker: Speaker::default(),
            may_draw: true,
            start: 0.0,
        };
        host.engine.start()?;
        host.carry_out()?;
        if has_sockets {
            host.connections = Connections::open(host.engine.runs());
        }
        for id in host.engine.program_ids() {
            host.engine.attach(id, files[id.0].create()?)?;
        }
        host.start = imports::now();
        host.handle(Input::Ready { display_size: display_size() })?;
        Ok(host)
    }

    pub fn step(&mut self) -> Result<(), Error> {
        progress::begin_step();
        self.take_messages()?;
        self.keep_time()?;
        self.draw()
    }

    pub fn is_over(&self) -> bool {
        self.engine.is_over()
    }

    /// The worker's time at which something is due.
    pub fn next_deadline(&self) -> f64 {
        self.engine.next_deadline().map_or(f64::INFINITY, |due| self.start + due)
    }

    /// Completes the files, and gives the engine, which then keeps only the last states.
    pub fn finish(mut self, outcome: Result<(), Error>) -> Result<Engine, Error> {
        let finished = self.engine.finish(self.now());
        let outcome = outcome.and(finished).and(self.carry_out());
        outcome.map_err(|error| self.engine.explain(error, print_line))?;
        for id in self.engine.program_ids() {
            self.engine.run_mut(id).history = None;
        }
        Ok(self.engine)
    }

    fn now(&self) -> f64 {
        imports::now() - self.start
    }

    fn handle(&mut self, input: Input) -> Result<(), Error> {
        let handled = self.engine.handle(input, self.now());
        handled.and(self.carry_out())
    }

    fn carry_out(&mut self) -> Result<(), Error> {
        while let Some(output) = self.engine.next_output() {
            match output {
                Output::OpenWindow(id, settings) => {
                    self.windows.insert(id, Window::open(id, &settings, self.engine.runs()));
                }
                Output::SetTitle(id, title) => ToPage::Title(id, &title).post(),
                Output::CloseWindow(id) => self.close_window(id),
                Output::Send { from, bytes, .. } => self.connections.send(from, bytes),
                Output::Connect(id) => self.connections.connect(&self.engine.runs()[id.0]),
                // A server in a page has its worlds in memory.
                Output::Drop { .. } => {}
                Output::Disconnect(id) => {
                    if let Some(event) = self.connections.close(id) {
                        self.engine.handle(Input::Network(id, event), self.now())?;
                    }
                }
                Output::Say(id, remark) => {
                    self.log.say(&self.engine.runs()[id.0].name, &remark, self.engine.now());
                }
                Output::Screenshot(picture, path) => save_screenshot(&picture, &path)?,
                Output::Sound(command) => self.speaker.handle(command),
                Output::Played(..) => {}
                Output::Save(slot, value) => saved_data::save(&slot, value),
                Output::SaveRecording(id) => {
                    ToPage::SaveRecordings(id).post();
                    let status = "Saved among your browser's downloads".to_owned();
                    self.engine.handle(Input::Saved(status), self.now())?;
                }
            }
        }
        Ok(())
    }

    fn close_window(&mut self, id: WindowId) {
        if self.windows.remove(&id).is_some() {
            ToPage::Close(id).post();
        }
    }

    fn take_messages(&mut self) -> Result<(), Error> {
        let end = self.now() + TURN;
        while let Some(message) = FromPage::next() {
            for input in self.inputs_of(message) {
                self.handle(input)?;
            }
            if self.now() >= end {
                break;
            }
        }
        Ok(())
    }

    fn inputs_of(&mut self, message: FromPage) -> Vec<Input> {
        let mut inputs = Vec::new();
        match message {
            FromPage::Draw => self.may_draw = true,
            FromPage::Window(id, message) => {
                if let Some(window) = self.windows.get_mut(&id) {
                    let events = window.events_of(message);
                    inputs.extend(events.into_iter().map(|event| Input::Window(id, event)));
                }
            }
            FromPage::Close(id) => {
                inputs.extend(self.windows.contains_key(&id).then_some(Input::Closed(id)));
                self.close_window(id);
            }
            FromPage::Socket(id, message) => {
                let events = self.connections.events_of(id, message);
                inputs.extend(events.into_iter().map(|event| Input::Network(id, event)));
            }
        }
        inputs
    }

    fn keep_time(&mut self) -> Result<(), Error> {
        let now = self.now();
        while self.engine.next_deadline().is_some_and(|due| due <= now) && self.now() < now + TURN {
            self.handle(Input::Time)?;
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Error> {
        if !self.may_draw {
            return Ok(());
        }
        while let Some(frame) = self.engine.next_frame()? {
            if let Some(window) = self.windows.get_mut(&frame.window) {
                window.set_picture(frame.picture, frame.size);
            }
        }
        let mut has_drawn = false;
        for window in self.windows.values_mut() {
            has_drawn |= window.draw();
        }
        if has_drawn {
            self.may_draw = false;
            ToPage::Drawn.post();
        }
        Ok(())
    }
}

/// The room that the page has for a fullscreen world.
fn display_size() -> Option<Size> {
    let length = |name| imports::look_up_text("display", name)?.parse().ok();
    Some((length("width")?, length("height")?))
}
