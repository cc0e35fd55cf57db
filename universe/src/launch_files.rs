//! The files that one call of `run` reads and writes, on every host.

use std::path::{Path, PathBuf};

use universe_base::plain_text::escape;
use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_engine::saved::Slot;
use universe_sexp::api::Sexp;

use crate::engine::ProgramList;
use crate::environment::Environment;
use crate::history::{FileNames, open_recording, open_replay_clause, separate_files};
use crate::recording::{Recording, numbered, siblings};
use crate::system;

/// The environment overrules the clauses. Of several programs each gets files of its own.
pub(crate) fn file_names(
    programs: &ProgramList,
    environment: &Environment,
    run: u64,
) -> Result<Vec<FileNames>, Error> {
    let worlds = programs.iter().filter(|machine| machine.world_settings().is_some()).count();
    let mut files = Vec::new();
    for (number, machine) in programs.iter().enumerate() {
        let id = ProgramId(number);
        let mut names = FileNames::of_clauses(machine);
        if environment.replay.is_some() {
            // The clause may well name the very file that is replayed.
            names.recording = None;
        }
        if let Some(path) = &environment.record {
            names.recording = Some(numbered(path, run, (programs.len() > 1).then_some(id)));
        }
        if let Some(path) = &environment.gif
            && machine.world_settings().is_some()
        {
            names.gif = Some(numbered(path, run, (worlds > 1).then_some(id)));
        }
        files.push(names);
    }
    separate_files(&mut files)?;
    Ok(files)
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
        if sibling.header.run == run {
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
