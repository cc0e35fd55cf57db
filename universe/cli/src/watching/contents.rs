//! Tells an edit from what only looks like one: a file that has the same bytes as before, or an
//! asset that the program writes itself.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// An asset that changes this soon after a start may have been written by the program.
const SOON: Duration = Duration::from_millis(1500);
/// It was, if that follows so many starts in a row.
const STARTS_TO_BE_SURE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Edit {
    /// Code was saved as it was.
    Touch,
    Change,
}

pub struct Contents {
    assets: PathBuf,
    hasher: RandomState,
    /// The hash and the date of each file, as last seen.
    seen: BTreeMap<PathBuf, (u64, Option<SystemTime>)>,
    last_start: Instant,
    /// How many starts in a row were soon followed by a change of assets alone.
    echoes: u32,
    /// When the program last wrote each of those that it writes.
    written: BTreeMap<PathBuf, Instant>,
}

impl Contents {
    pub fn new(assets: PathBuf) -> Contents {
        let (seen, written) = Default::default();
        let (hasher, last_start) = (RandomState::new(), Instant::now());
        Contents { assets, hasher, seen, last_start, echoes: 0, written }
    }

    /// Takes a first look at `file`.
    pub fn meet(&mut self, file: &Path) {
        if !self.seen.contains_key(file) {
            self.look_at(file);
        }
    }

    pub fn note_start(&mut self, now: Instant) {
        self.last_start = now;
    }

    /// What it means that something has happened to these files.
    pub fn judge(&mut self, files: &BTreeSet<PathBuf>, now: Instant) -> Option<Edit> {
        let (mut of_code, mut assets) = (None, Vec::new());
        for file in files {
            match (self.look_at(file), file.starts_with(&self.assets)) {
                (Some(Edit::Change), true) => assets.push(file),
                (edit, false) if edit > of_code => of_code = edit,
                _ => {}
            }
        }
        let is_soon = |time: Instant| now.duration_since(time) < SOON;
        if self.echoes < STARTS_TO_BE_SURE && (of_code == Some(Edit::Change) || !assets.is_empty())
        {
            let is_echo = of_code.is_none() && is_soon(self.last_start);
            self.echoes = if is_echo { self.echoes + 1 } else { 0 };
        }
        let mut edit = of_code;
        for asset in assets {
            let goes_on = self.written.get(asset).is_some_and(|time| is_soon(*time));
            if self.echoes == STARTS_TO_BE_SURE && (is_soon(self.last_start) || goes_on) {
                self.written.insert(asset.clone(), now);
            } else {
                edit = Some(Edit::Change);
            }
        }
        edit
    }

    fn look_at(&mut self, file: &Path) -> Option<Edit> {
        let Ok(bytes) = fs::read(file) else {
            // It may have been a folder.
            let count = self.seen.len();
            self.seen.retain(|seen, _| !seen.starts_with(file) || seen.exists());
            return (self.seen.len() < count).then_some(Edit::Change);
        };
        let now =
            (self.hasher.hash_one(bytes), fs::metadata(file).and_then(|it| it.modified()).ok());
        match self.seen.insert(file.to_owned(), now) {
            Some(before) if before == now => None,
            Some((hash, _)) if hash == now.0 => Some(Edit::Touch),
            _ => Some(Edit::Change),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write;

    #[test]
    fn an_asset_that_changes_after_each_start_is_the_programs_own_until_someone_else_saves_it() {
        let folder = tempfile::tempdir().unwrap();
        let (file, start) = (folder.path().join("assets/log.txt"), Instant::now());
        let mut contents = Contents::new(folder.path().join("assets"));
        let mut write_at = |seconds: u64| {
            let now = start + Duration::from_secs(seconds);
            write(&file, seconds.to_string()).unwrap();
            let edit = contents.judge(&BTreeSet::from([file.clone()]), now);
            edit.inspect(|_| contents.note_start(now)).is_some()
        };
        let restarts = [0, 1, 2, 3, 4, 5, 20, 21].map(&mut write_at);
        assert_eq!(restarts, [true, true, false, false, false, false, true, false]);
    }
}
