//! Makes the outline of what a path covers, when it is filled or followed with a pen.

use universe_base::posn::Posn;

use super::outline::{Outline, TOLERANCE};
use super::ring::ring;
use super::untangle::untangle;
use crate::style::{Paint, Pen, PenStyle};
use crate::tree::{Path, Polyline, Rect, Step, straightened_as_in_racket, stroke};

/// How a path of the scene gets onto the surface.
pub(super) struct Tracing<'a> {
    pub zoom: f64,
    /// In pixels, after the zoom.
    pub shift: Posn,
    /// All of the scene that shows, if the path reaches too far beyond that for narrow numbers.
    pub seen: Option<Rect>,
    /// The corners of a convex polygon that cuts it off.
    pub crop: Option<&'a [Posn]>,
}

impl Tracing<'_> {
    pub fn fill(&self, path: &Path, outline: &mut Outline) {
        let mut line = std::mem::take(&mut outline.spare_line);
        for part in path.parts() {
            line.follow(part, TOLERANCE / self.zoom);
            self.add_polygon(&line.points, outline);
        }
        outline.spare_line = line;
    }

    pub fn stroke(&self, path: &mut Path, pen: Pen, has_corners: bool, outline: &mut Outline) {
        let is_closed = matches!(path.0.last(), Some(Step::Close));
        // A whole line gets the same pixels from either end.
        if let [Step::Move(start), Step::Line(end)] = &mut path.0[..]
            && pen.style == PenStyle::Solid
            && (start.x, start.y) > (end.x, end.y)
        {
            std::mem::swap(start, end);
        }
        if let Some(seen) = self.seen {
            *path = near(path, seen.grown(Paint::Stroke(pen).reach() + 1.0), self.zoom);
        } else if is_closed && pen.style == PenStyle::Solid {
            if self.zoom == 1.0 {
                *path = straightened_as_in_racket(path, has_corners);
            }
            outline.spare_line.follow(&path.0, TOLERANCE / self.zoom);
            if let Some(polygons) = ring(&outline.spare_line.points, pen, self.zoom) {
                return polygons.iter().for_each(|corners| self.add_polygon(corners, outline));
            }
        }
        self.fill(&stroke(path, pen, self.zoom), outline);
        // tiny-skia lets the two sides of a corner overlap.
        if is_closed && pen.style == PenStyle::Solid {
            untangle(&mut outline.edges);
        }
    }

    fn add_polygon(&self, corners: &[Posn], outline: &mut Outline) {
        if self.seen.is_none() && self.crop.is_none() {
            return outline.add_polygon(corners, self.zoom, self.shift);
        }
        let mut polygon = Polyline { points: corners.to_vec(), closed: true };
        if let Some(seen) = self.seen {
            polygon = polygon.within_rect(seen);
        }
        if let Some(crop) = self.crop {
            polygon = polygon.within(crop);
        }
        outline.add_polygon(&polygon.points, self.zoom, self.shift);
    }
}

/// `path`, but following the sides of `rect` wherever it would leave it.
fn near(path: &Path, rect: Rect, zoom: f64) -> Path {
    let mut near = Path::default();
    for part in path.parts() {
        let mut line = Polyline::default();
        line.follow(part, 0.1 / zoom);
        near.add_polyline(&line.within_rect(rect));
    }
    near
}
