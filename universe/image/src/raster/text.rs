//! Draws text letter by letter, so that new text is made of coverage that is already kept.

use universe_base::posn::{Posn, make_posn};

use super::area::{Area, on_grid, round};
use super::coverage_cache::{CoverageCache, KeptCoverage, PlacedOutline};
use super::paths::{PlacedPath, shape_coverage};
use super::tracing::Tracing;
use super::untangle::untangle;
use super::walk::{Context, PlacedShape};
use crate::tree::{Fingerprint, Path, TextLine, trace_glyph};

/// Text with larger letters, in pixels, is drawn as one shape.
const LARGEST: f64 = 256.0;

/// Shows `visit` the coverage of each letter of `placed`'s `line`, and the part of `area` it lies in.
pub(super) fn text_coverages(
    coverages: &mut CoverageCache,
    line: &TextLine,
    placed: &PlacedShape,
    area: Area,
    mut visit: impl FnMut(&CoverageCache, (KeptCoverage, Area)),
) {
    let Context { transform, clip, zoom, transform_key, .. } = &*placed.context;
    let size = line.size * transform.stretch * zoom;
    if size > LARGEST || !line.polygons().is_empty() || clip.polygon_across(placed.area).is_some() {
        let found = shape_coverage(coverages, placed, area);
        return visit(coverages, found);
    }
    let (matrix, mut at) = (transform.matrix.times(*zoom), placed.at * zoom);
    if matrix.is_upright() {
        // Letters are sharpest when their baseline lies between two rows of pixels.
        let start = at + matrix.y * line.baseline;
        at += make_posn(round(start.x), round(start.y)) - start;
    }
    let transform_key = transform_key.number(line.size);
    let near = area.rect().grown(size * 3.0 * line.font.overhang() + 1.0);
    line.glyphs(at, matrix, |glyph, at| {
        if near.left < at.x && at.x < near.right && near.top < at.y && at.y < near.bottom {
            let (origin, shift) = on_grid(at, 2);
            let style =
                (glyph.thickened, glyph.slanted, (shift.x * 4.0) as u8, (shift.y * 4.0) as u8);
            let key = Fingerprint::of((transform_key, glyph.typeface.id as u32, glyph.id.0, style));
            let letter = PlacedOutline { key, origin, visible: placed.area };
            let found = coverages.find(letter, area, |path, outline| {
                trace_glyph(glyph, Posn::default(), matrix.times(line.size), path);
                Tracing { zoom: 1.0, shift, seen: None, crop: None }.fill(path, outline);
                if glyph.thickened {
                    untangle(&mut outline.edges);
                }
            });
            visit(coverages, found);
        }
    });
    if line.font.underlined {
        let name = placed.shape.outline.and(Fingerprint::of("underline"));
        let trace = |at, path: &mut Path| line.trace_underline(at, transform.matrix, path);
        let underline = PlacedPath { name, anchor: at / zoom, at: Posn::default() };
        let found = underline.coverage(coverages, placed, area, &trace);
        visit(coverages, found);
    }
}
