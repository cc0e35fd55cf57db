//! One running program, with its history and the sinks that watch it.

mod pictures;
mod recording;

use std::sync::{Arc, OnceLock};

use universe_base::Generator;
use universe_engine::error::Error;
use universe_engine::event::{Event, ProgramId};
use universe_engine::input::InputOptions;

use super::LaunchSettings;
use super::activity::{Active, Activity, WatchedRun};
use super::agenda::AgendaKey;
use super::mistakes::Mistakes;
use super::pace::{Pace, Work};
use super::report::Crash;
use crate::history::{FrameSink, History};
use crate::program::{
    DisplayMode, Effects, Failure, Machine, Program, Remark, ServerSettings, Settings, Size,
    Stopwatch, WorldSettings, debug_text,
};
use crate::recording::{Header, RecordedLine};

/// Gives handlers other chance than the first worlds, which are built from the same seed.
const HANDLERS_BRANCH: u64 = 0;
/// How much of a state the `state` clause prints.
const MOST_LOGGED_BYTES: usize = 16_000;

#[derive(Clone, Copy)]
pub(super) enum Phase {
    Running {
        next_tick: Option<AgendaKey>,
    },
    /// Its window still shows its last picture.
    Stopped {
        closes_at: Option<f64>,
    },
    Ended {
        at: f64,
    },
}

/// A world's connection to its server.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Connection {
    None,
    Open,
    Closed,
    /// It is closed, and the next try is on the agenda.
    BetweenTries,
    /// The host is making another try.
    Trying,
}

pub(crate) struct Run {
    pub id: ProgramId,
    pub name: String,
    pub header: Header,
    pub program: Program,
    /// The size of a world's scene, once it has started.
    pub size: Size,
    pub history: Option<History>,
    /// Whether it has handled an event since its last `new_picture`.
    has_changed: bool,
    pub crash: Option<Crash>,
    /// The first panic that cost a pairing server only one of its games.
    pub survived: Option<Failure>,
    pub(super) phase: Phase,
    pub(super) connection: Connection,
    pub(super) has_window: bool,
    /// Whether `to_draw` is called on every world, to see that it does not panic.
    pub draws_each_world: bool,
    pub(super) pace: Pace,
    mistakes: Mistakes,
    watched: Option<Arc<WatchedRun>>,
    keeps_history: bool,
    frames: Option<Box<dyn FrameSink>>,
    /// When the state came about, if `frames` has not had its picture yet.
    unsent_frame_time: Option<f64>,
}

impl Run {
    pub(super) fn new(
        id: ProgramId,
        machine: Box<dyn Machine>,
        header: Header,
        launch: &LaunchSettings,
    ) -> Run {
        let name = match (machine.world_settings(), machine.server_settings()) {
            (Some(WorldSettings { name: Some(name), .. }), _)
            | (_, Some(ServerSettings { name: Some(name), .. })) => name.clone(),
            (Some(_), _) => "World".to_owned(),
            (None, _) => "Server".to_owned(),
        };
        let chance = Generator::new(header.seed.unwrap_or_default()).branch(HANDLERS_BRANCH);
        let chance = chance.branch(header.program.unwrap_or_default().0 as u64);
        let watched = launch.watchdog.clone().map(|settings| {
            Arc::new(WatchedRun { name: name.clone(), settings, events: OnceLock::new() })
        });
        Run {
            id,
            name,
            header,
            watched,
            draws_each_world: false,
            pace: Pace::new(launch.stopwatch.unwrap_or(|| 0.0), launch.is_in_real_time),
            mistakes: Mistakes::of_clauses(machine.settings()),
            keeps_history: launch.keep_history || machine.settings().keep_history,
            program: Program::new(machine, chance),
            size: (1, 1),
            history: None,
            has_changed: true,
            crash: None,
            survived: None,
            phase: Phase::Running { next_tick: None },
            connection: Connection::None,
            has_window: false,
            frames: None,
            unsent_frame_time: Some(0.0),
        }
    }

    pub fn settings(&self) -> &Settings {
        self.program.machine.settings()
    }

