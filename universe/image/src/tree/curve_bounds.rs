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
        flatten(points, 16, &mut |point, towards| {
            if stops.last().is_none_or(|&(last, _)| last != point) {
                stops.extend(unit(towards - point).map(|heading| (point, heading)));
            }
        });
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
pub(crate) fn straightened_as_in_racket(path: &Path, has_corners: bool) -> Path {
    let (mut straight, mut last, mut chain) =
        (Path::default(), Posn::default(), Vec::with_capacity(64));
    for &step in &path.0 {
        match step {
            Step::Curve([b, c, end]) => {
                let points = [last, b, c, end].map(on_grid);
                chain.clear();
                flatten(points, 16, &mut |point, _| chain.push(point));
                chain.push(end);
                if has_corners {
                    add_tangents(points, &mut chain);
                }
                // Cairo's pen goes round a sharp bend within a curve, whatever its join.
                match has_corners && chain.array_windows().any(is_sharp) {
                    true => straight.0.push(step),
                    false => straight.0.extend(chain[1..].iter().copied().map(Step::Line)),
                }
            }
            step => straight.0.push(step),
        }
        if let Step::Move(point) | Step::Line(point) | Step::Curve([.., point]) = step {
            last = point;
        }
    }
    straight
}

/// Makes a curve's `chain` start and end with a tiny step in the curve's own direction, which is
/// the one that shapes a corner.
fn add_tangents(points: [Posn; 4], chain: &mut Vec<Posn>) {
    let (start, end) = (chain[0], chain[chain.len() - 1]);
    let leaving = points.into_iter().find_map(|point| unit(point - points[0]));
    let arriving = points.into_iter().rev().find_map(|point| unit(points[3] - point));
    if let Some((leaving, arriving)) = leaving.zip(arriving) {
        chain.insert(1, start + leaving / 32.0);
        chain.insert(chain.len() - 1, end - arriving / 32.0);
    }
}

fn is_sharp(&[a, b, c]: &[Posn; 3]) -> bool {
    dot(b - a, c - b) < 0.7 * a.distance(b) * b.distance(c)
}

/// Halves the curve until its pieces are straight, and shows `visit` the first two points of each.
fn flatten([a, b, c, d]: [Posn; 4], halvings: u32, visit: &mut dyn FnMut(Posn, Posn)) {
    const MOST: f64 = TOLERANCE * TOLERANCE;
    let chord = d - a;
    let strays = |point: Posn| match (point - a, point - d) {
        (off, _) if dot(off, chord) <= 0.0 => dot(off, off) >= MOST,
        (_, off) if dot(off, chord) >= 0.0 => dot(off, off) >= MOST,
        (off, _) => (off.x * chord.y - off.y * chord.x).powi(2) >= MOST * dot(chord, chord),
    };
    if halvings == 0 || !(strays(b) || strays(c)) {
        return visit(a, b);
    }
    let (ab, bc, cd) = (halfway(a, b), halfway(b, c), halfway(c, d));
    let (abc, bcd) = (halfway(ab, bc), halfway(bc, cd));
    let middle = halfway(abc, bcd);
    flatten([a, ab, abc, middle], halvings - 1, visit);
    flatten([middle, bcd, cd, d], halvings - 1, visit);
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
    /// Adding this rounds to 256ths. A little less than half then rounds down, as in Cairo.
    const ROUNDER: f64 = (3_u64 << 43) as f64;
    let half = |length: f64| length / 2.0 - 1.0 / 1024.0 + ROUNDER - ROUNDER;
    Posn { x: a.x + half(b.x - a.x), y: a.y + half(b.y - a.y) }
}

fn unit(step: Posn) -> Option<Posn> {
    (step != Posn::default()).then(|| step / step.length())
}

fn dot(a: Posn, b: Posn) -> f64 {
    a.x * b.x + a.y * b.y
}
