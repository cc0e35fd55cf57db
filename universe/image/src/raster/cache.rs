//! A cache with a bound on its memory.

use foldhash::HashMap;

use crate::tree::Fingerprint;

/// What an entry costs beside its own bytes, with the spare room of the table and the allocator.
const ENTRY_BYTES: usize = 160;

pub(super) trait HeapSize {
    /// What it holds on the heap.
    fn bytes(&self) -> usize;
}

/// Rather than grow past `MOST_BYTES`, it starts afresh: what is in use comes back in one frame.
pub(super) struct Cache<T, const MOST_BYTES: usize> {
    entries: HashMap<Fingerprint, T>,
    bytes: usize,
}

impl<T, const MOST_BYTES: usize> Default for Cache<T, MOST_BYTES> {
    fn default() -> Self {
        Cache { entries: HashMap::default(), bytes: 0 }
    }
}

impl<T: HeapSize, const MOST_BYTES: usize> Cache<T, MOST_BYTES> {
    #[inline]
    pub fn get(&self, key: Fingerprint) -> Option<&T> {
        self.entries.get(&key)
    }

    pub fn insert(&mut self, key: Fingerprint, entry: T) {
        let bytes = ENTRY_BYTES + entry.bytes();
        if self.bytes + bytes > MOST_BYTES {
            *self = Cache::default();
        }
        self.bytes += bytes;
        if let Some(old) = self.entries.insert(key, entry) {
            self.bytes -= ENTRY_BYTES + old.bytes();
        }
    }

    /// The bytes that it holds, counted afresh.
    #[cfg(test)]
    pub fn measure(&self) -> usize {
        let table = self.entries.capacity() * 8 / 7 * (size_of::<(Fingerprint, T)>() + 1);
        table + self.entries.values().map(T::bytes).sum::<usize>()
    }
}
