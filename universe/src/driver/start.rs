//! What a call of `run` begins with: its seed, its saved data, its files and its recording.

use std::rc::Rc;

use universe_engine::error::Error;
use universe_engine::recording::Header;
use universe_engine::saved::{ReadSaved, Slot, take_for_run};
use universe_engine::session::{Session, SessionSettings, WatchSettings};
use universe_engine::{Observer, RunSettings};
use universe_sexp::api::Sexp;

use super::Platform;
use super::hosted::own_part;
use crate::chance::take_seed_for_run;
use crate::environment::Environment;
use crate::files::{FileNames, file_names, read_from_replay, recording_to_play};
use crate::programs::ProgramList;

/// The answer of `is_hosted` is read as if it were saved under this name, so that a recording has it.
pub(crate) const IS_HOSTED: &str = "universe: is hosted";

/// What the call number `run` finds in `slot`.
pub(crate) fn read_saved<P: Platform>(slot: &Slot, run: u64) -> Option<Sexp> {
    let environment = Environment::read().ok()?;
    let stored = match environment.replay {
        Some(path) => read_from_replay(slot, &path, run, P::print),
        None if slot.name == IS_HOSTED => environment.visitor.map(|_| Sexp::Bool(true)),
        None => P::stored(slot),
    };
    match P::journal() {
        Ok(Some(journal)) => journal.borrow_mut().recall(run, &slot.name, stored),
        _ => stored,
    }
}

/// Takes the seed and the saved data from which `programs` were built.
pub(crate) fn next_header(programs: &ProgramList, run: u64, read_saved: ReadSaved) -> Header {
    let slots = programs.iter().filter_map(|machine| machine.slot_to_recall());
    let remembered = take_for_run(slots, read_saved);
    let (seed, simulations) = take_seed_for_run();
    Header { seed: Some(seed), run, simulations, remembered, ..Header::default() }
}

/// A call of `run` that has not started. A host may change its settings.
pub(crate) struct Launch {
    programs: ProgramList,
    pub settings: SessionSettings,
    files: Vec<FileNames>,
}

impl Launch {
    pub fn new<P: Platform>(programs: ProgramList, header: Header) -> Result<Launch, Error> {
        let environment = Environment::read()?;
        let files = file_names(&programs, &environment, header.run)?;
        let replay = recording_to_play(&programs, &environment, header.run, &files, P::print)?;
        let is_open_to_others = environment.page.is_some();
        let settings = SessionSettings {
            header,
            watch: P::journal()?.map(|journal| WatchSettings { journal, is_open_to_others }),
            headless: environment.headless,
            only: own_part(&programs, &environment)?,
            runs: RunSettings {
                keep_evidence: true,
                is_in_real_time: replay.is_none(),
                stopwatch: Some(P::now),
                ..RunSettings::default()
            },
            replay,
            network_in_memory: false,
            print: P::print,
            toggle_mute: None,
        };
        Ok(Launch { programs, settings, files })
    }

    /// Gives its session, and the files that each program writes.
    pub fn into_session(
        mut self,
        observer: Rc<dyn Observer>,
    ) -> Result<(Session, Vec<FileNames>), Error> {
        self.settings.runs.observer = Some(observer);
        Ok((Session::new(self.programs.into_machines(), self.settings)?, self.files))
    }
}
