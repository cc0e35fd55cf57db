//! Recordings, GIFs and screenshots as files, for the hosts that have files.

use std::collections::HashMap;
use std::io::{Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};

use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_image::api::Image;
use universe_image::write_png;

use super::gif::GifFile;
use super::{RecordingSink, Sinks};
use crate::program::Machine;
use crate::recording::{Recording, numbered};
use crate::system::{self, File};

const WRITE: &str = "write the recording";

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

    /// Comes last before the first event, so that a run that cannot begin overwrites nothing.
    pub fn create(&self) -> Result<Sinks, Error> {
        let mut sinks = Sinks::default();
        if let Some(path) = &self.gif {
            sinks.frames = Some(Box::new(GifFile::create(path)?));
        }
        if let Some(path) = &self.recording {
            let file = File::create(path).map_err(Error::file(WRITE, path))?;
            sinks.recording = Some(Box::new(RecordingFile { file, path: path.clone() }));
        }
        Ok(sinks)
    }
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
fn resolve(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let path = path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

/// Reads a recording, unless one of the programs would write over it.
pub(crate) fn open_recording(path: &Path, names: &[FileNames]) -> Result<Recording, Error> {
    let recording = Recording::open(path)?;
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

pub(crate) fn save_screenshot(picture: &Image, path: &Path) -> Result<(), Error> {
    let folder = path.parent().map_or(Ok(()), system::create_dir_all);
    let written = folder.and_then(|()| write_png(picture, path));
    written.map_err(Error::file("write the screenshot", path))
}

struct RecordingFile {
    file: File,
    path: PathBuf,
}

impl RecordingSink for RecordingFile {
    fn write_at(&mut self, offset: usize, text: &str) -> Result<(), Error> {
        let sought = self.file.seek(SeekFrom::Start(offset as u64));
        let written = sought.and_then(|_| self.file.write_all(text.as_bytes()));
        written.map_err(Error::file(WRITE, &self.path))
    }

    fn truncate(&mut self, length: usize) -> Result<(), Error> {
        self.file.set_len(length as u64).map_err(Error::file(WRITE, &self.path))
    }
}
