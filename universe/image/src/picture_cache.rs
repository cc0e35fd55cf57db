//! Keeps the pictures that were decoded lately, because beginners load them in `to_draw`.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::tree::{Content, Fingerprint, Geometry, Image};

/// There is room for two of a phone's photos.
const MOST_BYTES: usize = 512 << 20;
/// What an entry costs beside its pixels.
const ENTRY_BYTES: usize = 1024;

static CACHE: Mutex<PictureCache> = Mutex::new(PictureCache::new(MOST_BYTES));

struct PictureCache {
    entries: BTreeMap<u64, Entry>,
    bytes_left: isize,
    /// Counts the look-ups.
    now: u64,
}

struct Entry {
    image: Image,
    last_use: u64,
}

/// The picture that `key` stands for. Calls `make` only if it must.
pub(super) fn cached<E>(
    key: Fingerprint,
    make: impl FnOnce() -> Result<Image, E>,
) -> Result<Image, E> {
    if let Some(image) = lock().get(key) {
        return Ok(image);
    }
    let image = make()?;
    lock().insert(key, image.clone());
    Ok(image)
}

fn lock() -> MutexGuard<'static, PictureCache> {
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PictureCache {
    const fn new(most_bytes: usize) -> PictureCache {
        PictureCache { entries: BTreeMap::new(), bytes_left: most_bytes as isize, now: 0 }
    }

    fn get(&mut self, key: Fingerprint) -> Option<Image> {
        self.now += 1;
        let entry = self.entries.get_mut(&key.0)?;
        entry.last_use = self.now;
        Some(entry.image.clone())
    }

    /// Makes room by forgetting the pictures that were used longest ago.
    fn insert(&mut self, key: Fingerprint, image: Image) {
        self.remove(key.0);
        self.bytes_left -= bytes_of(&image);
        while self.bytes_left < 0
            && let Some((&oldest, _)) = self.entries.iter().min_by_key(|(_, entry)| entry.last_use)
        {
            self.remove(oldest);
        }
        self.entries.insert(key.0, Entry { image, last_use: self.now });
    }

    fn remove(&mut self, key: u64) {
        if let Some(entry) = self.entries.remove(&key) {
            self.bytes_left += bytes_of(&entry.image);
        }
    }
}

/// For a bitmap, which may be scaled.
fn bytes_of(image: &Image) -> isize {
    match &image.0.content {
        Content::Group(_, parts) => bytes_of(&parts.as_slice()[0].image),
        Content::Shape(shape) => match &shape.geometry {
            Geometry::Bitmap(view) => {
                (ENTRY_BYTES + size_of_val(&*view.shared.bitmap.pixels)) as isize
            }
            _ => ENTRY_BYTES as isize,
        },
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::api::*;

    #[test]
    fn the_same_bytes_are_decoded_once() {
        let first = bitmap(include_bytes!("ship.gif"));
        assert!(Arc::ptr_eq(&first.0, &bitmap(include_bytes!("ship.gif")).0));
        assert!(Arc::ptr_eq(&first.0, &bitmap_file("src/image/ship.gif").0));
    }

    #[test]
    fn the_picture_that_was_used_longest_ago_makes_room() {
        let mut cache = PictureCache::new(2 * (ENTRY_BYTES + 400));
        for key in [1, 2, 1, 3].map(Fingerprint) {
            if cache.get(key).is_none() {
                cache.insert(key, freeze(square(10, Solid, RED)));
            }
        }
        assert_eq!([1, 2, 3].map(|key| cache.get(Fingerprint(key)).is_some()), [true, false, true]);
    }
}