    pub fn world_settings(&self) -> Option<&WorldSettings> {
        self.program.machine.world_settings()
    }

    pub fn is_world(&self) -> bool {
        self.world_settings().is_some()
    }

    pub fn stopwatch(&self) -> Stopwatch {
        self.pace.stopwatch
    }

    pub fn is_stopped(&self) -> bool {
        self.program.machine.is_stopped()
    }

    pub(super) fn display_mode(&self) -> DisplayMode {
        self.world_settings().map(|settings| settings.display_mode).unwrap_or_default()
    }

    pub(super) fn has_inspector(&self) -> bool {
        self.world_settings().is_some_and(|settings| !settings.no_inspector)
    }

    pub(super) fn input_options(&self) -> InputOptions {
        let has_right_click = self.program.handles(&Event::RightClick(0.0, 0.0));
        InputOptions { has_inspector: self.has_inspector(), has_right_click }
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running { .. })
    }

    pub(super) fn closes_at(&self) -> Option<f64> {
        if let Phase::Stopped { closes_at } = self.phase { closes_at } else { None }
    }

    /// What handlers that only look at the state make of it.
    pub(super) fn ask<T>(
        &mut self,
        question: impl FnOnce(&dyn Machine) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        let _active = self.begin(None);
        self.program.ask(question).map_err(|failure| self.fail(failure, None))
    }

    /// Checks the first state, and measures the first picture.
    pub(super) fn start(&mut self) -> Result<(), Error> {
        let _active = self.begin(None);
        let started = self.program.start();
        if self.keeps_history {
            self.begin_history()?;
        }
        started.map_err(|failure| self.fail(failure, None))?;
        self.measure()
    }

    /// Says whose handlers run while the result lives, in case one never returns.
    fn begin(&self, event: Option<&Event>) -> Option<Active> {
        #[cfg(target_family = "wasm")]
        crate::browser::begin_turn(self.id, &self.name, event);
        Some(Activity { run: self.watched.clone()?, event: event.map(Event::kind) }.begin())
    }

    /// Looks at a key that a test or a recording presses.
    pub(super) fn check_key(&mut self, event: &Event) {
        self.mistakes.check_key(event);
    }

    pub(super) fn next_warning(&mut self) -> Option<Remark> {
        self.mistakes.warnings.pop_front().map(Remark::Warning)
    }

    pub(super) fn step(&mut self, event: &Event, now: f64, out: &mut Effects) -> Result<(), Error> {
        if !self.program.handles(event) {
            return Ok(());
        }
        if self.unsent_frame_time.is_some_and(|time| time < now) {
            self.send_frame()?;
        }
        if let Some(history) = &mut self.history {
            history.before(event, now)?;
        }
        let _active = self.begin(Some(event));
        let work = if *event == Event::Tick { Work::Tick } else { Work::OtherEvent };
        let (stepped, seconds) = self.pace.measure(work, || self.program.step(event, out));
        stepped.map_err(|failure| self.fail(failure, Some(event)))?;
        if let Some(history) = &mut self.history {
            history.after(&self.program)?;
            let kept = history.past.keep_if_due(&self.program, seconds);
            kept.map_err(|failure| self.fail(failure, None))?;
        }
        self.note_change(now);
        if self.settings().log_states {
            let state = debug_text(self.program.machine.state(), MOST_LOGGED_BYTES);
            out.trace(format!("{} -> {state}", RecordedLine::Event(event.clone())));
        }
        match event {
            Event::DisplaySize(..) => self.measure()?,
            Event::Tick => {
                let period = self.settings().tick_period();
                self.mistakes.warnings.extend(self.pace.warning(period, self.has_window));
            }
            _ => {}
        }
        if self.draws_each_world {
            self.picture()?;
        }
        Ok(())
    }

    /// Ends the run, in the handling of `event`, or else in starting or drawing.
    fn fail(&mut self, failure: Failure, event: Option<&Event>) -> Error {
        let crash = self.crash.insert(Crash { failure, event: event.cloned() });
        Error::crash(crash.cause(&self.name))
    }
}
