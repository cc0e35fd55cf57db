//! Writes recordings and screenshots.

use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use universe_engine::error::Error;
use universe_engine::history::{RecordingSink, Sinks};
use universe_image::api::Image;
use universe_image::write_png;

use super::FileNames;
use super::gif::GifFile;
use crate::system::{self, File};

const WRITE: &str = "write the recording";

impl FileNames {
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
