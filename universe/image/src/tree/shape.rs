//! The leaves of the tree, and their outlines.

use std::f64::consts::TAU;

use std::panic::Location;

use universe_base::posn::Posn;

use super::path::arc;
use super::{BitmapView, Fingerprint, Matrix, Path, Polygon, Rect, Step, TextLine, Transform};
use crate::style::Paint;

pub(crate) struct Shape {
    pub geometry: Geometry,
    pub paint: Paint,
    /// Stands for what it covers, whatever its colour.
    pub outline: Fingerprint,
    /// The call that made it. Only the inspector looks at this.
    pub made_at: &'static Location<'static>,
}

/// A shape's geometry, within its image's box.
pub(crate) enum Geometry {
    Rectangle(Posn),
    Ellipse(Posn),
    Wedge { center: Posn, radius: f64, degrees: f64 },
    Polygon(Box<Polygon>),
    Line(Posn, Posn),
    Curve(Box<Curve>),
    Text(Box<TextLine>),
    Bitmap(BitmapView),
}

/// Each array holds the start's value, then the end's.
#[derive(Clone, Copy)]
pub(crate) struct Curve {
    pub ends: [Posn; 2],
    pub angles: [f64; 2],
    pub pulls: [f64; 2],
}

impl Curve {
    /// Its ends, with the two control points between them.
    pub fn points(&self, at: Posn, transform: &Transform) -> [Posn; 4] {
        let [start, end] = self.ends.map(|end| at + transform.matrix.apply(end));
        let pull = |which: usize| {
            let heading =
                Matrix::turning(transform.turn + transform.handedness * self.angles[which]).x;
            heading * (self.pulls[which] * start.distance(end))
        };
        [start, start + pull(0), end - pull(1), end]
    }
}

impl Shape {
    #[track_caller]
    pub fn new(geometry: Geometry, paint: Paint) -> Shape {
        let (outline, made_at) = (Shape::outline(&geometry, paint), Location::caller());
        Shape { geometry, paint, outline, made_at }
    }

    pub fn overhang(&self) -> f64 {
        self.paint.reach()
            + match &self.geometry {
                Geometry::Polygon(polygon) => polygon.bulge(),
                Geometry::Curve(curve) => {
                    curve.pulls[0].abs().max(curve.pulls[1].abs())
                        * curve.ends[0].distance(curve.ends[1])
                }
                Geometry::Text(text) => text.size * text.font.overhang(),
                // Curves only come close to a circle.
                Geometry::Ellipse(size) => (size.x + size.y) / 4000.0,
                Geometry::Wedge { radius, .. } => radius / 1000.0,
                Geometry::Rectangle(_) | Geometry::Line(..) | Geometry::Bitmap(_) => 0.0,
            }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.outline.bits(self.paint.color().bits())
    }

    fn outline(geometry: &Geometry, paint: Paint) -> Fingerprint {
        let kind = |kind: u64| match paint {
            Paint::Fill(_) => Fingerprint(kind),
            Paint::Hairline(_) => Fingerprint(!kind),
            Paint::Stroke(pen) => {
                Fingerprint::of((kind, pen.style, pen.cap, pen.join)).number(pen.width)
            }
        };
        match geometry {
            Geometry::Rectangle(size) => kind(0).posn(*size),
            Geometry::Ellipse(size) => kind(1).posn(*size),
            Geometry::Wedge { radius, degrees, .. } => kind(2).number(*radius).number(*degrees),
            Geometry::Polygon(polygon) => {
                let corners = polygon.corners.iter();
                corners.fold(kind(3).posn(polygon.shift), |all, it| all.numbers(it.numbers()))
            }
            Geometry::Line(start, end) => kind(4).posn(*start).posn(*end),
            Geometry::Curve(curve) => {
                let ends = kind(5).posn(curve.ends[0]).posn(curve.ends[1]);
                curve.angles.into_iter().chain(curve.pulls).fold(ends, Fingerprint::number)
            }
            Geometry::Text(text) => {
                kind(6).and(Fingerprint::of((&text.string, text.font.bits()))).number(text.size)
            }
            Geometry::Bitmap(bitmap) => kind(7).and(bitmap.fingerprint()),
        }
    }

