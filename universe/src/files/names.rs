//! The names of the files that one call of `run` writes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{self, Path, PathBuf};

use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_engine::program::Machine;
use universe_engine::recording::numbered;

use crate::environment::Environment;
use crate::programs::ProgramList;

thread_local! {
    /// The first call of `run` whose clauses named each file. Later ones get files of their own.
    static FIRST_RUNS: RefCell<HashMap<PathBuf, u64>> = RefCell::default();
}

/// The files that one program writes.
pub(crate) struct FileNames {
    pub recording: Option<PathBuf>,
    pub gif: Option<PathBuf>,
}

impl FileNames {
    pub fn of_clauses(machine: &dyn Machine) -> FileNames {
        FileNames {
            recording: machine.settings().record.clone(),
            gif: machine.world_settings().and_then(|world| world.gif.clone()),
        }
    }
}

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
        for path in names.recording.iter_mut().chain(&mut names.gif) {
            if FIRST_RUNS.with_borrow_mut(|first| *first.entry(resolve(path)).or_insert(run)) != run
            {
                *path = numbered(path, run, None);
            }
        }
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

/// Programs that name the same file each get one of their own, with their number in its name.
/// One name for both a recording and a GIF is refused.
pub(crate) fn separate_files(names: &mut [FileNames]) -> Result<(), Error> {
    number_shared(names.iter_mut().map(|names| &mut names.recording).collect());
    number_shared(names.iter_mut().map(|names| &mut names.gif).collect());
    for gif in names.iter().filter_map(|names| names.gif.as_deref()) {
        let mut recordings = names.iter().filter_map(|names| names.recording.as_deref());
        if recordings.any(|recording| resolve(recording) == resolve(gif)) {
            let problem = format!("{gif:?} cannot be both the recording and the GIF; name another");
            return Err(Error::usage(problem));
        }
    }
    Ok(())
}

fn number_shared(mut paths: Vec<&mut Option<PathBuf>>) {
    let mut users = HashMap::<PathBuf, Vec<usize>>::new();
    for (index, path) in paths.iter().enumerate() {
        if let Some(path) = path {
            users.entry(resolve(path)).or_default().push(index);
        }
    }
    for index in users.into_values().filter(|users| users.len() > 1).flatten() {
        if let Some(path) = paths[index].as_mut() {
            *path = numbered(path, 0, Some(ProgramId(index)));
        }
    }
}

/// One spelling for all names of a file, which need not exist yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let path = path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}
