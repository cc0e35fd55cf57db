//! Outlines made of lines and curves.

use std::f64::consts::FRAC_PI_2;

use universe_base::posn::Posn;

use super::{Fingerprint, Matrix, Polyline};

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
        self.add_lines(corners);
        self.0.push(Step::Close);
    }

    pub fn add_polyline(&mut self, line: &Polyline) {
        if line.closed { self.add_polygon(&line.points) } else { self.add_lines(&line.points) }
    }

    fn add_lines(&mut self, points: &[Posn]) {
        self.0.extend(points.iter().take(1).copied().map(Step::Move));
        self.0.extend(points.iter().skip(1).copied().map(Step::Line));
    }

    /// Adds curves that each have their own start, with a line to it where that is needed.
    pub fn add_curves(&mut self, curves: impl Iterator<Item = [Posn; 4]>) {
        for [start, rest @ ..] in curves {
            match self.0.last() {
                None => self.0.push(Step::Move(start)),
                Some(&Step::Curve([.., end])) if end.distance(start) < 1e-6 => {}
                Some(_) => self.0.push(Step::Line(start)),
            }
            self.0.push(Step::Curve(rest));
        }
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

    pub fn fingerprint(&self) -> Fingerprint {
        self.0.iter().fold(Fingerprint::of("path"), |so_far, step| match *step {
            Step::Move(point) => so_far.bits(0).posn(point),
            Step::Line(point) => so_far.posn(point),
            Step::Curve(points) => points.into_iter().fold(so_far.bits(1), Fingerprint::posn),
            Step::Close => so_far.bits(2),
        })
    }

    /// Its unbroken parts.
    pub fn parts(&self) -> impl Iterator<Item = &[Step]> {
        self.0.chunk_by(|_, next| !matches!(next, Step::Move(_)))
    }
}

impl Polyline {
    /// Makes it follow one part of a path, and stay within `tolerance` of the curves.
    pub fn follow(&mut self, part: &[Step], tolerance: f64) {
        self.points.clear();
        self.closed = false;
        for step in part {
            match *step {
                Step::Move(point) | Step::Line(point) => self.points.push(point),
                Step::Curve(rest) => add_straightened(rest, tolerance, &mut self.points),
                Step::Close => self.closed = true,
            }
        }
    }
}

/// Adds points along the curve that leads on from the last of `points`.
fn add_straightened([b, c, end]: [Posn; 3], tolerance: f64, points: &mut Vec<Posn>) {
    let Some(&start) = points.last() else { return };
    let (bend, late_bend) = (start - b * 2.0 + c, b - c * 2.0 + end);
    let sharpest = bend.length().max(late_bend.length());
    let pieces = ((0.75 * sharpest / tolerance).sqrt() as u32).min(2047) + 1;
    let (linear, square, cube) = ((b - start) * 3.0, bend * 3.0, late_bend - bend);
    points.extend((1..pieces).map(|piece| {
        let t = f64::from(piece) / f64::from(pieces);
        start + (linear + (square + cube * t) * t) * t
    }));
    points.push(end);
}

/// The curves, of a quarter turn at most, along the unit circle from its right end, counterclockwise.
pub(super) fn arc(radians: f64) -> impl DoubleEndedIterator<Item = [Posn; 4]> {
    /// The sine and cosine of the middle of each quarter, with the last digits that Racket gets.
    /// Written out, they are the same on every system.
    #[expect(clippy::approx_constant)]
    const MIDDLES: [(f64, f64); 4] = [
        (0.7071067811865475, 0.7071067811865476),
        (0.7071067811865476, -0.7071067811865475),
        (-0.7071067811865475, -0.7071067811865477),
        (-0.7071067811865477, 0.7071067811865474),
    ];
    let quarters = (0..4).filter(move |&quarter| quarter as f64 * FRAC_PI_2 < radians);
    quarters.map(move |quarter: usize| {
        let start = quarter as f64 * FRAC_PI_2;
        let half = (radians - start) / 2.0;
        let ((y, x), (sin, cos)) = match half < FRAC_PI_2 / 2.0 {
            true => (half.sin_cos(), (start + half).sin_cos()),
            false => (MIDDLES[0], MIDDLES[quarter]),
        };
        // The usual construction, symmetric about the x axis, then turned into place.
        let control = Posn { x: (4.0 - x) / 3.0, y: (1.0 - x) * (3.0 - x) / (3.0 * y) };
        let turn = Matrix { x: Posn { x: cos, y: -sin }, y: Posn { x: sin, y: cos } };
        [Posn { x, y }, control, Posn { y: -control.y, ..control }, Posn { x, y: -y }]
            .map(|point| turn.apply(point))
    })
}
