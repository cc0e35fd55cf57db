//! Notices when a file that the program is made from is saved.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use walkdir::WalkDir;

use super::contents::{Contents, Edit};
use crate::files::has_extension;

/// An editor saves in several steps. It is done when nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(30);
/// A file that never stops changing keeps the others waiting no longer than this.
const LONGEST_EDIT: Duration = Duration::from_secs(1);
/// The folders of a package that are watched with all that is in them.
const FOLDERS: [&str; 4] = ["src", "examples", "tests", "assets"];

pub struct Edits {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    package: PathBuf,
    contents: Contents,
    /// The files that the good builds have read, of other packages and of `include_bytes!` too.
    sources: BTreeSet<PathBuf>,
    /// The folders that are watched for those alone.
    other_folders: BTreeSet<PathBuf>,
    /// Whether a file outside `FOLDERS` has changed.
    needs_cargo: bool,
}

impl Edits {
    pub fn new(package: &Path) -> Result<Edits> {
        let (sender, events) = channel();
        let package = dunce::canonicalize(package)?;
        let mut watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
        // Not recursive, as `target` is large, and changes all the time.
        watcher.watch(&package, RecursiveMode::NonRecursive).context("cannot watch files")?;
        let mut edits = Edits {
            watcher,
            events,
            contents: Contents::new(package.join("assets")),
            package,
            sources: BTreeSet::new(),
            other_folders: BTreeSet::new(),
            needs_cargo: false,
        };
        for name in FOLDERS {
            edits.watch_folder(&edits.package.join(name));
        }
        for name in FOLDERS.into_iter().chain(["Cargo.toml"]) {
            for file in edits.files_that_matter(&edits.package.join(name)) {
                edits.contents.meet(&file);
            }
        }
        Ok(edits)
    }

    /// Also watches the files that cargo or rustc has listed in `list`.
    pub fn follow_sources_in(&mut self, list: &Path) {
        for source in sources_in(&fs::read_to_string(list).unwrap_or_default()) {
            self.sources.extend(dunce::canonicalize(self.package.join(source)));
        }
        self.sources.iter().for_each(|source| self.contents.meet(source));
        for folder in self.sources.iter().filter_map(|source| source.parent()) {
            let is_watched = folder == self.package || self.is_in_its_folders(folder);
            if !is_watched && self.other_folders.insert(folder.to_owned()) {
                let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
            }
        }
    }

    /// The program has started, or is still at its start.
    pub fn note_start(&mut self) {
        self.contents.note_start(Instant::now());
    }

    /// Waits up to `time` for an edit, and then for its end.
    pub fn wait(&mut self, time: Duration) -> Option<Edit> {
        let (mut end, mut paths) = (Instant::now() + time, BTreeSet::new());
        let latest_end = end + LONGEST_EDIT;
        while let Some(left) = end.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            let Some(mut event) = event.ok().filter(|it| !it.kind.is_access()) else { continue };
            if event.need_rescan() {
                event.paths.extend(FOLDERS.map(|name| self.package.join(name)));
                event.paths.extend(self.sources.iter().cloned());
            }
            for path in event.paths {
                if self.is_one_of_its_folders(&path) && !event.kind.is_remove() {
                    self.watch_folder(&path);
                }
                if self.is_in_its_folders(&path) || self.matters(&path) {
                    end = latest_end.min(Instant::now() + QUIET);
                    paths.insert(path);
                }
            }
        }
        let files: BTreeSet<PathBuf> =
            paths.iter().flat_map(|it| self.files_that_matter(it)).collect();
        // A new `lib.rs` makes a library, of which only cargo knows.
        let is_for_cargo = |it: &PathBuf| !self.is_in_its_folders(it) || it.ends_with("src/lib.rs");
        self.needs_cargo |= files.iter().any(is_for_cargo);
        self.contents.judge(&files, Instant::now())
    }

    /// Those at or below `path`. If nothing is there any more, it is `path` itself.
    fn files_that_matter(&self, path: &Path) -> Vec<PathBuf> {
        if !path.exists() {
            return vec![path.to_owned()];
        }
        let paths = WalkDir::new(path).into_iter().flatten().map(|entry| entry.into_path());
        paths.filter(|path| path.is_file() && self.matters(path)).collect()
    }

    /// Whether the edits since the last call may have changed more than the program's own code.
    pub fn take_need_for_cargo(&mut self) -> bool {
        std::mem::take(&mut self.needs_cargo)
    }

    fn is_in_its_folders(&self, path: &Path) -> bool {
        FOLDERS.iter().any(|name| path.starts_with(self.package.join(name)))
    }

    /// It need not be there yet.
    fn watch_folder(&mut self, folder: &Path) {
        let _ = self.watcher.watch(folder, RecursiveMode::Recursive);
    }

    fn is_one_of_its_folders(&self, path: &Path) -> bool {
        FOLDERS.iter().any(|name| path == self.package.join(name))
    }

    fn matters(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_an_editors = name.starts_with(['.', '#']) || name.ends_with('~');
        let is_asset = path.starts_with(self.package.join("assets"));
        let is_code = has_extension(path, "rs") || name == "Cargo.toml";
        self.sources.contains(path) || (!is_an_editors && (is_asset || is_code))
    }
}

