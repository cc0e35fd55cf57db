//! Reads folders and zip archives, within bounds, and without hidden files, links or builds.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

use crate::plain_text::plain;

const MOST_DEPTH: usize = 30;
/// What cargo keeps in `target/`.
const IN_A_BUILD: [&str; 7] =
    ["debug", "release", "web", "web-watch", "wasm32-unknown-unknown", "doc", "CACHEDIR.TAG"];

/// How much may still be read.
pub struct Allowance {
    most: (u64, usize),
    bytes: u64,
    files: usize,
}

/// Gets each file's path inside its folder or archive, and its bytes.
pub type Take<'a> = &'a mut dyn FnMut(PathBuf, Vec<u8>) -> Result<()>;

impl Allowance {
    pub fn new(megabytes: u64, files: usize) -> Allowance {
        Allowance { most: (megabytes, files), bytes: megabytes << 20, files }
    }

    /// The size that an archive claims is not believed.
    pub fn read(&mut self, name: &Path, file: impl Read) -> Result<Vec<u8>> {
        let (name, (megabytes, files)) = (plain(&name.to_string_lossy()), self.most);
        let mut bytes = Vec::new();
        let read = file.take(self.bytes + 1).read_to_end(&mut bytes);
        let length = read.with_context(|| format!("cannot read {name}"))? as u64;
        ensure!(length <= self.bytes, "with {name} it is over {megabytes} MB");
        ensure!(self.files > 0, "it has over {files} files");
        (self.bytes, self.files) = (self.bytes - length, self.files - 1);
        Ok(bytes)
    }

    pub fn read_folder(&mut self, folder: &Path, take: Take) -> Result<()> {
        let inside = |entry: &DirEntry| entry.path().strip_prefix(folder).map(Path::to_owned);
        let is_wanted = |entry: &DirEntry| inside(entry).is_ok_and(|path| is_wanted(&path));
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(io::Error::from)?;
            if entry.file_type().is_file() {
                let (path, file) = (inside(&entry)?, std::fs::File::open(entry.path()));
                let file = file.with_context(|| format!("cannot read {}", path.display()))?;
                let bytes = self.read(&path, file)?;
                take(path, bytes)?;
            }
        }
        Ok(())
    }

    pub fn read_zip(&mut self, archive: impl Read + Seek, take: Take) -> Result<()> {
        let mut archive = ZipArchive::new(archive).context("it is no whole zip archive")?;
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            // Many programs write UTF-8, and do not say so.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => crate::grading::text::decode(entry.name_raw()).0.replace('\\', "/"),
            };
            let is_file = !name.ends_with('/') && !entry.is_symlink();
            drop(entry);
            let path = path_inside(&name)?;
            if is_file && is_wanted(&path) {
                let entry = archive.by_index(index);
                let entry = entry.with_context(|| format!("cannot unpack {}", plain(&name)))?;
                let bytes = self.read(&path, entry)?;
                take(path, bytes)?;
            }
        }
        Ok(())
    }
}

fn path_inside(name: &str) -> Result<PathBuf> {
    let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let has_drive = cfg!(windows) && name.contains(':');
    let leaves = (name.starts_with('/') && !parts.is_empty()) || parts.contains(&"..") || has_drive;
    ensure!(!leaves, "the path {name:?} leads out of it");
    ensure!(parts.len() <= MOST_DEPTH, "it has folders over {MOST_DEPTH} deep");
    Ok(parts.iter().collect())
}

fn is_wanted(path: &Path) -> bool {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    let is_build = parts.windows(2).any(|it| it[0] == "target" && IN_A_BUILD.contains(&&*it[1]));
    !is_build && !parts.iter().any(|part| part.starts_with('.') || part == "__MACOSX")
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    fn names_in(files: &[(&str, usize)]) -> Result<Vec<PathBuf>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.add_symlink("link.rs", "/decoy", SimpleFileOptions::default())?;
        for (name, length) in files {
            zip.start_file(*name, SimpleFileOptions::default())?;
            zip.write_all(&vec![0; *length])?;
        }
        let mut names = Vec::new();
        Allowance::new(1, 3).read_zip(zip.finish()?, &mut |name, _| {
            names.push(name);
            Ok(())
        })?;
        Ok(names)
    }

    #[test]
    fn builds_links_and_hidden_files_are_left_out_and_cost_nothing() {
        let files = [("a\\src\\main.rs", 9), ("a/target/debug/a", 2 << 20), ("a/.git/HEAD", 9)];
        assert_eq!(names_in(&files).unwrap(), [Path::new("a/src/main.rs")]);
    }

    #[test]
    fn sizes_counts_and_paths_are_bounded() {
        let error = |files: &[(&str, usize)]| names_in(files).unwrap_err().to_string();
        assert_eq!(error(&[("a", 600_000), ("b", 600_000)]), "with b it is over 1 MB");
        assert_eq!(error(&[("a", 0), ("b", 0), ("c", 0), ("d", 0)]), "it has over 3 files");
        for name in ["../a.rs", "a/../../b.rs", "..\\a.rs", "/a.rs"] {
            assert!(error(&[(name, 0)]).contains("leads out of it"), "{name}");
        }
        assert!(error(&[(&"a/".repeat(31), 0)]).contains("over 30 deep"));
    }
}
