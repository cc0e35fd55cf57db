//! A launch under `cargo universe watch`. It writes a journal, from which the next build of the
//! program catches up. A crash halts it, and does not end it.

mod catching_up;
mod crashes;
mod journal;
mod notices;
mod writing;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use journal::Journal;
use journal::{Entry, Pause};
use notices::Notices;
use universe_base::Generator;
use universe_engine::error::Error;

use super::network::MemoryNetwork;
use super::{Engine, Input, Run, WindowId};

pub(crate) struct WatchSettings {
    pub journal: Rc<RefCell<Journal>>,
    /// What the last process said, if it died in a way that no program can catch.
    pub last_words: Option<String>,
    /// Whether the host would let others join the launch's servers, whatever their clauses.
    pub is_open_to_others: bool,
    pub print: fn(&str),
}

pub(super) struct Watch {
    /// `None` for a launch that starts afresh with each build.
    carried: Option<Carried>,
    last_words: Option<String>,
    is_catching_up: bool,
    /// The report of the crash that halts all programs.
    crash: Option<String>,
    notices: Notices,
    print: fn(&str),
}

/// A launch's part of the journal.
struct Carried {
    journal: Rc<RefCell<Journal>>,
    /// The end of the last entry that was handled.
    place: usize,
    /// For each moment of the first program, that end.
    places_of_moments: Vec<usize>,
    /// The entry that ended the last process, at which this one must stop.
    fatal_place: Option<usize>,
    /// Whether `main` has got past this call of `run` before, and so does again at once.
    is_past: bool,
    pause: Option<Pause>,
}

impl Engine {
    /// Puts the launch under watch. It comes before `start`.
    pub fn watch(&mut self, settings: WatchSettings) -> Result<(), Error> {
        let WatchSettings { journal: shared, last_words, is_open_to_others, print } = settings;
        let (run, mut journal) = (self.header.run, shared.borrow_mut());
        let has_servers = !self.runs.iter().all(Run::is_world);
        let is_closed = self.network.is_some()
            || (self.keeps_to_itself() && !(has_servers && is_open_to_others));
        let mut carried = None;
        if is_closed && self.replay.is_none() && run <= journal.count_runs() {
            if run == journal.count_runs() {
                journal.begin_run(&self.header)?;
            }
            let entries = journal.start_of_entries(run)..journal.end_of_entries(run);
            let fatal_place =
                journal.last_tried().filter(|at| last_words.is_some() && entries.contains(at));
            let is_past = run + 1 < journal.count_runs() && fatal_place.is_none();
            self.headless |= is_past;
            self.network.get_or_insert_with(|| MemoryNetwork::new(Generator::new(0)));
            carried = Some(Carried {
                journal: shared.clone(),
                place: entries.start,
                places_of_moments: Vec::new(),
                fatal_place,
                is_past,
                pause: None,
            });
        } else {
            journal.cut_run(run)?;
        }
        let notices = Notices::default();
        let watch =
            Watch { carried, last_words, is_catching_up: false, crash: None, notices, print };
        self.watch = Some(Box::new(watch));
        Ok(())
    }

    /// Whether the host has to open the servers' ports and the worlds' connections.
    pub fn needs_connections(&self) -> bool {
        self.network.is_none()
    }

    /// Whether no program talks to any outside the launch, so that all can be played again.
    fn keeps_to_itself(&self) -> bool {
        let mut joined = Vec::new();
        for run in &self.runs {
            let Some(world) = run.world_settings().filter(|it| it.host.is_some()) else { continue };
            match self.server_of(run).filter(|_| world.registers_on_this_machine()) {
                Some(server) => joined.push(server.id),
                None => return false,
            }
        }
        self.runs.iter().all(|run| match run.program.machine.server_settings() {
            Some(it) => {
                joined.contains(&run.id) && !it.public && it.address.is_none() && it.page.is_none()
            }
            None => true,
        })
    }

    pub(super) fn is_catching_up(&self) -> bool {
        self.watch.as_ref().is_some_and(|watch| watch.is_catching_up)
    }

    /// Whether the past of a program may be changed. The journal has no place for that in a launch.
    pub(super) fn may_change_the_past(&self) -> bool {
        self.runs.len() == 1 || self.carried().is_none()
    }

    pub(super) fn handle_under_watch(&mut self, input: Input, now: f64) -> Result<(), Error> {
        let handled = match input {
            Input::Ready { .. } => self.begin_and_catch_up(input, now),
            Input::Closed(WindowId::Program(id)) if !self.is_paused() => {
                self.write_entry(&Entry::Closed(id)).and_then(|()| self.handle_input(input, now))
            }
            _ => self.handle_input(input, now),
        };
        handled.or_else(|error| self.hold_crash(error))?;
        self.write_pause()
    }

    fn carried(&self) -> Option<&Carried> {
        self.watch.as_ref()?.carried.as_ref()
    }

    fn carried_mut(&mut self) -> Option<&mut Carried> {
        self.watch.as_mut()?.carried.as_mut()
    }
}
