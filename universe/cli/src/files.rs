//! Files, with errors that name them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// Makes the file's folder too.
pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(file, contents));
    written.with_context(|| format!("cannot write {}", file.display()))
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// The copy is new and can be written, whatever the original's date and permissions.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, read(from)?)
}

/// Removes the folder with all in it, if it is there.
pub fn remove_folder(folder: &Path) -> Result<()> {
    let removed = if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) };
    removed.with_context(|| format!("cannot remove {}", folder.display()))
}

/// A temporary folder that no other user can look into. On Windows, each one is.
pub fn private_folder(prefix: &str) -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(prefix).tempdir().context("cannot make a temporary folder")
}

/// Whether both are there and, on Unix, belong to one user.
pub fn have_one_owner(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    let owner = |path| fs::metadata(path).ok().map(|it| std::os::unix::fs::MetadataExt::uid(&it));
    #[cfg(not(unix))]
    let owner = |path| fs::metadata(path).ok().map(drop);
    owner(first).is_some_and(|user| Some(user) == owner(second))
}

/// The files in `folder` whose names end with `.extension`, in order.
pub fn with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<PathBuf> = paths.filter(|path| has_extension(path, extension)).collect();
    found.sort();
    found
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
