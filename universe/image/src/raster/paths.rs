//! Places a shape's outline, and names it so that its coverage is found again wherever it moves.

use universe_base::posn::Posn;

use super::area::{Area, floor, on_grid};
use super::coverage_cache::{CoverageCache, KeptCoverage, PlacedOutline};
use super::outline::Outline;
use super::tracing::Tracing;
use super::untangle::{may_cross_itself, untangle};
use super::walk::PlacedShape;
use crate::style::Paint;
use crate::tree::{Fingerprint, Geometry, Path};

/// Within this many pixels of an origin, tiny-skia's `f32` is exact enough to follow with a pen.
const HUGE: f64 = (1 << 18) as f64;

/// The coverage of `placed`'s shape, and the part of `area` that it lies in.
pub(super) fn shape_coverage(
    coverages: &mut CoverageCache,
    placed: &PlacedShape,
    area: Area,
) -> (KeptCoverage, Area) {
    let transform = &placed.context.transform;
    let path = match (placed.shape.paint, &placed.shape.geometry) {
        // Snapping changes the outline as it moves, but only among a few.
        (Paint::Hairline(_), _) => {
            let anchor = Posn { x: floor(placed.at.x).into(), y: floor(placed.at.y).into() };
            let mut snapped = Path::default();
            placed.shape.trace(placed.at, transform, &mut snapped);
            snapped.move_points(|point| point - anchor);
            let trace = |at, path: &mut Path| {
                path.0.clone_from(&snapped.0);
                path.move_points(|point| point + at);
            };
            let path = PlacedPath { name: snapped.fingerprint(), anchor, at: Posn::default() };
            return path.coverage(coverages, placed, area, &trace);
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
    path.coverage(coverages, placed, area, &|at, path| placed.shape.trace(at, transform, path))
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
    /// Its coverage, and the part of `area` that it lies in. `trace` gives the path for an origin.
    pub fn coverage(
        mut self,
        coverages: &mut CoverageCache,
        placed: &PlacedShape,
        area: Area,
        trace: &dyn Fn(Posn, &mut Path),
    ) -> (KeptCoverage, Area) {
        let (context, size) = (&*placed.context, placed.node.layout.size);
        let zoom = context.zoom;
        let length = (size.x + size.y + placed.node.overhang) * context.transform.stretch * zoom;
        let is_huge = length > HUGE;
        if is_huge {
            let at = self.anchor + self.at;
            let name = self.name.posn(at).and(context.fingerprint);
            self = PlacedPath { name, anchor: Posn::default(), at };
        }
        // A line is all edge, so it needs finer places than a filled shape.
        let fraction_bits = if matches!(placed.shape.paint, Paint::Fill(_)) { 2 } else { 3 };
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
                .map(|it| Posn { x: steady(it.x), y: steady(it.y) } / zoom)
                .collect::<Vec<_>>()
        });
        key = crop.iter().flatten().copied().fold(key, Fingerprint::posn);

        coverages.find(
            PlacedOutline { key, origin, visible: placed.area },
            area,
            |path, outline: &mut Outline| {
                trace(self.at, path);
                let seen = is_huge.then(|| context.clip.rect.grown(1.0).map(|edge| edge / zoom));
                let has_corners = !matches!(placed.shape.geometry, Geometry::Ellipse(_));
                let tracing = Tracing { zoom, shift, seen, crop: crop.as_deref() };
                match placed.shape.paint.pen(context.transform.pen_factor()) {
                    Some(pen) => tracing.stroke(path, pen, has_corners, outline),
                    None => tracing.fill(path, outline),
                }
                if let (Paint::Fill(_), Geometry::Polygon(_) | Geometry::Curve(_)) =
                    (placed.shape.paint, &placed.shape.geometry)
                    && may_cross_itself(&outline.spare_line.points)
                {
                    untangle(&mut outline.edges);
                }
            },
        )
    }
}
