//! Draws bitmaps, and keeps the pixels of those that are scaled or turned.

use std::cell::LazyCell;

use universe_base::posn::Posn;

use super::area::{Area, Pixel, on_grid};
use super::cache::{Cache, HeapSize};
use super::coverage::SIDE;
use super::coverage_cache::CoverageCache;
use super::paths::shape_coverage;
use super::pixels::{Pixels, draw_covered_pixels, draw_pixels};
use super::rectangles::UprightRect;
use super::sampler::Sampler;
use super::surface::Surface;
use super::walk::PlacedShape;
use crate::tree::{BitmapView, Fingerprint, Matrix, Rect, Transform};

const TILE: Pixel = Pixel { x: 256, y: 64 };
/// A bitmap whose origin is further off than this, in pixels, is measured from the surface's.
const FAR: f64 = 1e6;
/// A bitmap that is drawn with no more pixels than this is one tile.
const SMALL: usize = 128 * 128;

/// Tiles of bitmaps, as large as they are drawn.
#[derive(Default)]
pub(super) struct TileCache {
    /// There is room for a background on a 4K screen.
    pub entries: Cache<Tile, { 48 << 20 }>,
    pub frame_number: u64,
}

#[derive(Clone, PartialEq)]
pub(super) enum Tile {
    /// A bitmap may be turning, so a tile is kept only when it is needed in another frame or place.
    Seen {
        frame_number: u64,
        origin: Pixel,
    },
    Kept(Box<[u32]>),
}

impl HeapSize for Tile {
    fn bytes(&self) -> usize {
        if let Tile::Kept(pixels) = self { size_of_val(&**pixels) } else { 0 }
    }
}

/// Where a bitmap lies on the surface.
pub(super) struct PlacedBitmap<'a> {
    view: &'a BitmapView,
    placed: PlacedShape<'a>,
    matrix: Matrix,
    /// The pixel that tiles are measured from, and the bitmap's origin from there.
    origin: Pixel,
    shift: Posn,
    /// What it covers, unless it is turned or a turned crop cuts it.
    upright: Option<Rect>,
}

/// Where the pixels to draw come from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Rows(&'a [u32], Area),
    Sampler(&'a Sampler),
}

