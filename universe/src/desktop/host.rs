//! The loop of a real run: windows, the clock and the network take turns, and then it draws.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use universe_engine::error::Error;

use super::connections::Connections;
use super::frame_timer::FrameTimer;
use super::interrupt::Interrupt;
use super::wait::Wait;
use super::watching::Watcher;
use super::window::{self, Reports, System};
use super::windows::Windows;
use super::{print_line, saved_data, saving, speaker};
use crate::engine::{Engine, Input, Log, Output};
use crate::history::{FileNames, save_screenshot};
use crate::program::{Size, debug_text};

/// How long ticks, and how long messages, may keep all else waiting.
const TURN_OF_CLOCK: Duration = Duration::from_millis(10);
const TURN_OF_NETWORK: Duration = Duration::from_millis(4);
/// How much of its last state a replay prints.
const MOST_PRINTED_BYTES: usize = 64 << 20;
const PROGRESS_SPACING: Duration = Duration::from_secs(1);

struct Host<'a> {
    engine: &'a mut Engine,
    files: &'a [FileNames],
    log: Log,
    windows: Windows,
    connections: Connections,
    interrupt: Interrupt,
    watcher: Option<Watcher>,
    start: Instant,
}

/// Runs `engine` to its end. Its programs write `files`.
pub(super) fn run(engine: &mut Engine, files: &[FileNames]) -> Result<(), Error> {
    let watcher = Watcher::start(engine)?;
    engine.start()?;
    let mut windows = Windows::default();
    windows.bounds.extend(watcher.iter().flat_map(|watcher| watcher.earlier_bounds(engine)));
    let mut host = Host {
        engine,
        files,
        log: Log::new(print_line),
        windows,
        connections: Connections::default(),
        interrupt: Interrupt::watch(),
        watcher,
        start: Instant::now(),
    };
    host.carry_out()?;
    if host.engine.windows().next().is_some() {
        return host.run_with_windows();
    }
    host.open_connections_and_files()?;
    let outcome = match host.engine.is_replaying() {
        true => host.replay_at_full_speed(),
        false => host.run_without_windows(),
    };
    host.finish(outcome)
}

