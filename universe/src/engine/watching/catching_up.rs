//! Takes a new build, unseen and unheard, through all that the journal has.

use universe_engine::error::Error;
use universe_engine::event::{Event, ProgramId, missing_releases};

use super::{Entry, Pause};
use crate::engine::{Engine, Input, Output, WindowId};

/// How things stood at the end of the journal.
#[derive(Default)]
struct Ending {
    pause: Option<Pause>,
    /// The presses and releases so far.
    presses: Vec<(ProgramId, Event)>,
}

impl Engine {
    pub(super) fn begin_and_catch_up(&mut self, ready: Input, now: f64) -> Result<(), Error> {
        let Some(is_past) = self.carried().map(|carried| carried.is_past) else {
            return self.handle_input(ready, now);
        };
        let stopwatch = self.runs.first().map_or((|| 0.0) as fn() -> f64, |run| run.stopwatch());
        let start = stopwatch();
        self.set_catching_up(true);
        let ending = self.handle_input(ready, now).and_then(|()| self.play_journal());
        self.set_catching_up(false);
        self.paused_for = now + (stopwatch() - start) - self.clock;
        for id in self.program_ids() {
            self.plan_tick(id, self.now);
        }
        let Ending { pause, presses } = ending?;
        if is_past {
            self.is_interrupted = true;
        } else if let Some(Pause { program, moment }) = pause.filter(|it| self.has(it.program)) {
            self.inspect_at(program, moment);
        } else {
            // The keys that were down have gone up since, where no window saw it.
            for id in self.program_ids() {
                let own = presses.iter().filter(|(program, _)| *program == id);
                for release in missing_releases(own.map(|(_, event)| event)) {
                    self.step(id, &release)?;
                }
            }
        }
        Ok(())
    }

    fn play_journal(&mut self) -> Result<Ending, Error> {
        let mut ending = Ending::default();
        self.deliver_mail()?;
        let first_outputs = self.outputs.len();
        while let Some(entry) = self.next_entry()? {
            let played = self.play_entry(entry, &mut ending);
            // What the programs said, they said the first time.
            let outputs = self.outputs.split_off(first_outputs);
            played?;
            for output in outputs {
                if let Output::CloseWindow(_) = output {
                    self.outputs.push_back(output);
                }
            }
        }
        Ok(ending)
    }

    /// Moves on to the next entry. At the one that ended the last process, it is a crash.
    fn next_entry(&mut self) -> Result<Option<Entry>, Error> {
        let run = self.header.run;
        self.note_place_of_moment();
        let is_halted = self.is_halted();
        let Some(watch) = self.watch.as_mut().filter(|_| !is_halted) else { return Ok(None) };
        let Some(carried) = &mut watch.carried else { return Ok(None) };
        let mut journal = carried.journal.borrow_mut();
        while carried.place < journal.end_of_entries(run) {
            if let Some(last_words) = &watch.last_words {
                if carried.fatal_place == Some(carried.place) {
                    return Err(Error::crash(last_words.clone()));
                }
                journal.note_trying(carried.place)?;
            }
            let entry;
            (entry, carried.place) = journal.entry_at(carried.place);
            if entry.is_some() {
                return Ok(entry);
            }
        }
        Ok(None)
    }

    /// What is for a program that the new build lacks is passed over.
    fn play_entry(&mut self, entry: Entry, ending: &mut Ending) -> Result<(), Error> {
        match entry {
            Entry::Input { time, program, event } if self.has(program) => {
                (self.now, self.clock) = (time, time);
                self.step(program, &event)?;
                if event != Event::Tick {
                    ending.presses.push((program, event));
                }
            }
            Entry::Mail { time } => {
                (self.now, self.clock) = (time, time);
                if let Some(due) = self.agenda.pop_message_by(f64::MAX) {
                    self.receive(due.program, due.event)?;
                }
            }
            Entry::Closed(program) if self.has(program) => {
                self.outputs.push_back(Output::CloseWindow(WindowId::Program(program)));
                self.window_closed(program);
            }
            Entry::Pause(pause) => {
                ending.pause = pause;
                if let Some(carried) = self.carried_mut() {
                    carried.pause = pause;
                }
            }
            Entry::Input { .. } | Entry::Closed(_) => {}
        }
        Ok(())
    }

    fn has(&self, program: ProgramId) -> bool {
        program.0 < self.runs.len()
    }

    fn set_catching_up(&mut self, is_catching_up: bool) {
        if let Some(watch) = &mut self.watch {
            watch.is_catching_up = is_catching_up;
        }
    }
}
