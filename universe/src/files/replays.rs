//! Finds the recording that a call of `run` is to play.

use std::path::{Path, PathBuf};

use universe_base::files;
use universe_base::plain_text::escape;
use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_engine::program::Machine;
use universe_engine::recording::{Recording, siblings};
use universe_engine::saved::Slot;
use universe_sexp::api::Sexp;

use super::FileNames;
use super::names::resolve;
use crate::environment::Environment;
use crate::programs::ProgramList;
use crate::system;

pub(crate) fn read_recording(path: &Path) -> Result<Recording, Error> {
    Recording::from_file(path, files::read(path).map_err(Error::file("read the recording", path))?)
}

/// Reads a recording, unless one of the programs would write over it.
fn open_recording(path: &Path, names: &[FileNames]) -> Result<Recording, Error> {
    let recording = read_recording(path)?;
    let mut written = names.iter().flat_map(|names| names.recording.iter().chain(&names.gif));
    if written.any(|written| resolve(written) == resolve(path)) {
        let problem = format!("{path:?} cannot be replayed and written at once; name another");
        return Err(Error::usage(problem));
    }
    Ok(recording)
}

/// The recording that the `replay` clause of one of `programs` names.
pub(crate) fn open_replay_clause<'a>(
    programs: impl Iterator<Item = &'a dyn Machine>,
    names: &[FileNames],
) -> Result<Option<Recording>, Error> {
    for (number, machine) in programs.enumerate() {
        if let Some(path) = &machine.settings().replay {
            let mut recording = open_recording(path, names)?;
            if names.len() > 1 {
                recording.header.program.get_or_insert(ProgramId(number));
            }
            return Ok(Some(recording));
        }
    }
    Ok(None)
}

/// The recording that the environment or a clause asks this call of `run` to play.
pub(crate) fn recording_to_play(
    programs: &ProgramList,
    environment: &Environment,
    run: u64,
    files: &[FileNames],
    print: fn(&str),
) -> Result<Option<Recording>, Error> {
    match &environment.replay {
        Some(path) => recording_of(run, path, files, environment.headless, print),
        None => open_replay_clause(programs.iter(), files),
    }
}

/// The recording for this call of `run`. A call that has none runs live, if it has a window.
fn recording_of(
    run: u64,
    path: &Path,
    files: &[FileNames],
    headless: bool,
    print: fn(&str),
) -> Result<Option<Recording>, Error> {
    if let Some(recording) = find_recording(run, path, files)? {
        return Ok(Some(recording));
    }
    let (call, fate) = (run + 1, if headless { "is skipped" } else { "runs live" });
    print(&format!(
        "warning: no recording beside {path:?} is of call {call} of `run`, which {fate}"
    ));
    headless.then(|| Recording::parse("no recording", "")).transpose()
}

/// The recording of the call `run`: the one at `path`, or one of the same `main` beside it.
fn find_recording(run: u64, path: &Path, files: &[FileNames]) -> Result<Option<Recording>, Error> {
    let recording = open_recording(path, files)?;
    if recording.header.run == run {
        return Ok(Some(recording));
    }
    let exists = |sibling: &&PathBuf| system::exists(sibling).unwrap_or(false);
    for sibling in siblings(path, &recording.header, run).iter().filter(exists) {
        let sibling = open_recording(sibling, files)?;
        let seeds = sibling.header.first_seed().zip(recording.header.first_seed());
        if sibling.header.run == run && seeds.is_none_or(|(one, other)| one == other) {
            return Ok(Some(sibling));
        }
    }
    Ok(None)
}

/// What the call `run` found in `slot`, when it was recorded at `path` or beside it.
/// A bad recording is passed over here: `run` meets it again, and reports it.
pub(crate) fn read_from_replay(
    slot: &Slot,
    path: &Path,
    run: u64,
    print: fn(&str),
) -> Option<Sexp> {
    let value = find_recording(run, path, &[]).ok()??.header.remembered.remove(&slot.name)?;
    if let Err(error) = (slot.check)(&value) {
        print(&escape(&format!("warning: the recording's {:?} does not fit: {error}", slot.name)));
    }
    Some(value)
}
