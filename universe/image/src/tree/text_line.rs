//! One line of text, as outlines.

use ttf_parser::OutlineBuilder;
use universe_base::posn::{Posn, make_posn};

use super::{Matrix, Path, Rect, Step};
use crate::lettering::{Glyph, Lettering, composed, lay_out_plain};
use crate::style::Font;

pub(crate) struct TextLine {
    pub string: String,
    pub font: Font,
    pub size: f64,
    pub extent: Posn,
    pub baseline: f64,
    /// Whether it has glyphs that are pictures. Those are images of their own.
    pub has_pictures: bool,
    /// Most lines have none, because their glyphs are quicker to find again than to keep.
    lettering: Option<Box<Lettering>>,
}

impl TextLine {
    pub fn new(string: &str, font: Font, size: f64) -> TextLine {
        let string = if string.is_ascii() { string.to_owned() } else { composed(string) };
        let (mut ascent, mut descent) = font.ascent_and_descent(size);
        let (mut has_pictures, mut lettering) = (false, None);
        let plain = lay_out_plain(&string, font, size, |glyph, _| has_pictures |= glyph.is_picture);
        let width = plain.unwrap_or_else(|| {
            let all = lettering.insert(Box::new(Lettering::of(&string, font, size)));
            has_pictures = all.glyphs.iter().any(|(glyph, _)| glyph.is_picture);
            (ascent, descent) = (ascent.max(all.ascent.ceil()), descent.max(all.descent.ceil()));
            all.width
        });
        let extent = Posn { x: width, y: ascent + descent };
        TextLine { string, font, size, extent, baseline: ascent, has_pictures, lettering }
    }

    /// Shows `visit` each glyph, and its origin from the start of the baseline.
    #[inline]
    pub fn lay_out(&self, mut visit: impl FnMut(Glyph, Posn)) {
        match &self.lettering {
            Some(lettering) => lettering.glyphs.iter().for_each(|&(glyph, at)| visit(glyph, at)),
            None => {
                let visit = |glyph, x| visit(glyph, Posn { x, y: 0.0 });
                lay_out_plain(&self.string, self.font, self.size, visit);
            }
        }
    }

    /// What a browser drew of it, from the start of the baseline.
    pub fn polygons(&self) -> &[Vec<Posn>] {
        self.lettering.as_ref().map_or(&[], |lettering| &lettering.polygons)
    }

    /// Shows `visit` each glyph with an outline and its origin, for a line whose own origin is `at`.
    pub fn glyphs(&self, at: Posn, matrix: Matrix, mut visit: impl FnMut(Glyph, Posn)) {
        let start = at + matrix.y * self.baseline;
        self.lay_out(|glyph, place| {
            if !glyph.is_picture {
                visit(glyph, start + matrix.apply(place))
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
        let start = at + matrix.y * self.baseline;
        for polygon in self.polygons() {
            let corners = polygon.iter().map(|&corner| start + matrix.apply(corner));
            path.add_polygon(&corners.collect::<Vec<_>>());
        }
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
