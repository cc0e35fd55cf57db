//! Keeps the files that were decoded lately, because beginners load them in handlers.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash};
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::quality::FixedState;

use crate::{files, status};

/// What an entry costs beside its pixels or samples.
const ENTRY_BYTES: usize = 1024;
/// How far a cache may grow. A page has 1 GiB for everything.
const MOST_BYTES: usize = if usize::BITS > 32 { 2 << 30 } else { 512 << 20 };
/// How many keys of files and of forgotten values are kept.
const MOST_KEYS: usize = 100_000;

/// It forgets what was used longest ago. If that is wanted again, it grows, so that files which
/// are used in turn don't push each other out for ever.
pub struct Cache<V> {
    state: Mutex<State<V>>,
    bytes_of: fn(&V) -> usize,
}

struct State<V> {
    entries: BTreeMap<u64, Entry<V>>,
    forgotten: BTreeSet<u64>,
    /// The key of a file's contents, by that of its version.
    files: BTreeMap<u64, u64>,
    bytes: usize,
    room: usize,
    /// Counts the look-ups.
    now: u64,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    last_use: u64,
}

impl<V: Clone> Cache<V> {
    /// A cache that has `room` for so many bytes at first.
    pub const fn new(room: usize, bytes_of: fn(&V) -> usize) -> Cache<V> {
        let state = State {
            entries: BTreeMap::new(),
            forgotten: BTreeSet::new(),
            files: BTreeMap::new(),
            bytes: 0,
            room,
            now: 0,
        };
        Cache { state: Mutex::new(state), bytes_of }
    }

    /// The value that `key` stands for. Calls `make` only if it must.
    pub fn get<E>(&self, key: u64, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        if let Some(value) = self.lock().get(key) {
            return Ok(value);
        }
        let value = status::decoding(make)?;
        self.lock().insert(key, value.clone(), ENTRY_BYTES + (self.bytes_of)(&value));
        Ok(value)
    }

    pub fn of_bytes<E>(&self, bytes: &[u8], decode: fn(&[u8]) -> Result<V, E>) -> Result<V, E> {
        self.get(hash(bytes), || decode(bytes))
    }

    /// Reads the file only if it may have changed.
    pub fn of_file<E>(
        &self,
        path: &Path,
        decode: fn(&[u8]) -> Result<V, E>,
    ) -> io::Result<Result<V, E>> {
        let version = files::version(path).map(hash);
        let known = version.and_then(|version| self.lock().files.get(&version).copied());
        if let Some(value) = known.and_then(|key| self.lock().get(key)) {
            return Ok(Ok(value));
        }
        let bytes = files::read(path)?;
        let key = hash(&bytes[..]);
        self.lock().files.extend(version.map(|version| (version, key)));
        Ok(self.get(key, || decode(&bytes)))
    }

    fn lock(&self) -> MutexGuard<'_, State<V>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<V: Clone> State<V> {
    fn get(&mut self, key: u64) -> Option<V> {
        self.now += 1;
        let entry = self.entries.get_mut(&key)?;
        entry.last_use = self.now;
        Some(entry.value.clone())
    }

    fn insert(&mut self, key: u64, value: V, bytes: usize) {
        if self.forgotten.remove(&key) {
            self.room = MOST_BYTES.min(self.room + bytes);
        }
        self.remove(key);
        self.bytes += bytes;
        while self.bytes > self.room
            && let Some((&oldest, _)) = self.entries.iter().min_by_key(|(_, entry)| entry.last_use)
        {
            self.remove(oldest);
            self.forgotten.insert(oldest);
        }
        self.entries.insert(key, Entry { value, bytes, last_use: self.now });
        if self.forgotten.len() + self.files.len() > MOST_KEYS {
            (self.forgotten, self.files) = Default::default();
        }
    }

    fn remove(&mut self, key: u64) {
        self.bytes -= self.entries.remove(&key).map_or(0, |entry| entry.bytes);
    }
}

fn hash(value: impl Hash) -> u64 {
    FixedState::with_seed(0).hash_one(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which of `keys` must be made, in a cache that has room for two at first.
    fn made(keys: &[u64]) -> Vec<u64> {
        let cache = Cache::new(2 * ENTRY_BYTES, |()| 0);
        let mut made = Vec::new();
        for &key in keys {
            let make = || {
                made.push(key);
                io::Result::Ok(())
            };
            cache.get(key, make).unwrap();
        }
        made
    }

    #[test]
    fn the_value_that_was_used_longest_ago_makes_room() {
        assert_eq!(made(&[1, 2, 1, 3, 1, 3, 2]), [1, 2, 3, 2]);
    }

    #[test]
    fn values_that_are_used_in_turn_are_made_at_most_twice() {
        assert_eq!(made(&[1, 2, 3, 4, 5].repeat(9)), [1, 2, 3, 4, 5, 1, 2, 3]);
    }
}