/// Cargo writes the rule of a makefile, in which a backslash keeps a space inside a path.
fn sources_in(rule: &str) -> Vec<String> {
    let (_program, sources) =
        rule.lines().next().and_then(|it| it.split_once(": ")).unwrap_or_default();
    sources.replace("\\ ", "\0").split(' ').map(|path| path.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write;

    #[test]
    fn a_path_may_have_spaces_and_a_drive() {
        let rule = "C:\\My\\ Game\\target\\a.exe: C:\\My\\ Game\\src\\main.rs /b.png\n";
        assert_eq!(sources_in(rule), ["C:\\My Game\\src\\main.rs", "/b.png"]);
    }

    fn next_edit(edits: &mut Edits) -> Edit {
        (0..600).find_map(|_| edits.wait(Duration::from_millis(100))).expect("there is an edit")
    }

    #[test]
    fn new_attributes_or_the_same_bytes_are_no_change_and_a_folder_that_goes_is_one() {
        let folder = tempfile::tempdir().unwrap();
        let [code, asset] = ["src/main.rs", "assets/a/b.png"].map(|it| folder.path().join(it));
        [&code, &asset].iter().for_each(|file| write(file, "old").unwrap());
        let mut edits = Edits::new(folder.path()).unwrap();
        write(&asset, "old").unwrap();
        fs::set_permissions(&code, fs::metadata(&code).unwrap().permissions()).unwrap();
        assert_eq!(edits.wait(Duration::from_millis(300)), None);
        write(&code, "old").unwrap();
        assert_eq!(next_edit(&mut edits), Edit::Touch);
        fs::rename(folder.path().join("assets/a"), folder.path().join("gone")).unwrap();
        assert_eq!(next_edit(&mut edits), Edit::Change);
    }

    #[test]
    fn code_assets_and_included_files_count_and_what_a_game_or_an_editor_writes_does_not() {
        let folder = tempfile::tempdir().unwrap();
        let file = |path| folder.path().join(path);
        write(&file("game/src/main.rs"), "").unwrap();
        write(&file("shared/map.txt"), "").unwrap();
        let map = file("shared/map.txt").display().to_string().replace(' ', "\\ ");
        write(&file("game/target/game.d"), format!("game: {map}\n")).unwrap();
        let mut edits = Edits::new(&file("game")).unwrap();
        edits.follow_sources_in(&file("game/target/game.d"));
        for path in ["game/shot.png", "game/Cargo.lock", "game/src/.#main.rs", "game/target/a.rs"] {
            write(&file(path), "new").unwrap();
        }
        fs::create_dir(file("game/assets")).unwrap();
        assert_eq!(edits.wait(Duration::from_millis(300)), None);
        for path in ["game/src/main.rs", "game/Cargo.toml", "shared/map.txt", "game/assets/a.png"] {
            write(&file(path), "new").unwrap();
            assert_eq!(next_edit(&mut edits), Edit::Change, "{path}");
            let is_its_own = path.contains("/src/") || path.contains("/assets/");
            assert_eq!(edits.take_need_for_cargo(), !is_its_own, "{path}");
        }
    }
}
