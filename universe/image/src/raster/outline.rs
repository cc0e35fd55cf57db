//! The straight edges around what a shape covers.

use universe_base::posn::Posn;

use super::area::Area;
use crate::tree::Polyline;

/// An edge's ends lie on a grid with this many steps to a pixel.
pub(super) const STEPS: i32 = 256;
/// A step in 2³²ths of a pixel.
const STEP: i64 = (1 << 32) / STEPS as i64;
/// How far, in pixels, straight edges may stray from a curve.
pub(super) const TOLERANCE: f64 = 0.1;

/// It is never level, because a level edge has nothing to its right.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// In steps.
    pub top: i32,
    pub bottom: i32,
    /// Where its top lies, and how far right it leads in one step down, in 2³²ths of a pixel.
    pub x: i64,
    pub slope: i64,
    /// 1 if the outline runs down here, and -1 if it runs up.
    pub direction: i32,
}

pub(super) struct Outline {
    pub edges: Vec<Edge>,
    /// In steps.
    bounds: Area,
    /// Room to work in.
    pub spare_line: Polyline,
}

impl Edge {
    #[inline]
    pub fn x_at(&self, y: i32) -> i64 {
        self.x + i64::from(y - self.top) * self.slope
    }
}

impl Default for Outline {
    fn default() -> Outline {
        Outline { edges: Vec::new(), bounds: Area::NOTHING, spare_line: Polyline::default() }
    }
}

impl Outline {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.bounds = Area::NOTHING;
    }

    /// Adds the polygon with these `corners`, once it is enlarged by `zoom` and moved by `shift`.
    pub fn add_polygon(&mut self, corners: &[Posn], zoom: f64, shift: Posn) {
        let place = |&corner: &Posn| {
            let Posn { x, y } = corner * zoom + shift;
            (in_steps(x), in_steps(y))
        };
        let Some(mut last) = corners.last().map(place) else { return };
        let mut bounds = self.bounds;
        for next @ (x, y) in corners.iter().map(place) {
            bounds = bounds.union(Area { left: x, top: y, right: x, bottom: y });
            if y != last.1 {
                let direction = if last.1 < y { 1 } else { -1 };
                let (upper, lower) = if last.1 < y { (last, next) } else { (next, last) };
                let slope = f64::from(lower.0 - upper.0) / f64::from(lower.1 - upper.1);
                let (x, slope) = (i64::from(upper.0) * STEP, (slope * STEP as f64) as i64);
                self.edges.push(Edge { top: upper.1, bottom: lower.1, x, slope, direction });
            }
            last = next;
        }
        self.bounds = bounds;
    }

    /// The pixels that it touches.
    pub fn area(&self) -> Area {
        if self.edges.is_empty() {
            return Area::default();
        }
        let Area { left, top, right, bottom } = self.bounds;
        let (down, up) =
            (|steps: i32| steps.div_euclid(STEPS), |steps: i32| -(-steps).div_euclid(STEPS));
        Area { left: down(left), top: down(top), right: up(right), bottom: up(bottom) }
    }
}

/// The nearest step, but no further off than sums can bear.
#[inline]
fn in_steps(length: f64) -> i32 {
    /// Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    const FARTHEST: f64 = ((1 << 30) - (1 << 20)) as f64;
    // The small part outweighs rounding errors, so equal shapes get equal pixels.
    let steps = length * f64::from(STEPS) + 1e-5;
    let steps = if steps > -FARTHEST { steps } else { -FARTHEST };
    (if steps < FARTHEST { steps } else { FARTHEST } + ROUNDER).to_bits() as i32
}
