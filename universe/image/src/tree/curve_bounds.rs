//! Curves as Racket draws and measures them.
//!
//! A size is often a whole number and a half, so the least error changes how it is rounded. This
//! therefore measures what Cairo does: a chain of lines, drawn by a pen that is a polygon.

use std::f64::consts::TAU;

use universe_base::posn::Posn;

use super::{Curve, Matrix, Path, Rect, Step, Transform};
use crate::style::{Paint, Pen, PenCap};

/// How far the chain may stray from the curve, and the polygon from the round pen.
const TOLERANCE: f64 = 0.1;

pub(crate) fn curve_bounds(curve: &Curve, paint: Paint) -> Rect {
    let pen = paint.pen(1.0).unwrap_or(Pen::thin(paint.color()).scaled(1.0));
    let radius = pen.width / 2.0;
    let points @ [start, .., end] =
        curve.points(Posn::default(), &Transform::IDENTITY).map(on_grid);
    let leaving = points.into_iter().find_map(|point| unit(point - start));
    let arriving = points.into_iter().rev().find_map(|point| unit(end - point));
    let right = Posn { x: 1.0, y: 0.0 };
    let (leaving, arriving) = (leaving.unwrap_or(right), arriving.unwrap_or(right));

    let mut stops = vec![(start, leaving)];
    if (points[1], points[2]) != (start, end) {
        flatten(points, 16, &mut stops);
    }
    stops.push((end, arriving));

    let mut bounds = Rect::NOTHING;
    let mut reach = |point: Posn, offset: Posn| {
        bounds = bounds.union(Rect::around([point + on_grid(offset * radius)]));
    };
    let sides = |heading: Posn| [90.0, 270.0].map(|angle| Matrix::turning(angle).apply(heading));
    let sharp = 2.0 * (1.0 - TOLERANCE / radius).powi(2) - 1.0;
    let mut last = stops[0];
    for (point, heading) in stops {
        let (bend, before) = last;
        last = (point, heading);
        sides(heading).into_iter().for_each(|side| reach(point, side));
        if dot(before, heading) < sharp {
            sides(before).into_iter().for_each(|side| reach(point, side));
            pen_corners(radius, before, -heading).for_each(|corner| reach(bend, corner));
        }
    }
    for (point, outwards) in [(start, -leaving), (end, arriving)] {
        match pen.cap {
            PenCap::Butt => {}
            PenCap::Projecting => {
                sides(outwards).into_iter().for_each(|side| reach(point, side + outwards))
            }
            PenCap::Round => {
                pen_corners(radius, outwards, outwards).for_each(|corner| reach(point, corner))
            }
        }
    }
    bounds
}

/// `path` with its curves as Cairo's chains of lines. Along a large outline, the gap between the
/// chain and the true curve adds up to more than the two libraries may differ by.
pub(crate) fn straightened_as_in_racket(path: &Path) -> Path {
    let (mut straight, mut last) = (Path::default(), Posn::default());
    for &step in &path.0 {
        match step {
            Step::Curve([b, c, end]) => {
                let mut stops = vec![(on_grid(last), Posn::default())];
                flatten([last, b, c, end].map(on_grid), 16, &mut stops);
                straight.0.extend(stops[1..].iter().map(|&(point, _)| Step::Line(point)));
                straight.0.push(Step::Line(end));
            }
            step => straight.0.push(step),
        }
        if let Step::Move(point) | Step::Line(point) | Step::Curve([.., point]) = step {
            last = point;
        }
    }
    straight
}

/// Halves the curve until its pieces are straight, and adds where each starts and heads.
fn flatten([a, b, c, d]: [Posn; 4], halvings: u32, stops: &mut Vec<(Posn, Posn)>) {
    let stray = |point: Posn| {
        let along = dot(point - a, d - a) / dot(d - a, d - a);
        point.distance(a.toward(d, if along > 0.0 { along.min(1.0) } else { 0.0 }))
    };
    if halvings == 0 || stray(b).max(stray(c)) < TOLERANCE {
        if stops.last().is_none_or(|&(last, _)| last != a) {
            stops.extend(unit(b - a).map(|heading| (a, heading)));
        }
        return;
    }
    let (ab, bc, cd) = (halfway(a, b), halfway(b, c), halfway(c, d));
    let (abc, bcd) = (halfway(ab, bc), halfway(bc, cd));
    let middle = halfway(abc, bcd);
    flatten([a, ab, abc, middle], halvings - 1, stops);
    flatten([middle, bcd, cd, d], halvings - 1, stops);
}

/// The corners of the polygon that stands for a round pen, on the unit circle, that lie both `one`
/// way and the `other`.
fn pen_corners(radius: f64, one: Posn, other: Posn) -> impl Iterator<Item = Posn> {
    let needed = TAU / (1.0 - TOLERANCE / radius).max(0.0).acos();
    let count = (needed / 2.0).ceil() as u32 * 2;
    (0..count)
        .map(move |n| Matrix::turning(360.0 * f64::from(n) / f64::from(count)).x)
        .filter(move |&corner| dot(corner, one) > 0.0 && dot(corner, other) > 0.0)
}

/// Cairo counts in 256ths of a pixel.
fn on_grid(Posn { x, y }: Posn) -> Posn {
    Posn { x: (x * 256.0).round_ties_even(), y: (y * 256.0).round_ties_even() } / 256.0
}

fn halfway(a: Posn, b: Posn) -> Posn {
    let Posn { x, y } = (b - a) * 128.0;
    a + Posn { x: x.floor(), y: y.floor() } / 256.0
}

fn unit(step: Posn) -> Option<Posn> {
    (step != Posn::default()).then(|| step / step.length())
}

fn dot(a: Posn, b: Posn) -> f64 {
    a.x * b.x + a.y * b.y
}
