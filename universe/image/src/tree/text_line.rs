//! One line of text, as outlines.

use ttf_parser::OutlineBuilder;
use universe_base::posn::{Posn, make_posn};

use super::{Matrix, Path, Rect, Step};
use crate::style::{Font, Glyph};

pub(crate) struct TextLine {
    pub string: String,
    pub font: Font,
    pub size: f64,
    pub extent: Posn,
    pub baseline: f64,
    /// Whether it has glyphs that are pictures. Those are images of their own.
    pub has_pictures: bool,
}

impl TextLine {
    pub fn new(string: &str, font: Font, size: f64) -> TextLine {
        let (ascent, descent) = font.ascent_and_descent(size);
        let mut has_pictures = false;
        let width = font.lay_out(string, size, |glyph, _| has_pictures |= glyph.is_picture);
        let extent = Posn { x: width, y: ascent + descent };
        TextLine { string: string.to_owned(), font, size, extent, baseline: ascent, has_pictures }
    }

    /// Shows `visit` each glyph with an outline and its origin, for a line whose own origin is `at`.
    pub fn glyphs(&self, at: Posn, matrix: Matrix, mut visit: impl FnMut(Glyph, Posn)) {
        let start = at + matrix.y * self.baseline;
        self.font.lay_out(&self.string, self.size, |glyph, x| {
            if !glyph.is_picture {
                visit(glyph, start + matrix.x * x)
            }
        });
    }

    pub fn trace_underline(&self, at: Posn, matrix: Matrix, path: &mut Path) {
        if self.font.underlined {
            let top = self.baseline + (self.size / 12.0).round();
            let bottom = top + (self.size / 16.0).round().max(1.0);
            let line = Rect { left: 0.0, top, right: self.extent.x, bottom };
            path.add_polygon(&line.corners().map(|corner| at + matrix.apply(corner)));
        }
    }

    pub fn trace(&self, at: Posn, matrix: Matrix, path: &mut Path) {
        self.glyphs(at, matrix, |glyph, at| trace_glyph(glyph, at, matrix.times(self.size), path));
        self.trace_underline(at, matrix, path);
    }
}

/// Adds a glyph's outline to `path`. `matrix` maps a square of the font's size.
pub(crate) fn trace_glyph(glyph: Glyph, at: Posn, matrix: Matrix, path: &mut Path) {
    let lean = if glyph.slanted { 0.2 } else { 0.0 };
    let upwards = Matrix { x: make_posn(1, 0), y: make_posn(lean, -1) };
    let from_units = matrix.after(upwards).times(glyph.typeface.in_ems(1));
    let nudges: &[f64] = if glyph.thickened { &[-0.02, 0.0, 0.02] } else { &[0.0] };
    for nudge in nudges {
        let mut builder = GlyphPathBuilder { at: at + matrix.x * nudge, matrix: from_units, path };
        glyph.typeface.face.outline_glyph(glyph.id, &mut builder);
    }
}

struct GlyphPathBuilder<'a> {
    at: Posn,
    matrix: Matrix,
    path: &'a mut Path,
}

impl GlyphPathBuilder<'_> {
    fn place(&self, x: f32, y: f32) -> Posn {
        self.at + self.matrix.apply(make_posn(x, y))
    }
}

impl OutlineBuilder for GlyphPathBuilder<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.0.push(Step::Move(self.place(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.0.push(Step::Line(self.place(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.add_quadratic(self.place(x1, y1), self.place(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.0.push(Step::Curve([self.place(x1, y1), self.place(x2, y2), self.place(x, y)]));
    }

    fn close(&mut self) {
        self.path.0.push(Step::Close);
    }
}
