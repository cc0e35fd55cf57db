//! Whole files: the system's, unless a host that has none hands down its own.

use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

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
        None => fs::read(path),
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match HOSTS_FILES.get() {
        Some(files) => (files.write)(path, bytes),
        None => fs::write(path, bytes),
    }
}
