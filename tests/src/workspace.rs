//! The project's own files.

use std::fs;
use std::path::{Path, PathBuf};

/// The folder at the top of the project.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The files with this ending in `folder` of the workspace, and below.
pub fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(workspace().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let found =
        paths.flat_map(|path| if path.is_dir() { files(&path, ending) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|it| it == ending)).collect()
}
