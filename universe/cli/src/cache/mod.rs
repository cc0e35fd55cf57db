//! Keeps a copy of the library's build, so that a user's next project need not build it again.
//!
//! Projects cannot share a target folder: of two packages with one name, cargo runs the wrong one.
//! So each project gets a copy, which cargo checks as it would any earlier build.
//!
//! | In the cache's folder | Holds |
//! | --- | --- |
//! | `lock` | Nothing. It is locked while a command uses the cache |
//! | `projects` | The latest projects. Plain `cargo run` may have built one since we last looked |
//! | `builds/KEY` | One project's build of the library, laid out as `target/` is |

mod project;
mod units;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use etcetera::BaseStrategy;
use walkdir::WalkDir;

use project::Project;
use units::Units;

use crate::build::Profile;
use crate::files;
use crate::target::Target;

/// Past this, the builds that were used longest ago are removed.
const MOST_BYTES: u64 = 2_000_000_000;
const MOST_PROJECTS: usize = 20;
/// An empty file in each build, whose date says when that was last wanted.
const USED: &str = "used";
/// By this, backup programs and cargo know a target folder.
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// Gives `target` a build of the library, if it has none and an earlier project had one.
pub fn restore(target: &Target, profile: Profile) {
    with_cache(target, |cache, project| cache.restore(project, profile));
}

/// Keeps the build of the library that `target` has, for later projects.
pub fn store(target: &Target, profile: Profile) {
    with_cache(target, |cache, project| cache.store(project, profile));
}

/// The cache only saves time, so no failure of it ends a command.
fn with_cache(target: &Target, work: impl FnOnce(&Cache, &Project) -> Result<()>) {
    if target.build_folder != target.workspace.join("target") {
        return;
    }
    let Some(project) = Project::read(&target.workspace) else { return };
    if let Err(error) = Cache::open().and_then(|cache| work(&cache, &project)) {
        eprintln!("warning: projects cannot share the library's build: {error:#}");
    }
}

struct Cache {
    folder: PathBuf,
    _lock: File,
}

impl Cache {
    fn open() -> Result<Cache> {
        let folder = etcetera::choose_base_strategy()?.cache_dir().join("universe/library");
        fs::create_dir_all(folder.join("builds"))?;
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;
        Ok(Cache { folder, _lock: lock })
    }

    fn restore(&self, project: &Project, profile: Profile) -> Result<()> {
        let others = self.remember(project)?;
        let (target, folders) = (project.target(), profile.folders());
        // Crates from two builds may not fit together.
        if folders.iter().any(|folder| target.join(folder).exists()) {
            return Ok(());
        }
        for other in others.iter().filter_map(|folder| project.read_alike(folder)) {
            if files::have_one_owner(&other.target(), &self.folder) {
                self.store(&other, profile)?;
            }
        }
        let build = self.build_for(project, profile);
        if !build.exists() {
            return Ok(());
        }
        files::write(&build.join(USED), "")?;
        files::write(&target.join("CACHEDIR.TAG"), TAG)?;
        let unfinished = tempfile::tempdir_in(&target)?;
        Units::find(&build, profile, |_| true).copy_to(unfinished.path())?;
        for folder in folders.iter().filter(|folder| unfinished.path().join(folder).exists()) {
            fs::create_dir_all(target.join(folder).with_file_name(""))?;
            fs::rename(unfinished.path().join(folder), target.join(folder))?;
        }
        Ok(())
    }

    fn store(&self, project: &Project, profile: Profile) -> Result<()> {
        let Some(_locks) = project.keep_cargo_out(profile) else { return Ok(()) };
        let build = self.build_for(project, profile);
        let units = Units::find(&project.target(), profile, |name| project.shares(name));
        let is_better = units.worth() > Units::find(&build, profile, |_| true).worth();
        if !is_better || !project.was_built_by_its_rustc() {
            return Ok(());
        }
        let (unfinished, old) = (self.folder.join("unfinished"), self.folder.join("old"));
        files::remove_folder(&unfinished)?;
        units.copy_to(&unfinished)?;
        files::write(&unfinished.join(USED), "")?;
        discard(&build, &old)?;
        fs::rename(&unfinished, &build)?;
        beyond_limit(&self.folder.join("builds"), MOST_BYTES)?
            .iter()
            .try_for_each(|build| discard(build, &old))
    }

    fn build_for(&self, project: &Project, profile: Profile) -> PathBuf {
        self.folder.join("builds").join(format!("{}-{:016x}", profile.name(), project.key))
    }

    /// Adds `project` to the list, and gives the others.
    fn remember(&self, project: &Project) -> Result<Vec<PathBuf>> {
        let file = self.folder.join("projects");
        let listed = serde_json::from_slice(&fs::read(&file).unwrap_or_default());
        let mut others: Vec<PathBuf> = listed.unwrap_or_default();
        others.retain(|other| *other != project.folder && other.exists());
        others.truncate(MOST_PROJECTS - 1);
        let all: Vec<&PathBuf> = [&project.folder].into_iter().chain(&others).collect();
        files::write(&file, serde_json::to_vec(&all)?)?;
        Ok(others)
    }
}

/// It moves to `bin` first, so that an interruption leaves no half of a build in use.
fn discard(build: &Path, bin: &Path) -> Result<()> {
    files::remove_folder(bin)?;
    if build.exists() {
        fs::rename(build, bin)?;
    }
    files::remove_folder(bin)
}

/// The builds in `folder` for which those that were used more lately leave no room.
fn beyond_limit(folder: &Path, most_bytes: u64) -> Result<Vec<PathBuf>> {
    let mut builds: Vec<PathBuf> = fs::read_dir(folder)?.flatten().map(|it| it.path()).collect();
    builds.retain(|build| build.is_dir());
    builds.sort_by_cached_key(|build| Reverse(modified(&build.join(USED))));
    let mut bytes = 0;
    builds.retain(|build| {
        let sizes = WalkDir::new(build).into_iter().flatten().flat_map(|entry| entry.metadata());
        bytes += sizes.filter(|it| it.is_file()).map(|it| it.len()).sum::<u64>();
        bytes > most_bytes
    });
    Ok(builds)
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).ok()?.modified().ok()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_builds_that_were_used_longest_ago_go_first() {
        let folder = tempfile::tempdir().unwrap();
        for (name, days_ago) in [("a", 2), ("b", 9), ("c", 1)] {
            let build = folder.path().join(name);
            files::write(&build.join("debug/deps/lib.rlib"), [0; 100]).unwrap();
            let date = SystemTime::now() - Duration::from_hours(24 * days_ago);
            File::create(build.join(USED)).unwrap().set_modified(date).unwrap();
        }
        let beyond = |bytes| beyond_limit(folder.path(), bytes).unwrap();
        assert!(beyond(300).is_empty());
        assert_eq!(beyond(299), [folder.path().join("b")]);
        assert_eq!(beyond(199), [folder.path().join("a"), folder.path().join("b")]);
    }
}
