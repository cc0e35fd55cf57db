//! The files of a target folder, by the unit that they belong to. A unit is cargo's word for one
//! run of rustc or of a build script.
//!
//! A unit `PACKAGE-HASH` has a folder of that name in `.fingerprint`, perhaps another in `build`,
//! and the files in `deps` whose names have its hash. Were cargo to lay them out otherwise, we
//! would find none, and each project would build the library for itself.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde_json::Value;
use walkdir::WalkDir;

use super::modified;
use crate::build::Profile;
use crate::files::{has_extension, with_extension};

pub struct Units {
    target: PathBuf,
    profile: Profile,
    units: Vec<Unit>,
}

struct Unit {
    hash: String,
    /// Stands for the compiler that built it.
    rustc: u64,
    finished: SystemTime,
}

impl Units {
    /// Those of the wanted packages that the last compiler to work in `target` has finished.
    pub fn find(target: &Path, profile: Profile, is_wanted: impl Fn(&str) -> bool) -> Units {
        let folders = profile.folders().into_iter().map(|it| target.join(it).join(".fingerprint"));
        let entries = folders.flat_map(fs::read_dir).flatten().flatten();
        let mut units: Vec<Unit> =
            entries.filter_map(|entry| Unit::read(&entry.path(), &is_wanted)).collect();
        let last_rustc = units.iter().max_by_key(|unit| unit.finished).map(|unit| unit.rustc);
        units.retain(|unit| Some(unit.rustc) == last_rustc);
        Units { target: target.to_owned(), profile, units }
    }

    /// A build with more units is worth more, and then a later one.
    pub fn worth(&self) -> (usize, Option<SystemTime>) {
        (self.units.len(), self.units.iter().map(|unit| unit.finished).max())
    }

    pub fn copy_to(&self, target: &Path) -> Result<()> {
        let hashes: BTreeSet<&str> = self.units.iter().map(|unit| unit.hash.as_str()).collect();
        for folder in self.profile.folders() {
            let parts =
                [".fingerprint", "build", "deps"].map(|it| self.target.join(&folder).join(it));
            for entry in parts.iter().flat_map(fs::read_dir).flatten() {
                let path = entry?.path();
                // A `.d` file has the paths of the project that built it, and cargo never reads it again.
                if hashes.contains(hash_in(&path)) && !has_extension(&path, "d") {
                    copy_all(&path, &target.join(path.strip_prefix(&self.target)?))?;
                }
            }
        }
        Ok(())
    }
}

impl Unit {
    fn read(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Option<Unit> {
        let name = folder.file_name()?.to_str()?;
        let (_, hash) = name.rsplit_once('-').filter(|(package, _)| is_wanted(package))?;
        let file = with_extension(folder, "json").pop()?;
        let fingerprint: Value = serde_json::from_slice(&fs::read(&file).ok()?).ok()?;
        let rustc = fingerprint["rustc"].as_u64()?;
        Some(Unit { hash: hash.to_owned(), rustc, finished: modified(&file)? })
    }
}

/// The `HASH` of `libpng-HASH.rlib`.
fn hash_in(path: &Path) -> &str {
    let stem = path.file_prefix().and_then(|stem| stem.to_str()).unwrap_or_default();
    stem.rsplit_once('-').map_or("", |(_, hash)| hash)
}

/// Copies a file or a folder, with the dates by which cargo tells what is out of date.
fn copy_all(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.with_file_name(""))?;
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy: PathBuf = to.iter().chain(entry.path().strip_prefix(from)?).collect();
        if entry.file_type().is_dir() {
            fs::create_dir(&copy)?;
        } else if !(entry.depth() <= 1
            && is_never_changed(&copy)
            && fs::hard_link(entry.path(), &copy).is_ok())
        {
            // Where the file system can, this shares the blocks.
            fs::copy(entry.path(), &copy)
                .with_context(|| format!("cannot write {}", copy.display()))?;
            let date = entry.metadata()?.modified()?;
            File::options().read(true).write(cfg!(windows)).open(&copy)?.set_modified(date)?;
        }
    }
    Ok(())
}

/// Whether a later build puts a new file in this one's place, and never writes into it. Only then
/// may a project and the cache have it in common. rustc renames a finished library into place, and
/// cargo removes a build script's program first. A linker may write into a proc macro.
fn is_never_changed(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().replace('-', "_");
    let is_program = file.extension().is_none() || has_extension(file, "exe");
    let is_in_build = file.ancestors().nth(2).is_some_and(|folder| folder.ends_with("build"));
    let is_build_script = is_in_build && is_program && name.starts_with("build_script_");
    is_build_script || has_extension(file, "rlib") || has_extension(file, "rmeta")
}
