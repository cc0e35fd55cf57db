//! Keeps the coverage of shapes and letters, which are drawn again and again.
//!
//! Coverage is made in frames that move with the shape: its own box if it is small, and tiles of
//! that box if it is large. So it never depends on which part of the picture is wanted.

use std::cell::LazyCell;

use super::area::{Area, Pixel};
use super::blend::Alphas;
use super::cache::{Cache, HeapSize};
use super::coverage::Coverage;
use super::outline::Outline;
use crate::tree::Fingerprint;

/// Wide, because tiny-skia's work goes by the row.
const TILE: Pixel = Pixel { x: 1024, y: 128 };

/// A plain polygon with no more pixels than this is first drawn without being kept.
const SMALL: usize = 96 * 96;

pub(super) type CoverageCache = Cache<Entry, { 8 << 20 }>;

pub(super) enum Entry {
    Whole(Coverage),
    /// Each tile of this box has an entry of its own, once it has been needed.
    Tiled(Area),
    /// A small polygon may change in every frame, so it is kept only when it is needed again.
    Seen,
}

impl HeapSize for Entry {
    fn bytes(&self) -> usize {
        if let Entry::Whole(coverage) = self { coverage.bytes() } else { 0 }
    }
}

/// An outline in its place.
#[derive(Clone, Copy)]
pub(super) struct PlacedOutline {
    /// Stands for all that the outline depends on.
    pub key: Fingerprint,
    /// The pixel that the outline is measured from.
    pub origin: Pixel,
    /// See [`Outline::coverage`].
    pub oversampling: usize,
}

impl PlacedOutline {
    /// Shows `visit` the parts of `area` that it covers. Calls `outline` only if it must.
    #[inline]
    pub fn parts(
        self,
        coverages: &mut CoverageCache,
        area: Area,
        outline: impl Fn() -> Outline,
        mut visit: impl FnMut(Area, Alphas),
    ) {
        match coverages.get(self.key) {
            Some(Entry::Whole(coverage)) => coverage.parts(self.origin, area, visit),
            _ => self.new_or_tiled_parts(coverages, area, &outline, &mut visit),
        }
    }

    fn new_or_tiled_parts(
        self,
        coverages: &mut CoverageCache,
        area: Area,
        outline: &dyn Fn() -> Outline,
        visit: &mut dyn FnMut(Area, Alphas),
    ) {
        let (PlacedOutline { key, origin, oversampling }, outline) = (self, LazyCell::new(outline));
        let frame = match coverages.get(key) {
            Some(&Entry::Tiled(frame)) => frame,
            entry => {
                let (frame, is_new) = (Area::near(outline.bounds()), entry.is_none());
                if frame.width() > TILE.x as usize || frame.rows().len() > TILE.y as usize {
                    coverages.insert(key, Entry::Tiled(frame));
                    frame
                } else if is_new
                    && frame.pixel_count() <= SMALL
                    && outline.is_plain_polygon(oversampling)
                {
                    coverages.insert(key, Entry::Seen);
                    return plain_parts(&outline, frame, origin, area, visit);
                } else {
                    let coverage = outline.coverage(frame, oversampling);
                    coverage.parts(origin, area, visit);
                    return coverages.insert(key, Entry::Whole(coverage));
                }
            }
        };
        for tile in frame.tiles(TILE, area.seen_from(origin)) {
            let make = || Entry::Whole(outline.coverage(tile, oversampling));
            if let Entry::Whole(coverage) = coverages.get_or_make(key.and(tile.fingerprint()), make)
            {
                coverage.parts(origin, area, &mut *visit);
            }
        }
    }
}

/// Shows `visit` the part of `area` in a plain polygon's `frame`, once that is moved by `origin`.
fn plain_parts(
    outline: &Outline,
    frame: Area,
    origin: Pixel,
    area: Area,
    visit: &mut dyn FnMut(Area, Alphas),
) {
    let placed = frame.shifted(origin);
    let part = placed.intersect(area);
    if !part.is_empty() {
        let alphas = &outline.plain_alphas(frame)[placed.index_of(part.left, part.top)..];
        visit(part, Alphas::Rows { alphas, stride: frame.width() });
    }
}
