//! An animated GIF as a file.

use std::path::{Path, PathBuf};

use universe_engine::error::Error;
use universe_engine::history::FrameSink;
use universe_engine::program::Size;
use universe_image::GifWriter;
use universe_image::api::Image;

use super::replacing::{GIF, check_ours};
use crate::system::File;

const WRITE: &str = "write the GIF";

pub(super) struct GifFile {
    path: PathBuf,
    writer: GifWriter,
}

impl GifFile {
    pub fn create(path: &Path, comment: &str) -> Result<GifFile, Error> {
        let file = check_ours(path, GIF).and_then(|()| File::create(path));
        let file = Box::new(file.map_err(Error::file(WRITE, path))?);
        Ok(GifFile {
            path: path.to_owned(),
            writer: GifWriter::new(file, format!("{GIF}{comment}")),
        })
    }
}

impl FrameSink for GifFile {
    fn add(&mut self, picture: &Image, size: Size, time: f64) -> Result<(), Error> {
        self.writer.add(picture, size, time).map_err(Error::file(WRITE, &self.path))
    }

    fn finish(self: Box<Self>, time: f64) -> Result<String, Error> {
        let (frames, seconds) = self.writer.finish(time).map_err(Error::file(WRITE, &self.path))?;
        Ok(format!("wrote {:?}: {frames} frames, {seconds:.1} s", self.path))
    }
}
