//! Chains of straight lines, and cutting them.

use universe_base::posn::Posn;

use super::Rect;

#[derive(Clone, Default)]
pub(crate) struct Polyline {
    pub points: Vec<Posn>,
    /// Whether a last line leads back to the first point.
    pub closed: bool,
}

/// The line along a side of a polygon.
#[derive(Clone, Copy)]
pub(crate) struct Border {
    start: Posn,
    /// A step of length 1 along it.
    along: Posn,
}

impl Border {
    /// How far behind it a point is: to its right, as one goes along it.
    pub fn depth(self, point: Posn) -> f64 {
        self.along.x * (point.y - self.start.y) - self.along.y * (point.x - self.start.x)
    }

    /// Whether part of `rect` lies in front of it.
    pub fn cuts(self, rect: Rect) -> bool {
        let x = if self.along.y > 0.0 { rect.right } else { rect.left };
        self.depth(Posn { x, y: if self.along.x > 0.0 { rect.top } else { rect.bottom } }) < -1e-6
    }
}

/// Those of a convex polygon whose `corners` run clockwise on the screen. It lies behind them all.
pub(crate) fn borders(corners: &[Posn]) -> impl Iterator<Item = Border> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    // A tiny side has no direction to trust.
    let sides = sides.filter(|(start, end)| start.distance(**end) > 1.0 / 1024.0);
    sides.map(|(&start, &end)| Border { start, along: (end - start) / start.distance(end) })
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
        borders(corners).fold(self, |line, border| line.cut(|point| border.depth(point)))
    }

    /// The part in `rect`. Not even a rounding error lies outside.
    pub fn within_rect(self, rect: Rect) -> Polyline {
        let mut line = self;
        let mut limit = |inside: &dyn Fn(Posn) -> Posn, depth: &dyn Fn(Posn) -> f64| {
            line = line.cut(depth);
            line.points.iter_mut().for_each(|point| *point = inside(*point));
        };
        limit(&|it| Posn { y: it.y.max(rect.top), ..it }, &|it| it.y - rect.top);
        limit(&|it| Posn { y: it.y.min(rect.bottom), ..it }, &|it| rect.bottom - it.y);
        limit(&|it| Posn { x: it.x.max(rect.left), ..it }, &|it| it.x - rect.left);
        limit(&|it| Posn { x: it.x.min(rect.right), ..it }, &|it| rect.right - it.x);
        line
    }
}
