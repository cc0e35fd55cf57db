//! The folders in which submissions are built, and the one build of the library.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use tempfile::TempDir;

use super::copy::{copy_folder, write_project};
use super::submissions::Source;
use crate::library::Library;
use crate::process::clean_up_when_interrupted;
use crate::target::cargo;
use crate::{build, files, pins, template};

/// The package of the game that `new` makes, which brings the library in.
const SAMPLE: &str = "sample";

pub struct BuildArea {
    library: Library,
    scratch: TempDir,
    /// Cargo's target folder. It stays, so that the next class starts at once.
    target: PathBuf,
    /// Two gradings at once would take each other's programs.
    _lock: File,
}

/// A submission's copy. Dropping it removes it, and what was built from it.
pub struct Project<'a> {
    area: &'a BuildArea,
    pub folder: PathBuf,
    package: String,
}

impl BuildArea {
    pub fn open(library: Library) -> Result<BuildArea> {
        let target = match env::var_os("CARGO_TARGET_DIR") {
            Some(folder) => std::path::absolute(folder)?,
            None => etcetera::choose_base_strategy()?.cache_dir().join("universe").join("grade"),
        };
        fs::create_dir_all(&target).with_context(|| format!("cannot make {}", target.display()))?;
        let lock = File::create(target.join("grade.lock"))?;
        if lock.try_lock().is_err() {
            eprintln!("Waiting for another `cargo universe grade` to end.");
            lock.lock()?;
        }
        let scratch = tempfile::Builder::new().prefix("universe-grade-").tempdir()?;
        clean_up_when_interrupted(scratch.path())?;
        files::write(&scratch.path().join(".cargo/config.toml"), template::CARGO_CONFIG)?;
        Ok(BuildArea { library, scratch, target, _lock: lock })
    }

    /// Builds the library, with cargo's progress on the terminal, and a game that uses it.
    pub fn build_library(&self) -> Result<(Project<'_>, PathBuf)> {
        eprintln!("Building the library, once for all, in {}", self.target.display());
        let folder = self.scratch.path().join(SAMPLE);
        for (path, text) in template::files(SAMPLE, &self.library) {
            files::write(&folder.join(path), text)?;
        }
        let sample = self.copy(&Source::Crate(folder), None)?;
        pins::write(&sample.folder, &self.library)?;
        let built = build::run(sample.cargo().args(["build", "--message-format=json"]))?;
        files::copy(&sample.folder.join("Cargo.lock"), &self.lock_file())?;
        Ok((sample, built.program))
    }

    /// A copy with no `assets` of its own gets `shared_assets`.
    pub fn copy(&self, source: &Source, shared_assets: Option<&Path>) -> Result<Project<'_>> {
        // A process that a submission left behind can keep its folder from being removed.
        let folder = tempfile::Builder::new().prefix("copy-").tempdir_in(&self.scratch)?;
        let package = write_project(source, folder.path(), &self.library)?;
        let project = Project { area: self, folder: folder.keep(), package };
        if self.lock_file().exists() {
            files::copy(&self.lock_file(), &project.folder.join("Cargo.lock"))?;
        }
        let assets = project.folder.join("assets");
        if let Some(shared) = shared_assets.filter(|_| !assets.exists()) {
            copy_folder(shared, &assets)?;
        }
        Ok(project)
    }

    /// Writes a file that lasts as long as the area.
    pub fn write_file(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        files::write(&path, text)?;
        Ok(path)
    }

    fn lock_file(&self) -> PathBuf {
        self.scratch.path().join("library.lock")
    }
}

impl Project<'_> {
    pub fn cargo(&self) -> Command {
        let mut cargo = cargo(&self.folder);
        cargo.env("CARGO_TARGET_DIR", &self.area.target).env("CARGO_INCREMENTAL", "0");
        cargo
    }

    /// `cargo universe web`, for the program called `bin` or the only one.
    pub fn web(&self, bin: Option<&str>, out: &Path) -> Result<Command> {
        let mut web = Command::new(env::current_exe()?);
        web.current_dir(&self.folder).env("CARGO_TARGET_DIR", &self.area.target);
        web.args(["web", "--out"]).arg(out).args(bin.map(|name| format!("--bin={name}")));
        Ok(web)
    }
}

impl Drop for Project<'_> {
    fn drop(&mut self) {
        let for_browser =
            ["--target", build::WASM, "--profile", "web", "--config", build::BROWSER_SETTINGS[0]];
        for options in [&[][..], &for_browser] {
            let _ = self
                .cargo()
                .args(["clean", "--offline", "-p", &self.package])
                .args(options)
                .output();
        }
        let _ = files::remove_folder(&self.folder);
    }
}