    /// Replaces `path` with what is filled, or what the pen follows, for an origin at `at`.
    pub fn trace(&self, at: Posn, transform: &Transform, path: &mut Path) {
        path.0.clear();
        let place = |point| at + transform.matrix.apply(point);
        match &self.geometry {
            Geometry::Rectangle(size) => {
                path.add_polygon(&Rect::of_size(*size).corners().map(place))
            }
            Geometry::Bitmap(bitmap) => {
                path.add_polygon(&Rect::of_size(bitmap.size()).corners().map(place))
            }
            Geometry::Ellipse(size) => {
                let axes = ellipse_axes(*size / 2.0, transform);
                let on_edge = self.on_edge(without_rounding_errors(place(*size / 2.0)), axes);
                path.add_curves(arc(TAU).rev().map(|[a, b, c, d]| [d, c, b, a].map(&on_edge)));
                path.0.push(Step::Close);
            }
            Geometry::Wedge { center, radius, degrees } => {
                let center = without_rounding_errors(at) + transform.matrix.apply(*center);
                let mut axes = transform.matrix.times(*radius);
                if transform.handedness < 0.0 {
                    // The curves still run counterclockwise, which shows once they are snapped.
                    axes = axes.after(Matrix::turning(*degrees)).after(Matrix::scaling(1.0, -1.0));
                }
                let on_edge = self.on_edge(center, axes);
                path.0.push(Step::Move(on_edge(Posn::default())));
                path.add_curves(arc(degrees.to_radians()).map(|curve| curve.map(&on_edge)));
                path.0.push(Step::Close);
            }
            Geometry::Polygon(polygon) => polygon.trace(at, transform, path),
            Geometry::Line(start, end) => {
                path.0.extend([Step::Move(place(*start)), Step::Line(place(*end))])
            }
            Geometry::Curve(curve) => {
                let [start, rest @ ..] = curve.points(at, transform);
                path.0.extend([Step::Move(start), Step::Curve(rest)]);
            }
            Geometry::Text(text) => text.trace(at, transform.matrix, path),
        }
        if let Paint::Hairline(_) = self.paint {
            path.move_points(|point| Posn { x: snap(point.x), y: snap(point.y) });
        }
    }

    /// Takes points of the unit circle to an ellipse.
    ///
    /// The ends of an upright ellipse often lie just between two pixels. Racket's rounding errors
    /// then pick the side for a hairline, which bends a whole quarter of it, so these are the same.
    fn on_edge(&self, center: Posn, axes: Matrix) -> impl Fn(Posn) -> Posn {
        let is_snapped = matches!(self.paint, Paint::Hairline(_))
            && (axes.x.y, axes.y.x) == (0.0, 0.0)
            && axes.x.x > 0.0
            && axes.y.y > 0.0;
        let radii = without_rounding_errors(Posn { x: axes.x.x, y: axes.y.y });
        let as_in_racket = |unit: f64, radius: f64, center: f64| {
            (unit * radius + radius - radius + center).floor() + 0.5
        };
        move |point| match is_snapped {
            true => Posn {
                x: as_in_racket(point.x, radii.x, center.x),
                y: as_in_racket(point.y, radii.y, center.y),
            },
            false => center + axes.apply(point),
        }
    }
}

/// The middle of the pixel that `x` lies in, forgiving rounding errors.
pub(crate) fn snap(x: f64) -> f64 {
    (x + 1e-9).floor() + 0.5
}

/// A length that is nearly a round number becomes that, and any other stays as it is.
fn without_rounding_errors(Posn { x, y }: Posn) -> Posn {
    /// Adding this rounds to 1024ths.
    const ROUNDER: f64 = (3_u64 << 41) as f64;
    let [x, y] = [x, y].map(|length| {
        let round = length + ROUNDER - ROUNDER;
        if (round - length).abs() < 1e-9 { round } else { length }
    });
    Posn { x, y }
}

/// The curves start at the ends of the ellipse's own axes, which shows once they are snapped.
fn ellipse_axes(radii: Posn, transform: &Transform) -> Matrix {
    let Matrix { x, y } = transform.matrix.after(Matrix::scaling(radii.x, radii.y));
    let across = x.x * x.x + y.x * y.x;
    let down = x.y * x.y + y.y * y.y;
    let skew = x.x * x.y + y.x * y.y;
    if !transform.turned {
        Matrix { x, y }
    } else if skew.abs() <= 1e-12 * (across + down) {
        Matrix::scaling(across.sqrt(), down.sqrt())
    } else {
        let (mean, spread) = ((across + down) / 2.0, ((across - down) / 2.0).hypot(skew));
        let (long, short) = ((mean + spread).sqrt(), (mean - spread).max(0.0).sqrt());
        // Dashes start on the axis that points up and to the right.
        match -(2.0 * skew).atan2(across - down).to_degrees() / 2.0 {
            tilt @ 0.0.. => Matrix::turning(tilt).after(Matrix::scaling(long, short)),
            tilt => Matrix::turning(tilt + 90.0).after(Matrix::scaling(short, long)),
        }
    }
}
