//! What a pen covers along a closed line: the part between an outer polygon and an inner one.
//! tiny-skia follows all other lines, and takes longer.

use universe_base::posn::Posn;

use super::outline::TOLERANCE;
use crate::style::{Pen, PenJoin};

/// The two polygons, which run in opposite directions, unless the pen is too wide for a corner.
pub(super) fn ring(corners: &[Posn], pen: Pen, zoom: f64) -> Option<[Vec<Posn>; 2]> {
    let (radius, tolerance) = (pen.width / 2.0, TOLERANCE / zoom);
    // How many radii from a corner its tip may lie.
    let longest_tip = match pen.join {
        PenJoin::Miter => Pen::MITER_LIMIT,
        PenJoin::Round | PenJoin::Bevel => 1.0 + tolerance / radius,
    };
    let mut sides = Vec::with_capacity(corners.len());
    let mut start = *corners.last()?;
    for &end in corners {
        let length = start.distance(end);
        if length > 1e-6 {
            sides.push((start, (end - start) * (1.0 / length), length));
            start = end;
        }
    }
    let [mut left, mut right] = [(); 2].map(|()| Vec::with_capacity(sides.len()));
    let &(_, mut arriving, mut last_length) = sides.last()?;
    for (corner, leaving, length) in sides {
        let inverse = 1.0 / (1.0 + arriving.x * leaving.x + arriving.y * leaving.y);
        let turn = arriving.x * leaving.y - arriving.y * leaving.x;
        // How far along each side the inner corner lies.
        let inset = radius * turn.abs() * inverse;
        let turns_back = !(0.0..1e3).contains(&inverse);
        if turns_back || 2.0 * inset > length.min(last_length) {
            return None;
        }
        let (outer, inner) =
            if turn > 0.0 { (&mut left, &mut right) } else { (&mut right, &mut left) };
        let outwards = |ahead: Posn| {
            Posn { x: ahead.y, y: -ahead.x } * if turn > 0.0 { radius } else { -radius }
        };
        let tip = outwards(arriving + leaving) * inverse;
        inner.push(corner - tip);
        if 2.0 * inverse <= longest_tip * longest_tip {
            outer.push(corner + tip);
        } else {
            let ends = [arriving, leaving].map(outwards);
            outer.push(corner + ends[0]);
            if pen.join == PenJoin::Round {
                add_arc(corner, ends, radius, tolerance, outer);
            }
            outer.push(corner + ends[1]);
        }
        (arriving, last_length) = (leaving, length);
    }
    right.reverse();
    Some([left, right])
}

/// Adds the points between the `ends` of less than half a circle, which are measured from `center`.
fn add_arc(
    center: Posn,
    [start, end]: [Posn; 2],
    radius: f64,
    tolerance: f64,
    points: &mut Vec<Posn>,
) {
    let halfway = (start + end) / 2.0;
    if radius - halfway.length() > tolerance / 2.0 {
        let middle = halfway * (radius / halfway.length());
        add_arc(center, [start, middle], radius, tolerance, points);
        points.push(center + middle);
        add_arc(center, [middle, end], radius, tolerance, points);
    }
}
