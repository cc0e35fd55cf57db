//! Keeps the coverage of shapes and letters, which are drawn again and again.
//!
//! Coverage is made in frames that move with the shape: its own box if it is small, and tiles of
//! that box if it is large. So it never depends on which part of the picture is wanted.

use std::cell::LazyCell;

use super::area::{Area, Pixel};
use super::blend::Shades;
use super::cover::Cover;
use super::outline::Outline;
use super::store::{Bytes, Store};
use crate::image::tree::Fingerprint;

/// Wide, because tiny-skia's work goes by the row.
const TILE: Pixel = Pixel { x: 1024, y: 128 };

pub(super) type Covers = Store<Coverage, { 8 << 20 }>;

pub(super) enum Coverage {
    Whole(Cover),
    /// Each tile of this box has an entry of its own, once it has been needed.
    Tiled(Area),
}

impl Bytes for Coverage {
    fn bytes(&self) -> usize {
        if let Coverage::Whole(cover) = self { cover.bytes() } else { 0 }
    }
}

/// An outline in its place.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    /// Stands for all that the outline depends on.
    pub key: Fingerprint,
    /// The pixel that the outline is measured from.
    pub origin: Pixel,
    /// See [`Outline::cover`]. An outline that is larger than a tile does without.
    pub fineness: usize,
}

impl Stamp {
    /// Shows `visit` the parts of `area` that it covers. Calls `outline` only if it must.
    #[inline]
    pub fn parts(
        self,
        covers: &mut Covers,
        area: Area,
        outline: impl Fn() -> Outline,
        mut visit: impl FnMut(Area, Shades),
    ) {
        match covers.get(self.key) {
            Some(Coverage::Whole(cover)) => cover.parts(self.origin, area, visit),
            _ => self.new_or_tiled_parts(covers, area, &outline, &mut visit),
        }
    }

    fn new_or_tiled_parts(
        self,
        covers: &mut Covers,
        area: Area,
        outline: &dyn Fn() -> Outline,
        visit: &mut dyn FnMut(Area, Shades),
    ) {
        let (Stamp { key, origin, fineness }, outline) = (self, LazyCell::new(outline));
        let whole = covers.get_or_make(key, || match Area::near(outline.bounds()) {
            frame if frame.width() <= TILE.x as usize && frame.rows().len() <= TILE.y as usize => {
                Coverage::Whole(outline.cover(frame, fineness))
            }
            frame => Coverage::Tiled(frame),
        });
        let frame = match whole {
            Coverage::Whole(cover) => return cover.parts(origin, area, visit),
            Coverage::Tiled(frame) => *frame,
        };
        for tile in frame.tiles(TILE, area.seen_from(origin)) {
            let make = || Coverage::Whole(outline.cover(tile, 1));
            if let Coverage::Whole(cover) = covers.get_or_make(key.and(tile.fingerprint()), make) {
                cover.parts(origin, area, &mut *visit);
            }
        }
    }
}
