//! Outlines made of lines and curves.

use std::f64::consts::FRAC_PI_2;

use super::Matrix;
use crate::posn::Posn;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Move(Posn),
    Line(Posn),
    /// A cubic Bézier curve: two control points, then the end.
    Curve([Posn; 3]),
    Close,
}

#[derive(Default)]
pub(crate) struct Path(pub Vec<Step>);

impl Path {
    pub fn add_polygon(&mut self, corners: &[Posn]) {
        self.0.extend(corners.iter().take(1).copied().map(Step::Move));
        self.0.extend(corners.iter().skip(1).copied().map(Step::Line));
        self.0.push(Step::Close);
    }

    /// Adds the cubic that equals a quadratic curve from the last point.
    pub fn add_quadratic(&mut self, control: Posn, end: Posn) {
        if let Some(&(Step::Move(start) | Step::Line(start) | Step::Curve([.., start]))) =
            self.0.last()
        {
            self.0.push(Step::Curve([
                start.toward(control, 2.0 / 3.0),
                end.toward(control, 2.0 / 3.0),
                end,
            ]));
        }
    }

    pub fn move_points(&mut self, change: impl Fn(Posn) -> Posn) {
        for step in &mut self.0 {
            match step {
                Step::Move(point) | Step::Line(point) => *point = change(*point),
                Step::Curve(points) => *points = points.map(&change),
                Step::Close => {}
            }
        }
    }

    /// Shows `visit` the straight edges of the filled path, within `tolerance` of its curves.
    pub fn edges(&self, tolerance: f64, mut visit: impl FnMut(Posn, Posn)) {
        let (mut first, mut last) = (Posn::default(), Posn::default());
        let mut line_to = |last: &mut Posn, point| visit(std::mem::replace(last, point), point);
        for step in &self.0 {
            match *step {
                Step::Move(point) => {
                    line_to(&mut last, first);
                    (first, last) = (point, point);
                }
                Step::Line(point) => line_to(&mut last, point),
                Step::Curve([b, c, end]) => {
                    let start = last;
                    let (bend, late_bend) = (start - b * 2.0 + c, b - c * 2.0 + end);
                    let sharpest = bend.length().max(late_bend.length());
                    let pieces = ((0.75 * sharpest / tolerance).sqrt() as u32).min(2047) + 1;
                    let (linear, square, cube) = ((b - start) * 3.0, bend * 3.0, late_bend - bend);
                    for piece in 1..pieces {
                        let t = f64::from(piece) / f64::from(pieces);
                        line_to(&mut last, start + (linear + (square + cube * t) * t) * t);
                    }
                    line_to(&mut last, end);
                }
                Step::Close => line_to(&mut last, first),
            }
        }
        line_to(&mut last, first);
    }
}

/// The curves, of a quarter turn at most, along the unit circle from its right end, counterclockwise.
pub(super) fn arc(radians: f64) -> impl Iterator<Item = [Posn; 4]> {
    let starts = (0..4).map(|quarter| f64::from(quarter) * FRAC_PI_2);
    starts.take_while(move |&start| start < radians).map(move |start| {
        let half = (radians - start).min(FRAC_PI_2) / 2.0;
        // The usual construction, symmetric about the x axis, then turned into place.
        let (y, x) = half.sin_cos();
        let control = Posn { x: (4.0 - x) / 3.0, y: (1.0 - x) * (3.0 - x) / (3.0 * y) };
        let (sin, cos) = (start + half).sin_cos();
        let turn = Matrix { x: Posn { x: cos, y: -sin }, y: Posn { x: sin, y: cos } };
        [Posn { x, y }, control, Posn { y: -control.y, ..control }, Posn { x, y: -y }]
            .map(|point| turn.apply(point))
    })
}
