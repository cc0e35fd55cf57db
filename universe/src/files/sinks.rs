//! Writes recordings and screenshots.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use universe_engine::error::Error;
use universe_engine::history::{RecordingSink, Sinks};
use universe_image::api::Image;
use universe_image::write_png;

use super::FileNames;
use super::gif::GifFile;
use super::replacing::{
    RECORDING, SCREENSHOT, SIMULATED, check_ours, for_simulation, keep_recording,
};
use crate::system::{self, File};

const WRITE: &str = "write the recording";

impl FileNames {
    /// Comes last before the first event, so that a run that cannot begin overwrites nothing.
    pub fn create(&self) -> Result<Sinks, Error> {
        self.create_with("")
    }

    /// A simulation leaves the files of a real run alone.
    pub fn create_for_simulation(&self) -> Result<Sinks, Error> {
        let [recording, gif] =
            [&self.recording, &self.gif].map(|it| it.as_deref().map(for_simulation));
        FileNames { recording, gif }.create_with(SIMULATED)
    }

    fn create_with(&self, comment: &'static str) -> Result<Sinks, Error> {
        if let Some(path) = &self.recording {
            check_ours(path, RECORDING).map_err(Error::file(WRITE, path))?;
        }
        let mut sinks = Sinks::default();
        if let Some(path) = &self.gif {
            sinks.frames = Some(Box::new(GifFile::create(path, comment)?));
        }
        if let Some(path) = &self.recording {
            let file = RecordingFile::create(path, comment).map_err(Error::file(WRITE, path))?;
            sinks.recording = Some(Box::new(file));
        }
        Ok(sinks)
    }
}

pub(crate) fn save_screenshot(picture: &Image, path: &Path) -> Result<(), Error> {
    let write = || {
        check_ours(path, SCREENSHOT)?;
        path.parent().map_or(Ok(()), system::create_dir_all)?;
        write_png(picture, path, SCREENSHOT)
    };
    write().map_err(Error::file("write the screenshot", path))
}

struct RecordingFile {
    file: File,
    path: PathBuf,
    /// The place after its comment.
    start: usize,
}

impl RecordingFile {
    fn create(path: &Path, comment: &str) -> io::Result<RecordingFile> {
        if comment != SIMULATED {
            keep_recording(path)?;
        }
        let mut file = File::create(path)?;
        file.write_all(comment.as_bytes())?;
        Ok(RecordingFile { file, path: path.to_owned(), start: comment.len() })
    }
}

impl RecordingSink for RecordingFile {
    fn write_at(&mut self, offset: usize, text: &str) -> Result<(), Error> {
        let sought = self.file.seek(SeekFrom::Start((self.start + offset) as u64));
        let written = sought.and_then(|_| self.file.write_all(text.as_bytes()));
        written.map_err(Error::file(WRITE, &self.path))
    }

    fn truncate(&mut self, length: usize) -> Result<(), Error> {
        self.file.set_len((self.start + length) as u64).map_err(Error::file(WRITE, &self.path))
    }
}
