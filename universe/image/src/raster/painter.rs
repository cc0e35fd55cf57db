//! Draws shapes, each in the quickest way that suits it.

use super::area::Area;
use super::bands::{Bands, Mark};
use super::bitmaps::{PlacedBitmap, TileCache};
use super::blend::{fill, fill_covered, with_share};
use super::coverage_cache::{CoverageCache, KeptCoverage};
use super::paths::shape_coverage;
use super::pixels::{Pixels, draw_pixels};
use super::rectangles::UprightRect;
use super::surface::Surface;
use super::text::text_coverages;
use super::thin_lines::ThinLine;
use super::walk::PlacedShape;
use crate::style::Color;
use crate::tree::Geometry;

/// What is kept from one shape, and one frame, to the next.
#[derive(Default)]
pub(super) struct Caches {
    pub coverages: CoverageCache,
    pub tiles: TileCache,
    bands: Bands,
    /// What the area showed before, as far as that is needed to tell whether it has changed.
    old_pixels: Vec<u32>,
}

/// Takes shapes from the bottom up, and has drawn them all once it is finished.
pub(super) struct Painter<'a, 's> {
    caches: &'a mut Caches,
    surface: &'a mut Surface<'s>,
    area: Area,
    /// Those that marks refer to.
    pictures: Vec<Picture<'a>>,
    lines: Vec<ThinLine>,
    has_drawn: bool,
    may_have_changed: bool,
}

enum Picture<'a> {
    Bitmap(PlacedBitmap<'a>),
    Pixels(Pixels<'a>),
}

impl<'a, 's> Painter<'a, 's> {
    /// It draws on `area` alone.
    pub fn new(caches: &'a mut Caches, area: Area, surface: &'a mut Surface<'s>) -> Self {
        // Now is cheaper than in the middle of the drawing.
        if caches.coverages.is_fuller_than(5) {
            caches.coverages.clear();
        }
        caches.bands.start(area);
        caches.old_pixels.clear();
        let (pictures, lines) = (Vec::new(), Vec::new());
        Painter { caches, surface, area, pictures, lines, has_drawn: false, may_have_changed: true }
    }

    /// Makes [`finish`](Self::finish) compare the pixels with those that were there.
    pub fn watch_for_change(&mut self) {
        self.may_have_changed = false;
    }

    pub fn fill(&mut self, area: Area, color: Color) {
        self.caches.bands.add(area.intersect(self.area), |_| Mark::Fill(color));
    }

    pub fn add_pixels(&mut self, area: Area, pixels: Pixels<'a>) {
        self.add_picture(area.intersect(self.area), Picture::Pixels(pixels));
    }

    fn add_picture(&mut self, area: Area, picture: Picture<'a>) {
        self.caches.bands.add(area, |_| Mark::Picture(self.pictures.len()));
        self.pictures.push(picture);
    }

    /// Adds the part of `placed` that lies in `area`.
    #[inline]
    pub fn add(&mut self, placed: &PlacedShape<'a>, area: Area) {
        let area = area.intersect(self.area).intersect(placed.area);
        if !area.is_empty() && placed.shape.paint.color().alpha > 0 {
            self.add_visible(placed, area);
        }
    }

    fn add_visible(&mut self, placed: &PlacedShape<'a>, area: Area) {
        let is_cache_full = self.caches.coverages.is_fuller_than(7);
        if is_cache_full || self.caches.bands.are_full() {
            self.draw_marks(false);
        }
        if is_cache_full {
            self.caches.coverages.clear();
        }
        let (color, Caches { coverages, bands, .. }) =
            (placed.shape.paint.color(), &mut *self.caches);
        if let Some(rectangle) = UprightRect::of(placed) {
            return rectangle.parts(area, |part, share| {
                bands.add(part, |_| Mark::Fill(with_share(color, share)))
            });
        }
        if let Geometry::Bitmap(view) = &placed.shape.geometry {
            return self.add_picture(area, Picture::Bitmap(PlacedBitmap::new(view, placed)));
        }
        // A crop may end part of the way through a pixel.
        let clip = UprightRect::solid(placed.context.clip.rect);
        if let Some(line) = ThinLine::of(placed) {
            let index = self.lines.len();
            self.lines.push(line);
            return clip.parts(area, |part, share| {
                bands.add(part, |_| Mark::Line(index, with_share(color, share)))
            });
        }
        let mut add = |coverages: &CoverageCache, (kept, area): (KeptCoverage, Area)| {
            clip.parts(area, |part, share| {
                let (mut kept, color) = (kept, with_share(color, share));
                bands.add(part, |top| {
                    coverages.skip_to(top, &mut kept);
                    Mark::Covered(kept, color)
                });
            });
        };
        match &placed.shape.geometry {
            Geometry::Text(line) => text_coverages(coverages, line, placed, area, add),
            _ => {
                let found = shape_coverage(coverages, placed, area);
                add(coverages, found);
            }
        }
    }

    /// Says whether any pixel may have changed.
    pub fn finish(mut self) -> bool {
        self.draw_marks(true);
        self.may_have_changed
    }

    fn draw_marks(&mut self, are_last: bool) {
        let bands = std::mem::take(&mut self.caches.bands);
        // One row mostly settles it, which saves copying the rest.
        if !self.may_have_changed
            && are_last
            && !self.has_drawn
            && let Some((band, marks)) = bands.iter().max_by_key(|(_, marks)| marks.len())
        {
            let middle = band.top.midpoint(band.bottom);
            self.draw_band(Area { top: middle, bottom: middle + 1, ..band }, marks, true);
        }
        bands.iter().for_each(|(band, marks)| self.draw_band(band, marks, are_last));
        self.caches.bands = bands;
        self.caches.bands.start(self.area);
        self.pictures.clear();
        self.lines.clear();
        self.has_drawn = true;
    }

    fn draw_band(&mut self, band: Area, marks: &[(Area, Mark)], are_last: bool) {
        let (Caches { coverages, tiles, old_pixels, .. }, surface) =
            (&mut *self.caches, &mut *self.surface);
        if !self.may_have_changed && !self.has_drawn {
            surface.rows(band).for_each(|row| old_pixels.extend_from_slice(row));
        }
        for &(area, mark) in marks {
            let area = area.intersect(band);
            match mark {
                _ if area.is_empty() => {}
                Mark::Fill(color) => fill(surface, area, color),
                Mark::Covered(kept, color) => {
                    fill_covered(surface, coverages.get(kept, area), color)
                }
                Mark::Line(index, color) => self.lines[index].paint(area, color, surface),
                Mark::Picture(index) => match &self.pictures[index] {
                    Picture::Bitmap(bitmap) => bitmap.paint(coverages, tiles, area, surface),
                    Picture::Pixels(pixels) => draw_pixels(surface, area, *pixels, 255),
                },
            }
        }
        if !self.may_have_changed && are_last {
            // If there were earlier marks, the old pixels are those of all bands.
            let start = if self.has_drawn { self.area.index_of(band.left, band.top) } else { 0 };
            let old_rows = old_pixels[start..].chunks(band.width());
            self.may_have_changed = surface.rows(band).zip(old_rows).any(|(row, old)| row != old);
            if !self.has_drawn {
                old_pixels.clear();
            }
        }
    }
}
