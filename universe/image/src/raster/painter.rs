//! Draws one shape, in the quickest way that suits it.

use super::area::Area;
use super::bitmaps::{PlacedBitmap, TileCache};
use super::blend::{Surface, with_share};
use super::coverage_cache::CoverageCache;
use super::paths::shape_parts;
use super::rectangles::UprightRect;
use super::text::text_parts;
use super::thin_lines::ThinLine;
use super::walk::PlacedShape;
use crate::tree::Geometry;

/// What is kept from one shape, and one frame, to the next.
#[derive(Default)]
pub(super) struct Caches {
    pub coverages: CoverageCache,
    pub tiles: TileCache,
}

/// Draws the part of `placed` that lies in `area`.
pub(super) fn paint(caches: &mut Caches, placed: &PlacedShape, area: Area, surface: &mut Surface) {
    let (color, area) = (placed.shape.paint.color(), area.intersect(placed.area));
    if color.alpha == 0 || area.is_empty() {
        return;
    }
    if let Some(rectangle) = UprightRect::of(placed) {
        return rectangle.parts(area, |part, share| surface.fill(part, with_share(color, share)));
    }
    if let Geometry::Bitmap(view) = &placed.shape.geometry {
        let bitmap = PlacedBitmap::new(view, placed);
        return bitmap.paint(&mut caches.coverages, &mut caches.tiles, area, surface);
    }
    let thin_line = ThinLine::of(placed);
    // A crop may end part of the way through a pixel.
    UprightRect::solid(placed.context.clip.rect).parts(area, |area, share| {
        let color = with_share(color, share);
        if let Some(line) = &thin_line {
            return line.paint(area, color, surface);
        }
        match &placed.shape.geometry {
            Geometry::Text(line) => {
                text_parts(&mut caches.coverages, line, placed, area, |part, alphas| {
                    surface.fill_with_alphas(part, color, alphas);
                })
            }
            _ => shape_parts(&mut caches.coverages, placed, area, |part, alphas| {
                surface.fill_with_alphas(part, color, alphas)
            }),
        }
    });
}
