//! One running program, with its history and the sinks that watch it.

mod observer;
mod pictures;
mod recording;
mod saving;

use std::rc::Rc;
use std::sync::Arc;

use observer::InTurn;
pub use observer::{Observer, Turn};
use saving::Saving;
use universe_base::Generator;
use universe_sexp::api::Sexp;
use universe_sound::Sound;

use super::agenda::AgendaKey;
use super::mistakes::Mistakes;
use super::pace::{Pace, Work};
use super::report::Crash;
use crate::error::Error;
use crate::event::{Event, ProgramId};
use crate::history::{FrameSink, History};
use crate::program::{
    Effects, Failure, Machine, Program, Remark, ServerSettings, Settings, Size, State, Stopwatch,
    TouchButtons, WorldSettings, debug_text,
};
use crate::recording::{Header, RecordedLine};
use crate::saved::{SavedValues, Slot};

/// Gives handlers other chance than the first worlds, which are built from the same seed.
const HANDLERS_BRANCH: u64 = 0;
/// How much of a state the `state` clause prints.
const MOST_LOGGED_BYTES: usize = 16_000;
/// That of a world that crashes before its first picture.
const SIZE_AT_FIRST: Size = (600, 400);

/// What the host decides for all programs of a launch.
#[derive(Default)]
pub struct RunSettings {
    /// Whether servers keep their history even if they don't ask to.
    pub keep_history: bool,
    /// Whether states get checks as they come, by which a past that never was is found out.
    pub keep_evidence: bool,
    /// Whether the host's time is real, so that a program can be too slow for it.
    pub is_in_real_time: bool,
    /// Without it, all code seems to take no time.
    pub stopwatch: Option<Stopwatch>,
    pub observer: Option<Rc<dyn Observer>>,
}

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
    /// Another program of the launch runs alone.
    LeftOut,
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

/// Only the engine changes it. Others may look.
pub struct Run {
    pub(super) id: ProgramId,
    pub(super) name: Arc<str>,
    header: Header,
    pub(super) program: Program,
    size: Size,
    pub(super) history: Option<History>,
    /// Whether it has handled an event since its last `new_picture`.
    has_changed: bool,
    pub(super) crash: Option<Crash>,
    pub(super) survived: Option<Failure>,
    pub(super) phase: Phase,
    pub(super) connection: Connection,
    pub(super) has_window: bool,
    pub(super) draws_each_world: bool,
    keeps_evidence: bool,
    music: Option<Sound>,
    /// Those of its latest picture, if it has the clause.
    pub(crate) buttons: Option<TouchButtons>,
    saving: Saving,
    pace: Pace,
    mistakes: Mistakes,
    observer: Option<Rc<dyn Observer>>,
    keeps_history: bool,
    frames: Option<Box<dyn FrameSink>>,
    /// When the state came about, if `frames` has not had its picture yet.
    unsent_frame_time: Option<f64>,
}

impl Run {
    pub(super) fn new(
        id: ProgramId,
        mut machine: Box<dyn Machine>,
        header: Header,
        launch: &RunSettings,
    ) -> Run {
        machine.recall(&header.remembered);
        let name = match (machine.world_settings(), machine.server_settings()) {
            (Some(WorldSettings { name: Some(name), .. }), _)
            | (_, Some(ServerSettings { name: Some(name), .. })) => name,
            (Some(_), _) => "World",
            (None, _) => "Server",
        };
        let chance = Generator::new(header.seed.unwrap_or_default()).branch(HANDLERS_BRANCH);
        let chance = chance.branch(header.program.unwrap_or_default().0 as u64);
        Run {
            id,
            name: name.into(),
            header,
            observer: launch.observer.clone(),
            draws_each_world: false,
            keeps_evidence: launch.keep_evidence,
            pace: Pace::new(launch.stopwatch.unwrap_or(|| 0.0), launch.is_in_real_time),
            mistakes: Mistakes::of_clauses(machine.settings()),
            keeps_history: launch.keep_history || machine.settings().keep_history,
            program: Program::new(machine, chance),
            size: SIZE_AT_FIRST,
            history: None,
            has_changed: true,
            crash: None,
            survived: None,
            phase: Phase::Running { next_tick: None },
            connection: Connection::None,
            has_window: false,
            music: None,
            buttons: None,
            saving: Saving::default(),
            frames: None,
            unsent_frame_time: Some(0.0),
        }
    }

