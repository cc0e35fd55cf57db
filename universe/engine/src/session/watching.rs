//! A launch under `cargo universe watch` writes a journal, from which the next build catches up.

use std::cell::RefCell;
use std::rc::Rc;

use universe_base::Generator;

use super::catching_up::CatchUp;
use super::journal::{Entry, Journal, Pause};
use super::{Session, Source};
use crate::engine::Engine;
use crate::error::Error;

pub struct WatchSettings {
    pub journal: Rc<RefCell<Journal>>,
    /// Whether the host would let others join the launch's servers, whatever their clauses.
    pub is_open_to_others: bool,
}

/// Where a launch is in the journal.
pub(super) struct Bookmark {
    pub journal: Rc<RefCell<Journal>>,
    /// The end of the last entry that was handled.
    pub place: usize,
    /// For each moment of the first program, that end.
    places_of_moments: Vec<usize>,
    /// Where the journal last had the inspector.
    pub pause: Option<Pause>,
}

impl Bookmark {
    /// Comes before each entry.
    pub fn note_moment(&mut self, engine: &Engine) {
        if let Some(past) = engine.runs().next().and_then(|run| run.past()) {
            self.places_of_moments.resize(past.last() as usize + 1, self.place);
        }
    }
}

impl Session {
    /// A launch that talks to others cannot be played again, so it starts afresh with each build.
    pub(super) fn watch(&mut self, settings: WatchSettings) -> Result<(), Error> {
        let (run, mut journal) = (self.script.header.run, settings.journal.borrow_mut());
        journal.open()?;
        self.speaker.is_muted = journal.muted_run() == Some(run);
        self.journal = Some(settings.journal.clone());
        let keeps_to_itself = self.keeps_to_itself(settings.is_open_to_others);
        if !keeps_to_itself || self.is_replay() || run > journal.count_runs() {
            return journal.cut_run(run);
        }
        if run == journal.count_runs() {
            journal.begin_run(&self.script.header)?;
        }
        self.engine.connect_in_memory(Generator::new(0));
        let bookmark = Bookmark {
            journal: settings.journal.clone(),
            place: journal.start_of_entries(run),
            places_of_moments: Vec::new(),
            pause: None,
        };
        self.source = Source::CatchUp(bookmark, CatchUp::new(&journal, run));
        Ok(())
    }

    fn keeps_to_itself(&self, is_open_to_others: bool) -> bool {
        let endpoints = self.engine.endpoints();
        let joined: Vec<_> = endpoints.worlds.iter().map(|world| world.own_server).collect();
        joined.iter().all(Option::is_some)
            && endpoints.servers.iter().all(|server| {
                let is_private = server.settings.is_private() && server.settings.page.is_none();
                is_private && !is_open_to_others && joined.contains(&Some(server.program))
            })
    }

    /// Writes down the entry that `make` gives for the time, before any handler runs for it.
    /// While the programs are halted the journal stays as it is, for the build that mends them.
    pub(super) fn note(&mut self, make: impl FnOnce(f64) -> Entry) -> Result<(), Error> {
        let (Source::Journaled(bookmark), None) = (&mut self.source, self.state.crash()) else {
            return Ok(());
        };
        bookmark.note_moment(&self.engine);
        bookmark.place = bookmark.journal.borrow_mut().add(&make(self.engine.now()))?;
        Ok(())
    }

    /// Even a launch that starts afresh with each build stays muted.
    pub(super) fn note_muting(&mut self) -> Result<(), Error> {
        let Some(journal) = &self.journal else { return Ok(()) };
        journal.borrow_mut().set_muted(self.script.header.run, self.speaker.is_muted)
    }

    /// Writes down where the inspector is, if that has changed.
    pub(super) fn note_pause(&mut self) -> Result<(), Error> {
        let pause = self.inspected().map(|(program, moment)| Pause { program, moment });
        match &mut self.source {
            Source::Journaled(bookmark) if bookmark.pause != pause => {
                bookmark.pause = pause;
                self.note(|_| Entry::Pause(pause))
            }
            _ => Ok(()),
        }
    }

    /// Comes when the only program goes back to `moment`.
    pub(super) fn rewind_journal(&mut self, moment: u64) -> Result<(), Error> {
        let Source::Journaled(bookmark) = &mut self.source else { return Ok(()) };
        let places = &mut bookmark.places_of_moments;
        bookmark.place = places.get(moment as usize).copied().unwrap_or(bookmark.place);
        places.truncate(moment as usize);
        bookmark.pause = None;
        bookmark.journal.borrow_mut().go_back_to(bookmark.place)
    }
}
