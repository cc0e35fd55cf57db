//! What a page has in place of `std::env` and `std::fs`, under the same names.
//!
//! It reads the files that were packed into it or dropped on it. Those that it writes, it offers
//! to save.

use std::cell::Cell;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

use super::imports::{look_up, look_up_text};
use super::messages::{FileId, ToPage};

const NOT_PACKED: &str = "a page has only the files in `assets/`, beside the project's Cargo.toml";

thread_local! {
    /// Whether `main` has been here before, and so has written its files.
    pub(crate) static IS_REPEATING: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn args_os() -> impl Iterator<Item = OsString> {
    (0_u32..).map_while(|index| look_up_text("args", &index.to_string())).map(OsString::from)
}

pub(crate) fn var_os(name: &str) -> Option<OsString> {
    look_up_text("variables", name).map(OsString::from)
}

/// Finds an asset by any path that finds it on Windows or a Mac, where letter case doesn't count.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let path = path.to_string_lossy();
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    // The path may begin with the project's own folder.
    let starts = (0..parts.len()).filter(|&at| at == 0 || parts[at].eq_ignore_ascii_case("assets"));
    let mut names = starts.map(|start| parts[start..].join("/"));
    let found = names.find_map(|name| {
        look_up("files", &name).or_else(|| look_up("files", &name.to_lowercase()))
    });
    found.ok_or_else(|| io::Error::new(ErrorKind::NotFound, NOT_PACKED))
}

pub(crate) fn exists(path: &Path) -> io::Result<bool> {
    Ok(read(path).is_ok())
}

pub(crate) fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    if IS_REPEATING.get() { Ok(()) } else { File::create(path)?.write_all(contents) }
}

/// The page keeps a fact of `protocol.rs`, or adds to it.
pub(crate) fn tell(name: &str, bytes: &[u8], adds: bool) {
    ToPage::Fact { name, bytes, adds }.post();
}

/// A browser saves all files in one folder.
pub(crate) fn create_dir_all(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) struct File {
    id: FileId,
    offset: u64,
}

impl File {
    pub fn create(path: &Path) -> io::Result<File> {
        thread_local!(static FILES: Cell<FileId> = const { Cell::new(0) });
        let id = FILES.replace(FILES.get() + 1);
        ToPage::CreateFile(id, &path.to_string_lossy()).post();
        Ok(File { id, offset: 0 })
    }

    pub fn set_len(&self, length: u64) -> io::Result<()> {
        ToPage::CutFile { file: self.id, length }.post();
        Ok(())
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        ToPage::WriteFile { file: self.id, offset: self.offset, bytes }.post();
        self.offset += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for File {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Start(offset) = position else { return Err(ErrorKind::Unsupported.into()) };
        self.offset = offset;
        Ok(offset)
    }
}

impl Drop for File {
    fn drop(&mut self) {
        ToPage::CloseFile(self.id).post();
    }
}
