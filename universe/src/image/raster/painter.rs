//! Draws one mark, in the quickest way that suits it.

use super::area::{Area, round};
use super::blend::{Surface, fade, pack};
use super::boxes::Ring;
use super::glyphs::{Glyphs, LARGEST_SIZE};
use super::sample::Sampler;
use super::scan::Scanner;
use super::walk::{Mark, Setting};
use crate::image::tree::{Bitmap, Form, Lens, Letters, Path, stroke};
use crate::posn::{Posn, make_posn};

#[derive(Default)]
pub(super) struct Painter {
    scanner: Scanner,
    glyphs: Glyphs,
    path: Path,
}

/// The parts of `areas` that lie in `limit`.
fn within(areas: &[Area], limit: Area) -> impl Iterator<Item = Area> {
    areas.iter().map(move |area| area.intersect(limit)).filter(|area| !area.is_empty())
}

impl Painter {
    /// Draws the parts of `mark` that lie in `areas`, which don't overlap.
    pub fn paint(&mut self, mark: &Mark, areas: &[Area], surface: &mut Surface) {
        let Setting { lens, clip, zoom, .. } = &*mark.setting;
        let ink = pack(mark.shape.paint.color());
        if ink == 0 || within(areas, mark.area).next().is_none() {
            return;
        }
        if let Some(ring) = Ring::of(mark) {
            return within(areas, mark.area).for_each(|area| ring.paint(ink, area, surface));
        }
        let tangled = match &mark.shape.form {
            Form::Bitmap(bitmap) => return self.paint_bitmap(bitmap, mark, areas, surface),
            Form::Text(letters)
                if clip.polygon.is_none() && letters.size * lens.stretch * zoom <= LARGEST_SIZE =>
            {
                return self.paint_letters(letters, mark, areas, surface);
            }
            Form::Rectangle(_) | Form::Ellipse(_) | Form::Wedge { .. } => false,
            Form::Polygon(polygon) => !polygon.is_triangle(),
            Form::Line(..) | Form::Curve(_) | Form::Text(_) => true,
        };
        mark.shape.trace(mark.at, lens, &mut self.path);
        let pen = mark.shape.paint.pen(lens.pen_factor());
        if let Some(pen) = pen {
            self.path = stroke(&self.path, pen, *zoom);
        }
        self.fill_path(mark, tangled || pen.is_some(), areas, surface);
    }

    fn fill_path(&mut self, mark: &Mark, tangled: bool, areas: &[Area], surface: &mut Surface) {
        let ink = pack(mark.shape.paint.color());
        let bounds = self.scanner.load(&self.path, mark.setting.zoom, tangled);
        for area in within(areas, mark.area.intersect(Area::touched_by(bounds))) {
            self.scanner.fill(&mark.setting.clip, area, |y, columns, cover| {
                surface.span(y, columns, fade(ink, cover))
            });
        }
    }

    fn paint_letters(
        &mut self,
        letters: &Letters,
        mark: &Mark,
        areas: &[Area],
        surface: &mut Surface,
    ) {
        let Setting { lens, clip, zoom, .. } = &*mark.setting;
        let matrix = lens.matrix.times(*zoom);
        let mut at = mark.at * zoom;
        if matrix.is_upright() {
            // Letters are sharpest when their baseline lies between two rows of pixels.
            let start = at + matrix.y * letters.baseline;
            at += make_posn(round(start.x), round(start.y)) - start;
        }
        let (ink, reach) = (
            pack(mark.shape.paint.color()),
            letters.size * lens.stretch * zoom * 3.0 * letters.font.overhang(),
        );
        let limit = mark.area.intersect(Area::covered_by(clip.rect.grown(0.499)));
        for area in within(areas, limit) {
            let near = area.rect().grown(reach + 1.0);
            letters.glyphs(at, matrix, |glyph, at| {
                if near.left < at.x && at.x < near.right && near.top < at.y && at.y < near.bottom {
                    self.glyphs.paint(glyph, at, matrix.times(letters.size), ink, area, surface);
                }
            });
        }
        self.path.0.clear();
        letters.trace_underline(at / zoom, lens.matrix, &mut self.path);
        self.fill_path(mark, false, areas, surface);
    }

    fn paint_bitmap(
        &mut self,
        bitmap: &Bitmap,
        mark: &Mark,
        areas: &[Area],
        surface: &mut Surface,
    ) {
        let Setting { lens, clip, zoom, .. } = &*mark.setting;
        let (matrix, mut at): (_, Posn) = (lens.matrix.times(*zoom), mark.at * zoom);
        if matrix.is_upright() {
            at = make_posn(round(at.x), round(at.y));
        }
        if matrix == Lens::PLAIN.matrix && clip.polygon.is_none() {
            let whole =
                Area::of_size(bitmap.width, bitmap.height).shifted(at.x as i32, at.y as i32);
            for area in within(areas, whole.intersect(Area::covered_by(clip.rect.grown(0.499)))) {
                for y in area.rows() {
                    let start =
                        (y - whole.top) as usize * bitmap.width + (area.left - whole.left) as usize;
                    surface.inks(y, area.columns(), bitmap.pixels[start..].iter().copied());
                }
            }
            return;
        }
        let sampler = Sampler::new(bitmap, at, matrix);
        mark.shape.trace(at / zoom, lens, &mut self.path);
        self.scanner.load(&self.path, *zoom, false);
        for area in within(areas, mark.area) {
            self.scanner.fill(clip, area, |y, columns, cover| {
                surface.inks(y, columns.clone(), columns.map(|x| fade(sampler.pixel(x, y), cover)));
            });
        }
    }
}