impl Host<'_> {
    fn now(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// The files come last, so that a run that cannot begin overwrites nothing.
    fn open_connections_and_files(&mut self) -> Result<(), Error> {
        if self.engine.needs_connections() {
            self.connections = Connections::open(self.engine, &mut self.log)?;
        }
        for id in self.engine.program_ids() {
            let mut sinks = self.files[id.0].create()?;
            if !self.engine.is_replaying() {
                sinks.frames = sinks.frames.map(crate::history::on_own_thread);
            } else if std::env::var_os("UNIVERSE_TIME_FRAMES").is_some()
                && self.engine.runs()[id.0].is_world()
            {
                sinks.frames.get_or_insert_with(|| Box::new(FrameTimer::default()));
            }
            self.engine.attach(id, sinks)?;
        }
        self.start = Instant::now();
        Ok(())
    }

    fn handle(&mut self, input: Input, now: f64) -> Result<(), Error> {
        let handled = self.engine.handle(input, now);
        handled.and(self.carry_out())
    }

    fn carry_out(&mut self) -> Result<(), Error> {
        while let Some(output) = self.engine.next_output() {
            match output {
                Output::OpenWindow(id, settings) => self.windows.open(id, settings),
                Output::SetTitle(id, title) => self.windows.set_title(id, title),
                Output::CloseWindow(id) => self.windows.close(id),
                Output::Send { from, to, bytes } => self.connections.send(from, to, bytes),
                Output::Connect(id) => self.connections.try_again(id),
                Output::Drop { server, world } => self.connections.close(server, world),
                Output::Disconnect(id) => self.connections.close_all(id),
                Output::Say(id, remark) => {
                    self.log.say(&self.engine.runs()[id.0].name, &remark, self.engine.now());
                }
                Output::Screenshot(picture, path) => save_screenshot(&picture, &path)?,
                Output::Sound(command) => speaker::send(command),
                Output::Played(..) => {}
                Output::Save(slot, value) => saved_data::save(slot, value),
                Output::SaveRecording(id) => {
                    let status = saving::save_for_inspector(&self.engine.runs()[id.0]);
                    self.engine.handle(Input::Saved(status), self.now())?;
                }
            }
        }
        Ok(())
    }

    fn run_without_windows(&mut self) -> Result<(), Error> {
        self.handle(Input::Ready { display_size: None }, 0.0)?;
        loop {
            self.take_turn(Reports::new())?;
            if self.engine.is_over() {
                return Ok(());
            }
            self.connections.sleep(self.next_wait())?;
        }
    }

    /// The window library has the loop, and calls back for each turn.
    fn run_with_windows(&mut self) -> Result<(), Error> {
        let (mut outcome, mut has_begun) = (Ok(()), false);
        window::run(|system, reports| {
            let mut turn = Ok(());
            if !std::mem::replace(&mut has_begun, true) {
                let windows = self.windows.apply_changes(system);
                outcome = windows.and_then(|()| self.open_connections_and_files());
                outcome.as_ref().ok()?;
                turn = self.handle(Input::Ready { display_size: Some(display_size(system)) }, 0.0);
            }
            let turn = turn.and_then(|()| self.take_turn(reports));
            let turn = turn.and_then(|()| self.windows.show(self.engine, system));
            if turn.is_ok() && !self.engine.is_over() {
                return Some(self.next_wait());
            }
            // A Mac may end the process as soon as the loop is over.
            outcome = self.finish(turn);
            None
        })?;
        outcome
    }

    /// Completes the files, whatever the `outcome` of the run.
    fn finish(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        let finished = self.engine.finish(self.now());
        let outcome = outcome.and(finished).and(self.carry_out());
        self.watcher.iter().for_each(|watcher| watcher.finish(&outcome));
        outcome
    }

    fn take_turn(&mut self, reports: Reports) -> Result<(), Error> {
        self.take_messages()?;
        self.take_input(reports)?;
        self.keep_time()?;
        self.connections.flush();
        Ok(())
    }

    fn take_input(&mut self, reports: Reports) -> Result<(), Error> {
        for input in self.windows.translate(reports) {
            self.watcher.iter_mut().for_each(|watcher| watcher.notice(&input));
            self.handle(input, self.now())?;
        }
        if let Some(watcher) = &mut self.watcher {
            watcher.poll(self.engine, &self.windows.bounds);
        }
        if self.interrupt.has_come() {
            self.handle(Input::Interrupt, self.now())?;
        }
        Ok(())
    }

    fn keep_time(&mut self) -> Result<(), Error> {
        let (turn, now) = (Instant::now(), self.now());
        while self.engine.next_deadline().is_some_and(|due| due <= now)
            && turn.elapsed() < TURN_OF_CLOCK
        {
            self.handle(Input::Time, self.now())?;
        }
        Ok(())
    }

    fn take_messages(&mut self) -> Result<(), Error> {
        let end = self.now() + TURN_OF_NETWORK.as_secs_f64();
        while !self.engine.is_paused()
            && let Some((id, event)) = self.connections.next_event()
        {
            let now = self.now();
            self.handle(Input::Network(id, event), now)?;
            if self.now() >= end {
                break;
            }
        }
        self.connections.flush();
        Ok(())
    }

    /// It lasts until something is due, or the network or Ctrl-C has something to say.
    fn next_wait(&self) -> Wait {
        let mut wait = Wait { interrupt: Some(self.interrupt.receiver.clone()), ..Wait::default() };
        if let Some(due) = self.engine.next_deadline() {
            let seconds = (due - self.now()).clamp(0.0, 1e6);
            wait.end_by(Instant::now() + Duration::from_secs_f64(seconds));
        }
        self.windows.shorten(&mut wait);
        self.watcher.iter().for_each(|watcher| watcher.shorten(&mut wait));
        if !self.engine.is_paused() {
            self.connections.shorten(&mut wait);
        }
        wait
    }

    /// Plays a recording with no window, and prints the last states.
    fn replay_at_full_speed(&mut self) -> Result<(), Error> {
        let shows_progress = self.files.iter().any(|names| names.gif.is_some());
        let length = shows_progress.then(|| self.engine.length_of_replay());
        let mut last_report = Instant::now();
        for id in self.engine.program_ids() {
            self.engine.run_mut(id).draws_each_world = true;
        }
        self.handle(Input::Ready { display_size: None }, 0.0)?;
        while let Some(due) = self.engine.next_deadline().filter(|_| !self.interrupt.has_come()) {
            self.handle(Input::Time, due)?;
            if let Some(length) = length.filter(|_| last_report.elapsed() > PROGRESS_SPACING) {
                print_line(&format!("writing the GIF: {due:.0} of {length:.0} s"));
                last_report = Instant::now();
            }
        }
        for id in self.engine.program_ids() {
            let state = self.engine.runs()[id.0].program.machine.state();
            let _ = writeln!(io::stdout(), "{}", debug_text(state, MOST_PRINTED_BYTES));
        }
        Ok(())
    }
}

fn display_size(system: &dyn System) -> Size {
    let size = system.screen().size;
    (size.x.round() as usize, size.y.round() as usize)
}
