//! The leaves of the tree, and their outlines.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::path::arc;
use super::{Fingerprint, Lens, Letters, Matrix, Path, Polygon, Rect, Step};
use crate::image::style::Paint;
use crate::posn::Posn;

pub(crate) struct Shape {
    pub form: Form,
    pub paint: Paint,
    /// Stands for what it covers, whatever its colour.
    pub outline: Fingerprint,
}

/// A shape's geometry, within its image's box.
pub(crate) enum Form {
    Rectangle(Posn),
    Ellipse(Posn),
    Wedge { center: Posn, radius: f64, degrees: f64 },
    Polygon(Box<Polygon>),
    Line(Posn, Posn),
    Curve(Box<Curve>),
    Text(Box<Letters>),
    Bitmap(Bitmap),
}

/// Each array holds the start's value, then the end's.
#[derive(Clone, Copy)]
pub(crate) struct Curve {
    pub ends: [Posn; 2],
    pub angles: [f64; 2],
    pub pulls: [f64; 2],
}

/// Rows of `0xAARRGGBB`, with the colours multiplied by alpha.
#[derive(PartialEq)]
pub(crate) struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Box<[u32]>,
}

impl Bitmap {
    pub fn size(&self) -> Posn {
        Posn { x: self.width as f64, y: self.height as f64 }
    }
}

impl Curve {
    /// Its ends, with the two control points between them.
    pub fn points(&self, at: Posn, lens: &Lens) -> [Posn; 4] {
        let [start, end] = self.ends.map(|end| at + lens.matrix.apply(end));
        let pull = |which: usize| {
            let heading = Matrix::turning(lens.turn + lens.handedness * self.angles[which]).x;
            heading * (self.pulls[which] * start.distance(end))
        };
        [start, start + pull(0), end - pull(1), end]
    }
}

impl Shape {
    pub fn new(form: Form, paint: Paint) -> Shape {
        Shape { outline: Shape::outline(&form, paint), form, paint }
    }

    pub fn spill(&self) -> f64 {
        self.paint.reach()
            + match &self.form {
                Form::Polygon(polygon) => polygon.bulge(),
                Form::Curve(curve) => {
                    curve.pulls[0].abs().max(curve.pulls[1].abs())
                        * curve.ends[0].distance(curve.ends[1])
                }
                Form::Text(letters) => letters.size * letters.font.overhang(),
                // Curves only come close to a circle.
                Form::Ellipse(size) => (size.x + size.y) / 4000.0,
                Form::Wedge { radius, .. } => radius / 1000.0,
                Form::Rectangle(_) | Form::Line(..) | Form::Bitmap(_) => 0.0,
            }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.outline.bits(self.paint.color().bits())
    }

    fn outline(form: &Form, paint: Paint) -> Fingerprint {
        let kind = |kind: u64| match paint {
            Paint::Fill(_) => Fingerprint(kind),
            Paint::Hairline(_) => Fingerprint(!kind),
            Paint::Stroke(pen) => {
                Fingerprint::of((kind, pen.style, pen.cap, pen.join)).number(pen.width)
            }
        };
        match form {
            Form::Rectangle(size) => kind(0).posn(*size),
            Form::Ellipse(size) => kind(1).posn(*size),
            Form::Wedge { radius, degrees, .. } => kind(2).number(*radius).number(*degrees),
            Form::Polygon(polygon) => {
                let corners = polygon.corners.iter();
                corners.fold(kind(3).posn(polygon.shift), |all, it| all.numbers(it.numbers()))
            }
            Form::Line(start, end) => kind(4).posn(*start).posn(*end),
            Form::Curve(curve) => {
                let ends = kind(5).posn(curve.ends[0]).posn(curve.ends[1]);
                curve.angles.into_iter().chain(curve.pulls).fold(ends, Fingerprint::number)
            }
            Form::Text(text) => {
                kind(6).and(Fingerprint::of((&text.string, text.font.bits()))).number(text.size)
            }
            Form::Bitmap(bitmap) => kind(7).and(Fingerprint::of((bitmap.width, &bitmap.pixels))),
        }
    }

    /// Replaces `path` with what is filled, or what the pen follows, for an origin at `at`.
    pub fn trace(&self, at: Posn, lens: &Lens, path: &mut Path) {
        path.0.clear();
        let place = |point| at + lens.matrix.apply(point);
        match &self.form {
            Form::Rectangle(size) => path.add_polygon(&Rect::of_size(*size).corners().map(place)),
            Form::Bitmap(bitmap) => {
                path.add_polygon(&Rect::of_size(bitmap.size()).corners().map(place))
            }
            Form::Ellipse(size) => trace_ellipse(place(*size / 2.0), *size / 2.0, lens, path),
            Form::Wedge { center, radius, degrees } => {
                let (center, mut axes) = (place(*center), lens.matrix.times(*radius));
                if lens.handedness < 0.0 {
                    // The curves still run counterclockwise, which shows once they are snapped.
                    axes = axes.after(Matrix::turning(*degrees)).after(Matrix::scaling(1.0, -1.0));
                }
                path.0.extend([Step::Move(center), Step::Line(center + axes.x)]);
                let on_edge = |point| center + axes.apply(point);
                path.0.extend(
                    arc(degrees.to_radians()).map(|[_, rest @ ..]| Step::Curve(rest.map(on_edge))),
                );
                path.0.push(Step::Close);
            }
            Form::Polygon(polygon) => polygon.trace(at, lens, path),
            Form::Line(start, end) => {
                path.0.extend([Step::Move(place(*start)), Step::Line(place(*end))])
            }
            Form::Curve(curve) => {
                let [start, rest @ ..] = curve.points(at, lens);
                path.0.extend([Step::Move(start), Step::Curve(rest)]);
            }
            Form::Text(letters) => letters.trace(at, lens.matrix, path),
        }
        if let Paint::Hairline(_) = self.paint {
            path.move_points(|point| Posn { x: snap(point.x), y: snap(point.y) });
        }
    }
}

/// The middle of the pixel that `x` lies in, forgiving rounding errors.
pub(crate) fn snap(x: f64) -> f64 {
    (x + 1e-9).floor() + 0.5
}

/// The curves start at the ends of the ellipse's own axes, which shows once they are snapped.
fn trace_ellipse(center: Posn, radii: Posn, lens: &Lens, path: &mut Path) {
    static CIRCLE: LazyLock<Vec<[Posn; 4]>> = LazyLock::new(|| arc(TAU).collect());
    let Matrix { x, y } = lens.matrix.after(Matrix::scaling(radii.x, radii.y));
    let (across, down, skew) =
        (x.x * x.x + y.x * y.x, x.y * x.y + y.y * y.y, x.x * x.y + y.x * y.y);
    let axes = if !lens.turned {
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
    };
    let on_edge = |point| center + axes.apply(point);
    path.0.push(Step::Move(on_edge(CIRCLE[3][3])));
    path.0.extend(CIRCLE.iter().rev().map(|&[a, b, c, _]| Step::Curve([c, b, a].map(on_edge))));
    path.0.push(Step::Close);
}
