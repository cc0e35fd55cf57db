//! Places a shape's outline, and names it so that its coverage is found again wherever it moves.

use universe_base::posn::Posn;

use super::area::{Area, on_grid};
use super::blend::Alphas;
use super::coverage_cache::{CoverageCache, PlacedOutline};
use super::outline::Outline;
use super::walk::PlacedShape;
use crate::style::{Paint, PenStyle};
use crate::tree::{Fingerprint, Geometry, Path, Rect, straightened_as_in_racket, stroke};

/// Within this many pixels of an origin, tiny-skia's `f32` is exact enough to follow with a pen.
const HUGE: f64 = (1 << 18) as f64;

/// Shows `visit` the parts of `area` that `placed`'s shape covers.
pub(super) fn shape_parts(
    coverages: &mut CoverageCache,
    placed: &PlacedShape,
    area: Area,
    visit: impl FnMut(Area, Alphas),
) {
    let transform = &placed.context.transform;
    let trace = |at| {
        let mut path = Path::default();
        placed.shape.trace(at, transform, &mut path);
        path
    };
    let snapped = |by: Posn| {
        let mut path = trace(placed.at);
        path.move_points(|point| point + by);
        path
    };
    let path = match (placed.shape.paint, &placed.shape.geometry) {
        // Snapping changes the outline as it moves, but only among a few.
        (Paint::Hairline(_), _) => {
            let anchor = Posn { x: placed.at.x.floor(), y: placed.at.y.floor() };
            return PlacedPath { name: snapped(-anchor).fingerprint(), anchor, at: -anchor }
                .parts(coverages, placed, area, snapped, visit);
        }
        (_, Geometry::Ellipse(_)) if !transform.turned => {
            PlacedPath { name: placed.shape.outline, anchor: placed.at, at: Posn::default() }
        }
        // Equal shapes have the same corner, however they were turned into place.
        (_, geometry) => {
            let corner = geometry.extent(transform.matrix).origin();
            PlacedPath { name: placed.shape.outline, anchor: placed.at + corner, at: -corner }
        }
    };
    path.parts(coverages, placed, area, trace, visit);
}

/// A path that belongs to a shape.
pub(super) struct PlacedPath {
    /// Stands for the path and its pen.
    pub name: Fingerprint,
    /// The point of the scene that moves onto a grid finer than pixels, and takes the path along.
    pub anchor: Posn,
    /// The path's origin, from the anchor.
    pub at: Posn,
}

impl PlacedPath {
    /// Shows `visit` the parts of `area` that are covered. `trace` gives the path for an origin.
    #[inline]
    pub fn parts(
        mut self,
        coverages: &mut CoverageCache,
        placed: &PlacedShape,
        area: Area,
        trace: impl Fn(Posn) -> Path,
        visit: impl FnMut(Area, Alphas),
    ) {
        let (context, size) = (&*placed.context, placed.node.layout.size);
        let zoom = context.zoom;
        let is_huge =
            (size.x + size.y + placed.node.overhang) * context.transform.stretch * zoom > HUGE;
        if is_huge {
            let at = self.anchor + self.at;
            let name = self.name.posn(at).and(context.fingerprint);
            self = PlacedPath { name, anchor: Posn::default(), at };
        }
        // A line is all edge, so it needs finer alphas and places than a filled shape.
        let is_filled = matches!(placed.shape.paint, Paint::Fill(_));
        let oversampling = if is_filled { 1 } else { 2 };
        let fraction_bits = if is_filled { 2 } else { 3 };
        let (origin, shift) = on_grid(self.anchor * zoom, fraction_bits);
        let mut key = Fingerprint::of((
            self.name,
            context.transform_key,
            shift.x.to_bits(),
            shift.y.to_bits(),
        ));
        let crop = context.clip.polygon_across(placed.area).map(|corners| {
            // Without their last bits, they stay the same while the crop and the shape move as one.
            let steady = |x: f64| (x * 1_048_576.0).round() / 1_048_576.0 + 0.0;
            let from_anchor = corners.iter().map(|&corner| corner - self.anchor * zoom);
            from_anchor
                .map(|it| Posn { x: steady(it.x), y: steady(it.y) } + shift)
                .collect::<Vec<_>>()
        });
        key = crop.iter().flatten().copied().fold(key, Fingerprint::posn);

        let outline = || {
            let is_closed = !matches!(placed.shape.geometry, Geometry::Curve(_));
            let mut path = trace(self.at);
            if let Some(pen) = placed.shape.paint.pen(context.transform.pen_factor()) {
                if is_huge {
                    let seen = context.clip.rect.map(|edge| edge / zoom);
                    path = near(&path, seen.grown(Paint::Stroke(pen).reach() + 1.0), zoom);
                }
                if zoom == 1.0 && !is_huge && is_closed && pen.style == PenStyle::Solid {
                    path = straightened_as_in_racket(&path);
                }
                path = stroke(&path, pen, zoom);
            }
            let outline = Outline::filling(&path, zoom, shift);
            if let Some(corners) = &crop { outline.within(corners) } else { outline }
        };
        PlacedOutline { key, origin, oversampling }.parts(coverages, area, outline, visit);
    }
}

/// `path`, but following the sides of `rect` wherever it would leave it.
fn near(path: &Path, rect: Rect, zoom: f64) -> Path {
    let mut near = Path::default();
    for line in path.polylines(0.1 / zoom) {
        near.add_polyline(&line.within_rect(rect));
    }
    near
}
