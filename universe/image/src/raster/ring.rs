//! What a pen covers along a closed line whose corners are all sharp or gentle: the part between
//! an outer polygon and an inner one. tiny-skia follows all other lines, and takes longer.

use universe_base::posn::Posn;

use super::outline::TOLERANCE;
use crate::style::{Pen, PenJoin};

/// The two polygons, which run in opposite directions, unless a corner needs more than a point in
/// each or the pen is too wide for a side.
pub(super) fn ring(corners: &[Posn], pen: Pen, zoom: f64) -> Option<[Vec<Posn>; 2]> {
    let radius = pen.width / 2.0;
    // How many radii from a corner its tip may lie.
    let longest_tip = match pen.join {
        PenJoin::Miter => Pen::MITER_LIMIT,
        PenJoin::Round | PenJoin::Bevel => 1.0 + TOLERANCE / (radius * zoom),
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
        // How far along each side the inner corner lies.
        let inset = radius * (arriving.x * leaving.y - arriving.y * leaving.x).abs() * inverse;
        let fits = (0.0..=longest_tip * longest_tip / 2.0).contains(&inverse)
            && 2.0 * inset <= length.min(last_length);
        if !fits {
            return None;
        }
        let ahead = (arriving + leaving) * (radius * inverse);
        let aside = Posn { x: ahead.y, y: -ahead.x };
        left.push(corner + aside);
        right.push(corner - aside);
        (arriving, last_length) = (leaving, length);
    }
    right.reverse();
    Some([left, right])
}
