//! Files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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

/// As `write`, but a reader finds either the old file or the whole new one.
pub fn replace(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = file.with_file_name("");
    let replace = || -> io::Result<()> {
        fs::create_dir_all(&folder)?;
        let mut new = tempfile::Builder::new().make_in(&folder, |it| File::create_new(it))?;
        new.write_all(contents.as_ref())?;
        new.persist(file).map(drop).map_err(|it| it.error)
    };
    replace().with_context(|| format!("cannot write {}", file.display()))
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
