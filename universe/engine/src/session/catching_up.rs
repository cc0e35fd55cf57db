//! Takes a new build, unseen and unheard, through all that the journal has.

use std::mem;

use universe_base::console::hold_back;

use super::journal::{Entry, Journal, Pause};
use super::{Session, Source, WindowChange, WindowId};
use crate::error::Error;
use crate::event::{Event, ProgramId, missing_releases};

pub(super) struct CatchUp {
    /// The end of this launch's entries.
    end: usize,
    /// The entry that ended the last process, at which this one must stop.
    fatal_place: Option<usize>,
    /// Whether `main` has got past this call of `run` before, and so does again at once.
    is_past: bool,
    /// The presses and releases so far.
    presses: Vec<(ProgramId, Event)>,
}

impl CatchUp {
    pub fn new(journal: &Journal, run: u64) -> CatchUp {
        let entries = journal.start_of_entries(run)..journal.end_of_entries(run);
        let fatal_place = journal.fatal_place().filter(|place| entries.contains(place));
        let is_past = run + 1 < journal.count_runs() && fatal_place.is_none();
        CatchUp { end: entries.end, fatal_place, is_past, presses: Vec::new() }
    }
}

impl Session {
    /// Whether this call of `run` was over under an earlier build, and so needs no window.
    pub(super) fn is_past(&self) -> bool {
        matches!(&self.source, Source::CatchUp(_, catch_up) if catch_up.is_past)
    }

    /// Plays one entry. At the one that ended the last process, it is a crash.
    pub(super) fn catch_up(&mut self, now: f64) -> Result<(), Error> {
        let Source::CatchUp(bookmark, catch_up) = &mut self.source else { return Ok(()) };
        bookmark.note_moment(&self.engine);
        if bookmark.place >= catch_up.end {
            return self.go_on_from_journal(now);
        }
        let mut journal = bookmark.journal.borrow_mut();
        if let Some(words) =
            journal.last_words().filter(|_| catch_up.fatal_place == Some(bookmark.place))
        {
            return Err(Error::crash(words.to_owned()));
        }
        let entry;
        (entry, bookmark.place) = journal.try_entry(bookmark.place)?;
        drop(journal);
        match &entry {
            Some(Entry::Pause(pause)) => bookmark.pause = *pause,
            Some(Entry::Input { program, event, .. }) if *event != Event::Tick => {
                catch_up.presses.push((*program, event.clone()));
            }
            _ => {}
        }
        // What the programs printed, said and played, they did the first time.
        let (played, printed) = hold_back(|| entry.map_or(Ok(()), |entry| self.play_entry(entry)));
        self.engine.take_effects().for_each(drop);
        // But a `println!` may have been added to explain this very crash.
        if played.is_err() && !printed.is_empty() {
            (self.print)(printed.trim_end());
        }
        played
    }

    /// What is for a program that the new build lacks is passed over.
    fn play_entry(&mut self, entry: Entry) -> Result<(), Error> {
        match entry {
            Entry::Input { time, program, event } if self.has(program) => {
                self.engine.move_on_to(time);
                self.step(program, &event)?;
            }
            Entry::Mail { time } => {
                self.engine.move_on_to(time);
                self.engine.deliver_message(f64::MAX)?;
            }
            Entry::Closed(program) if self.has(program) => {
                self.change_window(WindowId::Program(program), WindowChange::Close);
                self.engine.end(program);
            }
            Entry::Input { .. } | Entry::Closed(_) | Entry::Pause(_) => {}
        }
        Ok(())
    }

    fn go_on_from_journal(&mut self, now: f64) -> Result<(), Error> {
        let Some((pause, CatchUp { is_past, presses, .. })) = self.end_catching_up() else {
            return Ok(());
        };
        self.clock.resume(self.engine.now(), now);
        if is_past {
            self.is_interrupted = true;
        } else if let Some(Pause { program, moment }) = pause.filter(|it| self.has(it.program)) {
            self.inspect(program, Some(moment));
        } else {
            // The keys that were down have gone up since, where no window saw it.
            for id in self.engine.ids() {
                let own = presses.iter().filter(|(program, _)| *program == id);
                for release in missing_releases(own.map(|(_, event)| event)) {
                    self.step(id, &release)?;
                }
            }
        }
        Ok(())
    }

    /// From here on the journal is written. Gives where it had the inspector, and what was met.
    pub(super) fn end_catching_up(&mut self) -> Option<(Option<Pause>, CatchUp)> {
        match mem::replace(&mut self.source, Source::Live) {
            Source::CatchUp(bookmark, catch_up) => {
                let pause = bookmark.pause;
                self.engine.save_after_catching_up(&bookmark.journal.borrow().stored);
                self.source = Source::Journaled(bookmark);
                self.clock.time = self.engine.now();
                self.engine.ids().into_iter().for_each(|id| self.engine.start_clock(id));
                Some((pause, catch_up))
            }
            other => {
                self.source = other;
                None
            }
        }
    }

    fn has(&self, program: ProgramId) -> bool {
        program.0 < self.engine.all_runs().len()
    }
}
