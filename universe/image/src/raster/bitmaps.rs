//! Draws bitmaps, and keeps the pixels of those that are scaled or turned.

use std::cell::LazyCell;

use universe_base::posn::Posn;

use super::area::{Area, Pixel, on_grid};
use super::blend::{Alphas, Surface};
use super::cache::{Cache, HeapSize};
use super::coverage_cache::CoverageCache;
use super::paths::shape_parts;
use super::rectangles::UprightRect;
use super::sampler::Sampler;
use super::walk::PlacedShape;
use crate::tree::{BitmapView, Fingerprint, Matrix, Rect, Transform, scale_pixel};

const TILE: Pixel = Pixel { x: 256, y: 64 };
/// A bitmap whose origin is further off than this, in pixels, is measured from the surface's.
const FAR: f64 = 1e6;
/// A bitmap that is drawn with no more pixels than this is one tile, and is kept at once.
const SMALL: usize = 128 * 128;

/// Tiles of bitmaps, as large as they are drawn.
#[derive(Default)]
pub(super) struct TileCache {
    /// There is room for a background on a 4K screen.
    pub entries: Cache<Tile, { 48 << 20 }>,
    pub frame_number: u64,
}

pub(super) enum Tile {
    /// A large bitmap may be turning, so its tiles are kept only when a later frame needs them too.
    SeenIn(u64),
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
    placed: &'a PlacedShape<'a>,
    matrix: Matrix,
    /// The pixel that tiles are measured from, and the bitmap's origin from there.
    origin: Pixel,
    shift: Posn,
    /// What it covers, unless it is turned or a turned crop cuts it.
    upright: Option<Rect>,
}

/// Where the pixels to draw come from.
enum Source<'a> {
    Rows(&'a [u32], Area),
    Sampler(&'a Sampler),
}

impl<'a> PlacedBitmap<'a> {
    pub fn new(view: &'a BitmapView, placed: &'a PlacedShape<'a>) -> PlacedBitmap<'a> {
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
        PlacedBitmap { view, placed, matrix, origin, shift, upright }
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
        if used.pixel_count() <= SMALL {
            let make = || Tile::Kept(sampled(&sampler, used));
            if let Tile::Kept(pixels) = cache.entries.get_or_make(key.and(view.fingerprint()), make)
            {
                let frame = used.shifted(origin);
                self.draw(coverages, Source::Rows(pixels, frame), area.intersect(frame), surface);
            }
            return;
        }
        // A crop that moves over a large bitmap changes only the tiles at its edges.
        let mut unkept = Vec::new();
        for tile in self.reach().seen_from(origin).tiles(TILE, area.seen_from(origin)) {
            let read = Sampler::read_for(view, shift, matrix, tile);
            let key =
                key.and(tile.fingerprint()).numbers([read.left, read.top, read.right, read.bottom]);
            let (frame, now) = (tile.shifted(origin), cache.frame_number);
            if matches!(cache.entries.get(key), Some(&Tile::SeenIn(then)) if then != now) {
                cache.entries.insert(key, Tile::Kept(sampled(&sampler, tile)));
            }
            match cache.entries.get_or_make(key, || Tile::SeenIn(now)) {
                Tile::Kept(pixels) => {
                    let source = Source::Rows(pixels, frame);
                    self.draw(coverages, source, area.intersect(frame), surface);
                }
                Tile::SeenIn(_) => join_or_add(&mut unkept, area.intersect(frame)),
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
        let mut buffer = Vec::new();
        let mut draw_part = |part: Area, alphas: Alphas, share: u8| {
            let (width, is_full) = (part.width(), share == 255 && matches!(alphas, Alphas::Full));
            if let (&Source::Rows(pixels, frame), true) = (&source, is_full) {
                let pixels = &pixels[frame.index_of(part.left, part.top)..];
                return surface.draw_pixels(
                    part,
                    pixels,
                    frame.width(),
                    self.view.shared.is_opaque,
                );
            }
            buffer.resize(buffer.len().max(width), 0);
            for (index, y) in part.rows().enumerate() {
                let row = &mut buffer[..width];
                match source {
                    Source::Rows(pixels, frame) => {
                        row.copy_from_slice(&pixels[frame.index_of(part.left, y)..][..width]);
                    }
                    Source::Sampler(sampler) => {
                        sampler.read(part.left - self.origin.x, y - self.origin.y, row);
                    }
                }
                if let Alphas::Rows { alphas, stride } = alphas {
                    for (pixel, &alpha) in row.iter_mut().zip(&alphas[index * stride..]) {
                        *pixel = scale_pixel(*pixel, alpha);
                    }
                }
                if share < 255 {
                    row.iter_mut().for_each(|pixel| *pixel = scale_pixel(*pixel, share));
                }
                let is_opaque = is_full && self.view.shared.is_opaque;
                surface.draw_pixels(Area { top: y, bottom: y + 1, ..part }, row, width, is_opaque);
            }
        };
        match self.upright {
            Some(bounds) => UprightRect::solid(bounds.intersect(self.clip()))
                .parts(area, |part, share| draw_part(part, Alphas::Full, share)),
            None => UprightRect::solid(self.clip()).parts(area, |area, share| {
                shape_parts(coverages, self.placed, area, |part, alphas| {
                    draw_part(part, alphas, share)
                });
            }),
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
    let mut pixels = vec![0; tile.pixel_count()];
    for (y, row) in tile.rows().zip(pixels.chunks_mut(tile.width().max(1))) {
        sampler.read(tile.left, y, row);
    }
    pixels.into()
}
