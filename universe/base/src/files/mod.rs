//! Whole files: the system's, unless a host that has none hands down its own.

#[cfg(not(target_family = "wasm"))]
mod search;

use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};
use std::{fs, io};

#[cfg(not(target_family = "wasm"))]
use search::find;

/// What a host has in place of the system's files.
pub struct Files {
    pub read: fn(&Path) -> io::Result<Vec<u8>>,
    pub write: fn(&Path, &[u8]) -> io::Result<()>,
}

static HOSTS_FILES: OnceLock<Files> = OnceLock::new();

/// A host calls this before `main`.
pub fn hand_down(files: Files) {
    HOSTS_FILES.get_or_init(|| files);
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    match HOSTS_FILES.get() {
        Some(files) => (files.read)(path),
        None => fs::read(find(path)?),
    }
}

/// A page has no folders to search.
#[cfg(target_family = "wasm")]
fn find(_: &Path) -> io::Result<PathBuf> {
    Err(io::ErrorKind::Unsupported.into())
}

/// What differs once the file has changed, if the system can tell.
pub(crate) fn version(path: &Path) -> Option<(PathBuf, u64, SystemTime)> {
    /// Some disks count time in steps this long, so a newer file may change and keep its time.
    const TIME_STEP: Duration = Duration::from_secs(2);
    let path = find(path).ok()?;
    let file = fs::metadata(&path).ok()?;
    let time = file.modified().ok().filter(|time| time.elapsed().is_ok_and(|age| age > TIME_STEP));
    Some((path::absolute(path).ok()?, file.len(), time?))
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match HOSTS_FILES.get() {
        Some(files) => (files.write)(path, bytes),
        None => fs::write(path, bytes),
    }
}