    pub fn id(&self) -> ProgramId {
        self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// That of a world's scene.
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn state(&self) -> &dyn State {
        self.program.machine.state()
    }

    pub fn settings(&self) -> &Settings {
        self.program.machine.settings()
    }

    pub(crate) fn world_settings(&self) -> Option<&WorldSettings> {
        self.program.machine.world_settings()
    }

    pub(crate) fn server_settings(&self) -> Option<&ServerSettings> {
        self.program.machine.server_settings()
    }

    pub fn is_world(&self) -> bool {
        self.world_settings().is_some()
    }

    pub(super) fn is_shared(&self) -> bool {
        self.world_settings().is_some_and(|settings| settings.is_shared)
    }

    pub fn has_window(&self) -> bool {
        self.has_window
    }

    pub fn has_inspector(&self) -> bool {
        self.world_settings().is_some_and(|settings| !settings.no_inspector)
    }

    pub fn handles(&self, event: &Event) -> bool {
        self.program.handles(event)
    }

    pub fn is_stopped(&self) -> bool {
        self.program.machine.is_stopped()
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running { .. })
    }

    /// When it stopped with no window, or its window closed.
    pub(crate) fn ended_at(&self) -> Option<f64> {
        if let Phase::Ended { at } = self.phase { Some(at) } else { None }
    }

    pub(super) fn closes_at(&self) -> Option<f64> {
        if let Phase::Stopped { closes_at } = self.phase { closes_at } else { None }
    }

    /// What ended it, if it crashed.
    pub fn failure(&self) -> Option<&Failure> {
        self.crash.as_ref().map(|crash| &crash.failure)
    }

    /// The first panic that cost a pairing server only one of its games.
    pub fn survived(&self) -> Option<&Failure> {
        self.survived.as_ref()
    }

    /// The latest value that it has given for `name`.
    pub fn saved(&self, name: &str) -> Option<&Sexp> {
        self.saving.latest(name)
    }

    pub(super) fn save_after_catching_up(&mut self, stored: &SavedValues) -> Vec<(Slot, Sexp)> {
        self.saving.after_catching_up(stored)
    }

    pub(crate) fn music(&self) -> Option<&Sound> {
        self.music.as_ref().filter(|_| self.is_running())
    }

    /// Asks a program whose state has changed for its music, and gives what it remembers anew.
    pub(super) fn follow_state(&mut self) -> Result<Vec<(Slot, Sexp)>, Error> {
        let mut changed = Vec::new();
        if !self.program.machine.has_music_or_memory() {
            return Ok(changed);
        }
        let _turn = self.begin_turn(None);
        let music = self.program.ask(|machine| {
            for (slot, value) in machine.to_remember()? {
                changed.extend(self.saving.follow(slot, value));
            }
            machine.music()
        });
        self.music = music.map_err(|it| self.fail(it, None))?.filter(|music| !music.is_empty());
        Ok(changed)
    }

    /// Checks the first state, and measures the first picture.
    pub(super) fn start(&mut self) -> Result<(), Error> {
        self.settings().refuse_repeated_clause()?;
        let turn = self.begin_turn(None);
        let started = self.program.start();
        if self.keeps_history {
            self.begin_history()?;
        }
        started.map_err(|failure| self.fail(failure, None))?;
        drop(turn);
        let _turn = self.begin_turn(None);
        self.measure()
    }

    /// Says whose handlers run while the result lives, in case one never returns.
    fn begin_turn(&self, event: Option<&Event>) -> Option<InTurn> {
        let events = self.history.as_ref().map(|history| &history.past.events);
        let turn = Turn { program: self.id, name: &self.name, event, events };
        Some(InTurn::begin(self.observer.clone()?, turn))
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
        let _turn = self.begin_turn(Some(event));
        let work = if *event == Event::Tick { Work::Tick } else { Work::OtherEvent };
        let (stepped, seconds) = self.pace.measure(work, || self.program.step(event, out));
        stepped.map_err(|failure| self.fail(failure, Some(event)))?;
        if let Some(history) = &mut self.history {
            history.after(&self.program)?;
            if self.keeps_evidence {
                history.past.truth.note(history.past.last(), &self.program, self.pace.stopwatch);
            }
            let kept = history.past.keep_if_due(&self.program, seconds);
            kept.map_err(|failure| self.fail(failure, None))?;
        }
        self.note_change(now);
        if !out.mail.is_empty() && self.world_settings().is_some_and(|it| it.host.is_none()) {
            self.mistakes.notice_stray_mail();
        }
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
        Error::Crash { report: crash.cause(&self.name) }
    }
}
