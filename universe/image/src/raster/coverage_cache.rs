//! Keeps the coverage of shapes and letters, which are drawn again and again.

use foldhash::HashMap;

use super::area::{Area, Pixel};
use super::coverage::{Coverage, SIDE, Tile};
use super::outline::Outline;
use super::scanner::{Scanner, scan};
use crate::tree::{Fingerprint, Path};

/// With these, it stays within 8 MiB.
const MOST_TILES: usize = 1 << 16;
const MOST_ENTRIES: usize = 28_000;
/// An outline that is no wider or higher than this is scanned in full, wherever it is cut off.
const SMALL: usize = 64;

#[derive(Default)]
pub(super) struct CoverageCache {
    /// Those of all entries.
    tiles: Vec<Tile>,
    entries: HashMap<Fingerprint, Entry>,
    /// Room to work in.
    path: Path,
    outline: Outline,
    scanner: Scanner,
}

#[derive(Clone, Copy)]
struct Entry {
    tiles: [u32; 2],
    /// The pixels that the outline touches, and the part of those that has been scanned.
    bounds: Area,
    scanned: Area,
}

/// An outline in its place.
#[derive(Clone, Copy)]
pub(super) struct PlacedOutline {
    /// Stands for all that the outline depends on.
    pub key: Fingerprint,
    /// The pixel that the outline is measured from.
    pub origin: Pixel,
    /// No part outside this will be wanted while it stays in its place.
    pub visible: Area,
}

/// Where in the cache the tiles of a placed outline are, until the cache is cleared.
#[derive(Clone, Copy)]
pub(super) struct KeptCoverage {
    tiles: [u32; 2],
    origin: Pixel,
}

impl CoverageCache {
    /// The coverage of `placed`, and the part of `area` that it lies in. Only if it must, it has `trace` fill an empty outline, and
    /// lends it an empty path for that.
    #[inline]
    pub fn find(
        &mut self,
        placed: PlacedOutline,
        area: Area,
        trace: impl Fn(&mut Path, &mut Outline),
    ) -> (KeptCoverage, Area) {
        let (origin, wanted) = (placed.origin, area.seen_from(placed.origin));
        let entry = match self.entries.get(&placed.key) {
            Some(entry) if entry.scanned.contains(wanted.intersect(entry.bounds)) => *entry,
            // A shape that is wanted in two parts is likely to be wanted in more.
            Some(_) => self.add(placed.key, placed.visible.seen_from(origin), &trace),
            None => self.add(placed.key, wanted, &trace),
        };
        (KeptCoverage { tiles: entry.tiles, origin }, area.intersect(entry.bounds.shifted(origin)))
    }

    fn add(
        &mut self,
        key: Fingerprint,
        wanted: Area,
        trace: &dyn Fn(&mut Path, &mut Outline),
    ) -> Entry {
        self.path.0.clear();
        self.outline.clear();
        trace(&mut self.path, &mut self.outline);
        let (bounds, first) = (self.outline.area(), self.tiles.len() as u32);
        let is_small = bounds.width().max(bounds.rows().len()) <= SMALL;
        let mut scanned = if is_small { bounds } else { bounds.intersect(wanted) };
        if !scanned.is_empty() {
            // Strips are counted from the outline's top, so that each is always scanned alike.
            scanned.top -= (scanned.top - bounds.top) % SIDE;
            scanned.bottom += (scanned.top - scanned.bottom).rem_euclid(SIDE);
            scan(&mut self.scanner, &self.outline.edges, scanned, &mut self.tiles);
        }
        let entry = Entry { tiles: [first, self.tiles.len() as u32], bounds, scanned };
        self.entries.insert(key, entry);
        entry
    }

    #[inline]
    pub fn get(
        &self,
        KeptCoverage { tiles: [first, end], origin }: KeptCoverage,
        area: Area,
    ) -> Coverage<'_> {
        Coverage { tiles: &self.tiles[first as usize..end as usize], origin, area }
    }

    /// Leaves out the tiles of `kept` that lie above `top`.
    #[inline]
    pub fn skip_to(&self, top: i32, kept: &mut KeptCoverage) {
        let tiles = self.get(*kept, Area::default()).tiles;
        let is_above = |tile: &Tile| tile.y + SIDE + kept.origin.y <= top;
        if tiles.first().is_some_and(is_above) {
            kept.tiles[0] += tiles.partition_point(is_above) as u32;
        }
    }

    /// Whether more than so many eighths of its room are used.
    #[inline]
    pub fn is_fuller_than(&self, eighths: usize) -> bool {
        self.tiles.len() > MOST_TILES / 8 * eighths
            || self.entries.len() > MOST_ENTRIES / 8 * eighths
    }

    /// What is still in use comes back within a frame.
    pub fn clear(&mut self) {
        self.tiles.clear();
        self.tiles.shrink_to(MOST_TILES);
        self.entries.clear();
        self.entries.shrink_to(MOST_ENTRIES);
    }

    /// The bytes that it holds.
    #[cfg(test)]
    pub fn measure(&self) -> usize {
        let table = self.entries.capacity() * 8 / 7 * (size_of::<(Fingerprint, Entry)>() + 1);
        table + self.tiles.capacity() * size_of::<Tile>()
    }
}
