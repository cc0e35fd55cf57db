//! Chains of straight lines, and cutting them.

use std::borrow::Cow;

use universe_base::posn::Posn;

use super::Rect;

#[derive(Clone, Default)]
pub(crate) struct Polyline {
    pub points: Vec<Posn>,
    /// Whether a last line leads back to the first point.
    pub closed: bool,
}

/// How far behind the line from `start` to `end` a point is: to its right, as one goes along it.
fn depth_behind(start: Posn, end: Posn) -> impl Fn(Posn) -> f64 {
    let along = (end - start) / start.distance(end);
    move |point| along.x * (point.y - start.y) - along.y * (point.x - start.x)
}

/// A depth for each side of a convex polygon whose `corners` run clockwise on the screen.
/// All are positive inside it.
pub(crate) fn depths(corners: &[Posn]) -> impl Iterator<Item = impl Fn(Posn) -> f64> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    // A tiny side has no direction to trust.
    let sides = sides.filter(|(start, end)| start.distance(**end) > 1.0 / 1024.0);
    sides.map(|(&start, &end)| depth_behind(start, end))
}

impl Polyline {
    /// Follows the line where `depth` is 0 wherever it would be negative.
    pub fn cut(&self, depth: impl Fn(Posn) -> f64) -> Polyline {
        let mut points = Vec::with_capacity(self.points.len() + 2);
        let mut previous = if self.closed { self.points.last().copied() } else { None };
        for &end in &self.points {
            let start = previous.replace(end).unwrap_or(end);
            let (from, to) = (depth(start), depth(end));
            if (from >= 0.0) != (to >= 0.0) {
                // From the nearer end, since the other may be too far off to be exact.
                points.push(if from.abs() < to.abs() {
                    start.toward(end, from / (from - to))
                } else {
                    end.toward(start, to / (to - from))
                });
            }
            if to >= 0.0 {
                points.push(end);
            }
        }
        Polyline { points, closed: self.closed }
    }

    /// The part in a convex polygon whose `corners` run clockwise on the screen.
    pub fn within(self, corners: &[Posn]) -> Polyline {
        depths(corners).fold(self, |line, depth| line.cut(depth))
    }

    /// The part in `rect`. Not even a rounding error lies outside.
    pub fn within_rect(&self, rect: Rect) -> Cow<'_, Polyline> {
        if self.points.iter().all(|&point| rect.contains(Rect::between(point, point))) {
            return Cow::Borrowed(self);
        }
        let mut line = self.clone();
        let mut limit = |inside: &dyn Fn(Posn) -> Posn, depth: &dyn Fn(Posn) -> f64| {
            line = line.cut(depth);
            line.points.iter_mut().for_each(|point| *point = inside(*point));
        };
        limit(&|it| Posn { y: it.y.max(rect.top), ..it }, &|it| it.y - rect.top);
        limit(&|it| Posn { y: it.y.min(rect.bottom), ..it }, &|it| rect.bottom - it.y);
        limit(&|it| Posn { x: it.x.max(rect.left), ..it }, &|it| it.x - rect.left);
        limit(&|it| Posn { x: it.x.min(rect.right), ..it }, &|it| rect.right - it.x);
        Cow::Owned(line)
    }
}
