//! Draws text letter by letter, so that new text is made of coverage that is already kept.

use universe_base::posn::{Posn, make_posn};

use super::area::{Area, on_grid, round};
use super::blend::Alphas;
use super::coverage_cache::{CoverageCache, PlacedOutline};
use super::outline::Outline;
use super::paths::{PlacedPath, shape_parts};
use super::walk::{Context, PlacedShape};
use crate::tree::{Fingerprint, Path, TextLine, trace_glyph};

/// Text with larger letters, in pixels, is drawn as one shape.
const LARGEST: f64 = 256.0;
/// Upright letters up to this size have stems so thin that they need the finest alphas.
const SMALL: f64 = 32.0;

/// Shows `visit` the parts of `area` that `placed`'s `line` coverage.
pub(super) fn text_parts(
    coverages: &mut CoverageCache,
    line: &TextLine,
    placed: &PlacedShape,
    area: Area,
    mut visit: impl FnMut(Area, Alphas),
) {
    let Context { transform, clip, zoom, transform_key, .. } = &*placed.context;
    let size = line.size * transform.stretch * zoom;
    if size > LARGEST || !line.polygons().is_empty() || clip.polygon_across(placed.area).is_some() {
        return shape_parts(coverages, placed, area, visit);
    }
    let (matrix, mut at) = (transform.matrix.times(*zoom), placed.at * zoom);
    if matrix.is_upright() {
        // Letters are sharpest when their baseline lies between two rows of pixels.
        let start = at + matrix.y * line.baseline;
        at += make_posn(round(start.x), round(start.y)) - start;
    }
    let transform_key = transform_key.number(line.size);
    let oversampling = if size <= SMALL && matrix.is_upright() { 4 } else { 2 };
    let near = area.rect().grown(size * 3.0 * line.font.overhang() + 1.0);
    line.glyphs(at, matrix, |glyph, at| {
        if near.left < at.x && at.x < near.right && near.top < at.y && at.y < near.bottom {
            let (origin, shift) = on_grid(at, 2);
            let style =
                (glyph.thickened, glyph.slanted, (shift.x * 4.0) as u8, (shift.y * 4.0) as u8);
            let key = Fingerprint::of((transform_key, glyph.typeface.id as u32, glyph.id.0, style));
            let outline = || {
                let mut path = Path::default();
                trace_glyph(glyph, Posn::default(), matrix.times(line.size), &mut path);
                Outline::filling(&path, 1.0, shift)
            };
            PlacedOutline { key, origin, oversampling }.parts(coverages, area, outline, &mut visit);
        }
    });
    if line.font.underlined {
        let name = placed.shape.outline.and(Fingerprint::of("underline"));
        let trace = |at| {
            let mut path = Path::default();
            line.trace_underline(at, transform.matrix, &mut path);
            path
        };
        let underline = PlacedPath { name, anchor: at / zoom, at: Posn::default() };
        underline.parts(coverages, placed, area, trace, visit);
    }
}
