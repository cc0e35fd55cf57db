//! What all submissions share, and the folders that each has to itself.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use super::building::LibraryBuilds;
use super::project::Project;
use crate::limits::Limits;
use crate::sandbox::Sandbox;

/// A build may take this many times as long as a run, as it may have to build other crates first.
const BUILD_TIME_FACTOR: u64 = 15;
const LEAST_BUILD_MEGABYTES: u64 = 2000;

pub struct Tools {
    pub sandbox: Sandbox,
    pub library: LibraryBuilds,
    pub limits: Limits,
    pub scratch: PathBuf,
    pub shared_assets: Option<PathBuf>,
}

/// Dropping it removes all that was built.
pub struct Place(TempDir);

impl Tools {
    pub fn build_limits(&self) -> Limits {
        Limits {
            seconds: self.limits.seconds * BUILD_TIME_FACTOR,
            megabytes: self.limits.megabytes.max(LEAST_BUILD_MEGABYTES),
            ..self.limits
        }
    }

    pub fn place_for(&self, project: &Project) -> Result<Place> {
        let place = Place(tempfile::Builder::new().prefix("place-").tempdir_in(&self.scratch)?);
        fs::create_dir_all(place.project())?;
        project.write_other_files(&place.project(), self.shared_assets.as_deref())?;
        Ok(place)
    }
}

impl Place {
    /// All that its code may write.
    pub fn work(&self) -> PathBuf {
        self.0.path().join("work")
    }

    /// Its source and assets. Its programs start here.
    pub fn project(&self) -> PathBuf {
        self.work().join("project")
    }

    /// Its other crates, which it may only read.
    pub fn fetched(&self) -> PathBuf {
        self.0.path().join("fetched")
    }

    pub fn new_folder(&self) -> Result<PathBuf> {
        Ok(tempfile::Builder::new().prefix("built-").tempdir_in(self.work())?.keep())
    }
}

/// `text` with each path into `scratch` cut down to what the student knows of it.
pub fn without_temporary_folders(text: &str, scratch: &Path) -> String {
    let scratch = scratch.to_string_lossy();
    // Such a command would replay a file that is gone.
    let is_useless = |line: &&str| line.contains("UNIVERSE_REPLAY") && line.contains(&*scratch);
    let text: String = text.split_inclusive('\n').filter(|line| !is_useless(line)).collect();
    let mut parts = text.split(&*scratch);
    let mut clean = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let length = part.find(|c: char| c.is_whitespace() || "\"'`):".contains(c));
        let (path, rest) = part.split_at(length.unwrap_or(part.len()));
        let names: Vec<&str> = path.split(['/', '\\']).collect();
        let known = names.iter().position(|it| *it == "project" || it.ends_with(".prepared"));
        match &names[known.map_or(names.len() - 1, |place| place + 1)..] {
            [name] if name.contains('.') || known.is_some() => clean += name,
            [] | [_] => clean += ".",
            names => clean += &names.join("/"),
        }
        clean += rest;
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_temporary_folder_is_left_in_a_message() {
        let text = "\"/t/s/place-1/work/project/assets/a.png\" /t/s/place-1/work/trial-2/bug.rec, \
                    in /t/s/place-1/work/project: or /t/s/place-1\nUNIVERSE_REPLAY=/t/s/a.rec";
        let clean = without_temporary_folders(text, Path::new("/t/s"));
        assert_eq!(clean, "\"assets/a.png\" bug.rec, in .: or .\n");
    }
}
