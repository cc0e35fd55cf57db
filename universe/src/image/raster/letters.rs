//! Draws text letter by letter, so that new text is made of coverage that is already kept.

use super::area::{Area, on_grid, round};
use super::blend::Shades;
use super::covers::{Covers, Stamp};
use super::figure::{Figure, shape_parts};
use super::outline::Outline;
use super::walk::{Mark, Setting};
use crate::image::tree::{Fingerprint, Letters, Path, trace_glyph};
use crate::posn::{Posn, make_posn};

/// Text with larger letters, in pixels, is drawn as one shape.
const LARGEST: f64 = 256.0;
/// Upright letters up to this size have stems so thin that they need the finest shades.
const SMALL: f64 = 32.0;

/// Shows `visit` the parts of `area` that `mark`'s `letters` cover.
pub(super) fn letter_parts(
    covers: &mut Covers,
    letters: &Letters,
    mark: &Mark,
    area: Area,
    mut visit: impl FnMut(Area, Shades),
) {
    let Setting { lens, clip, zoom, look, .. } = &*mark.setting;
    let size = letters.size * lens.stretch * zoom;
    if size > LARGEST || clip.polygon_across(mark.area).is_some() {
        return shape_parts(covers, mark, area, visit);
    }
    let (matrix, mut at) = (lens.matrix.times(*zoom), mark.at * zoom);
    if matrix.is_upright() {
        // Letters are sharpest when their baseline lies between two rows of pixels.
        let start = at + matrix.y * letters.baseline;
        at += make_posn(round(start.x), round(start.y)) - start;
    }
    let look = look.number(letters.size);
    let fineness = if size <= SMALL && matrix.is_upright() { 4 } else { 2 };
    let near = area.rect().grown(size * 3.0 * letters.font.overhang() + 1.0);
    letters.glyphs(at, matrix, |glyph, at| {
        if near.left < at.x && at.x < near.right && near.top < at.y && at.y < near.bottom {
            let (origin, shift) = on_grid(at, 2);
            let style =
                (glyph.thickened, glyph.slanted, (shift.x * 4.0) as u8, (shift.y * 4.0) as u8);
            let key = Fingerprint::of((look, glyph.typeface.id as u32, glyph.id.0, style));
            let outline = || {
                let mut path = Path::default();
                trace_glyph(glyph, Posn::default(), matrix.times(letters.size), &mut path);
                Outline::filling(&path, 1.0, shift)
            };
            Stamp { key, origin, fineness }.parts(covers, area, outline, &mut visit);
        }
    });
    if letters.font.underlined {
        let name = mark.shape.outline.and(Fingerprint::of("underline"));
        let trace = |at| {
            let mut path = Path::default();
            letters.trace_underline(at, lens.matrix, &mut path);
            path
        };
        let line = Figure { name, anchor: at / zoom, at: Posn::default() };
        line.parts(covers, mark, area, trace, visit);
    }
}
