//! Keeps the coverage of shapes and letters, which are drawn again and again.
//!
//! Coverage is made in frames that move with the shape: its own box if it is small, and tiles of
//! that box if it is large. So it never depends on which part of the picture is wanted.

use std::cell::LazyCell;

use foldhash::HashMap;

use super::area::{Area, Pixel};
use super::blend::Shades;
use super::cover::Cover;
use super::outline::Outline;
use crate::image::tree::Fingerprint;

/// Rather than grow past this, the cache starts afresh.
const MOST_BYTES: usize = 8 << 20;
/// What an entry costs beside its cover, with the spare room of the table and of the allocator.
const ENTRY_BYTES: usize = 160;
/// Wide, because tiny-skia's work goes by the row.
const TILE: Pixel = Pixel { x: 1024, y: 128 };
/// No picture reaches this far, and sums of such numbers fit an `i32`.
const FARTHEST: f64 = (1 << 28) as f64;

/// An outline in its place.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    /// Stands for all that the outline depends on.
    pub key: Fingerprint,
    /// The pixel that the outline is measured from.
    pub origin: Pixel,
    /// See [`Outline::coverage`].
    pub fineness: usize,
}

enum Entry {
    Whole(Cover),
    /// Each tile of this box has an entry of its own, once it has been needed.
    Tiled(Area),
}

impl Entry {
    fn bytes(&self) -> usize {
        if let Entry::Whole(cover) = self { cover.bytes() } else { 0 }
    }
}

#[derive(Default)]
pub(super) struct Covers {
    entries: HashMap<Fingerprint, Entry>,
    bytes: usize,
}

impl Covers {
    /// Shows `visit` the parts of `area` that `stamp` covers. Calls `outline` only if it must.
    #[inline]
    pub fn parts(
        &mut self,
        stamp: Stamp,
        area: Area,
        outline: impl Fn() -> Outline,
        mut visit: impl FnMut(Area, Shades),
    ) {
        match self.entries.get(&stamp.key) {
            Some(Entry::Whole(cover)) => cover.parts(stamp.origin, area, visit),
            _ => self.new_or_tiled_parts(stamp, area, &outline, &mut visit),
        }
    }

    fn new_or_tiled_parts(
        &mut self,
        Stamp { key, origin, fineness }: Stamp,
        area: Area,
        outline: &dyn Fn() -> Outline,
        visit: &mut dyn FnMut(Area, Shades),
    ) {
        let outline = LazyCell::new(outline);
        let cover = |frame: Area| {
            let shades = (!frame.is_empty()).then(|| outline.coverage(frame, fineness)).flatten();
            Entry::Whole(shades.map(|shades| Cover::new(frame, shades)).unwrap_or_default())
        };
        let whole = self.entry(key, || {
            let frame = Area::touched_by(outline.bounds().map(|it| it.clamp(-FARTHEST, FARTHEST)));
            let tile = Area::of_size(TILE.x as usize, TILE.y as usize);
            let small = frame.width() <= tile.width() && frame.pixel_count() <= tile.pixel_count();
            if small && frame.rows().len() <= tile.width() {
                cover(frame)
            } else {
                Entry::Tiled(frame)
            }
        });
        let frame = match whole {
            Entry::Whole(cover) => return cover.parts(origin, area, visit),
            Entry::Tiled(frame) => *frame,
        };
        let wanted = area.shifted(Pixel { x: -origin.x, y: -origin.y }).intersect(frame);
        for tile in tiles(frame, wanted) {
            let key = key.and(Fingerprint::of((tile.left, tile.top)));
            if let Entry::Whole(cover) = self.entry(key, || cover(tile)) {
                cover.parts(origin, area, &mut *visit);
            }
        }
    }

    /// The bytes that it holds, counted afresh.
    #[cfg(test)]
    pub fn measure(&self) -> usize {
        let table = self.entries.capacity() * 8 / 7 * (size_of::<(Fingerprint, Entry)>() + 1);
        table + self.entries.values().map(Entry::bytes).sum::<usize>()
    }

    fn entry(&mut self, key: Fingerprint, make: impl FnOnce() -> Entry) -> &Entry {
        if !self.entries.contains_key(&key) {
            let entry = make();
            let bytes = ENTRY_BYTES + entry.bytes();
            if self.bytes + bytes > MOST_BYTES {
                *self = Covers::default();
            }
            self.bytes += bytes;
            self.entries.insert(key, entry);
        }
        &self.entries[&key]
    }
}

/// The tiles of `frame` that hold a part of `wanted`.
fn tiles(frame: Area, wanted: Area) -> impl Iterator<Item = Area> {
    let first = Pixel {
        x: wanted.left - (wanted.left - frame.left) % TILE.x,
        y: wanted.top - (wanted.top - frame.top) % TILE.y,
    };
    let tops = (first.y..wanted.bottom).step_by(TILE.y as usize);
    tops.filter(move |_| !wanted.is_empty()).flat_map(move |top| {
        (first.x..wanted.right).step_by(TILE.x as usize).map(move |left| {
            Area { left, top, right: left + TILE.x, bottom: top + TILE.y }.intersect(frame)
        })
    })
}