impl<'a> PlacedBitmap<'a> {
    pub fn new(view: &'a BitmapView, placed: &PlacedShape<'a>) -> PlacedBitmap<'a> {
        let context = &*placed.context;
        let mut matrix = context.transform.matrix.times(context.zoom);
        let (mut at, mut upright) = (placed.at * context.zoom, None);
        if matrix.is_upright() && view.is_pixel_art {
            // Each edge moves to the nearest pixel, so that tiles meet wherever they lie.
            let corner = matrix.apply(view.used().origin());
            let exact = matrix.bounds(view.used().size());
            let whole = Area::nearest(exact.shifted(at + corner)).rect();
            if exact.size().length() < FAR && !whole.is_empty() {
                let (from, to) = (exact.size(), whole.size());
                matrix = Matrix::scaling(to.x / from.x, to.y / from.y).after(matrix);
                let first = matrix.bounds(view.used().size()).origin();
                at = whole.origin() - first - matrix.apply(view.used().origin());
            }
            upright = Some(whole);
        } else if matrix.is_upright() {
            // On whole pixels it stays sharp.
            at = Posn { x: nearest(at.x), y: nearest(at.y) };
            let bounds = context.transform.matrix.bounds(view.size());
            upright = Some(match context.zoom {
                // It reaches the pixel at which a tile beside it would start.
                1.0 => {
                    let (drawn, own) = (bounds.shifted(at), bounds.shifted(placed.at).map(nearest));
                    Rect::around([drawn.corners(), own.corners()].concat())
                }
                _ => context.enlarge(bounds.shifted(placed.at)),
            });
        }
        let fraction_bits = if view.is_pixel_art { 6 } else { 2 };
        let (origin, shift) =
            if at.length() < FAR { on_grid(at, fraction_bits) } else { (Pixel::default(), at) };
        let upright = upright.filter(|_| context.clip.polygon_across(placed.area).is_none());
        PlacedBitmap { view, placed: placed.clone(), matrix, origin, shift, upright }
    }

    /// What the upright crops leave of it. Those of a sprite end on whole pixels, as it does.
    fn clip(&self) -> Rect {
        let clip = self.placed.context.clip.rect;
        match self.upright {
            Some(_) if self.view.is_pixel_art => Area::nearest(clip).rect(),
            Some(_) if self.view.used().size() != self.view.size() => {
                Some(clip.map(nearest)).filter(|whole| !whole.is_empty()).unwrap_or(clip)
            }
            _ => clip,
        }
    }

    /// The pixels that it hides in full, if that is easy to tell.
    pub fn opaque_area(&self) -> Option<Area> {
        let bounds = self.upright.filter(|_| self.view.shared.is_opaque)?;
        Some(Area::inside(bounds.intersect(self.clip())).intersect(self.reach()))
    }

    /// It draws nothing outside this.
    fn reach(&self) -> Area {
        let margin = if self.is_unchanged() { 0.0 } else { 1.0 };
        let bounds = self.matrix.bounds(self.view.size()).shifted(self.shift);
        Area::near(bounds.grown(margin)).shifted(self.origin)
    }

    fn is_unchanged(&self) -> bool {
        self.placed.context.zoom == 1.0 && self.matrix == Transform::IDENTITY.matrix
    }

    pub fn paint(
        &self,
        coverages: &mut CoverageCache,
        cache: &mut TileCache,
        area: Area,
        surface: &mut Surface,
    ) {
        let PlacedBitmap { view, matrix, origin, shift, .. } = *self;
        if self.is_unchanged() {
            let source = Source::Rows(&view.shared.bitmap.pixels, self.reach());
            return self.draw(coverages, source, area.intersect(self.reach()), surface);
        }
        let sampler = LazyCell::new(|| Sampler::new(view, shift, matrix));
        let key = Fingerprint::of((view.shared.fingerprint, view.is_pixel_art));
        let key = key.matrix(matrix).posn(shift);
        let used = matrix.bounds(view.used().size()).shifted(matrix.apply(view.used().origin()));
        let used = Area::near(used.shifted(shift).grown(2.0));
        let (seen, mut unkept) =
            (Tile::Seen { frame_number: cache.frame_number, origin }, Vec::new());
        let mut draw_tile = |tile: Area, key: Fingerprint| {
            let (entries, frame) = (&mut cache.entries, tile.shifted(origin));
            match entries.get(key) {
                None => entries.insert(key, seen.clone()),
                Some(entry @ Tile::Seen { .. }) if *entry != seen => {
                    entries.insert(key, Tile::Kept(sampled(&sampler, tile)));
                }
                Some(_) => {}
            }
            match entries.get(key) {
                Some(Tile::Kept(pixels)) => {
                    self.draw(
                        coverages,
                        Source::Rows(pixels, frame),
                        area.intersect(frame),
                        surface,
                    );
                }
                _ => join_or_add(&mut unkept, area.intersect(frame)),
            }
        };
        if used.pixel_count() <= SMALL {
            draw_tile(used, key.and(view.fingerprint()));
        } else {
            // A crop that moves over a large bitmap changes only the tiles at its edges.
            for tile in self.reach().seen_from(origin).tiles(TILE, area.seen_from(origin)) {
                let Rect { left, top, right, bottom } =
                    Sampler::read_for(view, shift, matrix, tile);
                draw_tile(tile, key.and(tile.fingerprint()).numbers([left, top, right, bottom]));
            }
        }
        for area in unkept {
            self.draw(coverages, Source::Sampler(&sampler), area, surface);
        }
    }

    /// Draws the part of its outline that lies in `area`.
    fn draw(
        &self,
        coverages: &mut CoverageCache,
        source: Source,
        area: Area,
        surface: &mut Surface,
    ) {
        if area.is_empty() {
            return;
        }
        let (is_opaque, mut buffer) = (self.view.shared.is_opaque, Vec::new());
        let Some(bounds) = self.upright else {
            let (mut kept, area) = shape_coverage(coverages, &self.placed, area);
            coverages.skip_to(area.top, &mut kept);
            return UprightRect::solid(self.clip()).parts(area, |part, share| {
                for strip in coverages.get(kept, part).strips() {
                    let (rows, frame) = self.read(source, strip.area, &mut buffer);
                    draw_covered_pixels(surface, strip, Pixels { rows, frame, is_opaque }, share);
                }
            });
        };
        UprightRect::solid(bounds.intersect(self.clip())).parts(area, |part, share| {
            let step = if let Source::Rows(..) = source { part.bottom - part.top } else { SIDE };
            for top in part.rows().step_by(step as usize) {
                let part = Area { top, bottom: part.bottom.min(top + step), ..part };
                let (rows, frame) = self.read(source, part, &mut buffer);
                draw_pixels(surface, part, Pixels { rows, frame, is_opaque }, share);
            }
        });
    }

    /// Rows of pixels, and their frame, which holds `area`.
    fn read<'b>(
        &self,
        source: Source<'b>,
        area: Area,
        buffer: &'b mut Vec<u32>,
    ) -> (&'b [u32], Area) {
        match source {
            Source::Rows(rows, frame) => (rows, frame),
            Source::Sampler(sampler) => {
                sampler.read(area.seen_from(self.origin), buffer);
                (buffer, area)
            }
        }
    }
}

/// As in Racket, halves round down.
fn nearest(place: f64) -> f64 {
    (place - 0.500_000_1).ceil()
}

/// Adds a tile to `areas`, as part of the last one if it lies right beside that.
fn join_or_add(areas: &mut Vec<Area>, tile: Area) {
    match areas.last_mut() {
        Some(last) if (last.top, last.right) == (tile.top, tile.left) => last.right = tile.right,
        _ => areas.push(tile),
    }
}

fn sampled(sampler: &Sampler, tile: Area) -> Box<[u32]> {
    let mut pixels = Vec::new();
    sampler.read(tile, &mut pixels);
    pixels.into()
}
