//! Rectangles of whole pixels.

use std::ops::Range;

use universe_base::posn::{Posn, make_posn};

use crate::tree::{Fingerprint, Rect};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pixel {
    pub x: i32,
    pub y: i32,
}

/// The right and bottom edges are not part of it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// Rounds down, without the library call that `f64::floor` is on plain x86-64.
#[inline]
pub(super) fn floor(x: f64) -> i32 {
    /// Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    const MOST: f64 = i32::MAX as f64;
    let x = if x > -MOST { x } else { -MOST };
    let x = if x < MOST { x } else { MOST };
    (x + ROUNDER).to_bits() as i32 - i32::from(x + ROUNDER - ROUNDER > x)
}

#[inline]
pub(super) fn ceil(x: f64) -> i32 {
    -floor(-x)
}

/// Rounds halves up, forgiving rounding errors.
#[inline]
pub(super) fn round(x: f64) -> i32 {
    floor(x + 0.500_000_1)
}

/// The nearest point to `point` on a grid of `2^fraction_bits` steps to a pixel: a pixel, and how far
/// into it. This leaves a moving shape few enough coverages to keep.
#[inline]
pub(super) fn on_grid(point: Posn, fraction_bits: u32) -> (Pixel, Posn) {
    let steps: i32 = 1 << fraction_bits;
    let x = round(point.x * f64::from(steps));
    let y = round(point.y * f64::from(steps));
    let shift = make_posn(x & (steps - 1), y & (steps - 1)) / steps;
    (Pixel { x: x >> fraction_bits, y: y >> fraction_bits }, shift)
}

impl Area {
    /// Adds nothing to a union.
    pub const NOTHING: Area =
        Area { left: i32::MAX, top: i32::MAX, right: i32::MIN, bottom: i32::MIN };

    pub fn of_size(width: usize, height: usize) -> Area {
        Area { left: 0, top: 0, right: width as i32, bottom: height as i32 }
    }

    /// The pixels that `rect` touches.
    pub fn touched_by(rect: Rect) -> Area {
        Area {
            left: floor(rect.left),
            top: floor(rect.top),
            right: ceil(rect.right),
            bottom: ceil(rect.bottom),
        }
    }

    /// The pixels that `rect` touches, as far out as any picture reaches. Sums of these are safe.
    pub fn near(rect: Rect) -> Area {
        const FARTHEST: f64 = (1 << 28) as f64;
        Area::touched_by(rect.map(|edge| edge.clamp(-FARTHEST, FARTHEST)))
    }

    /// The pixels that lie in `rect` in full.
    pub fn inside(rect: Rect) -> Area {
        Area {
            left: ceil(rect.left),
            top: ceil(rect.top),
            right: floor(rect.right),
            bottom: floor(rect.bottom),
        }
    }

    /// `rect` with each edge moved to the nearest one between pixels.
    pub fn nearest(rect: Rect) -> Area {
        Area {
            left: round(rect.left),
            top: round(rect.top),
            right: round(rect.right),
            bottom: round(rect.bottom),
        }
    }

    pub fn rect(self) -> Rect {
        Rect {
            left: self.left.into(),
            top: self.top.into(),
            right: self.right.into(),
            bottom: self.bottom.into(),
        }
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn width(self) -> usize {
        self.columns().len()
    }

    pub fn pixel_count(self) -> usize {
        self.width() * self.rows().len()
    }

    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    pub fn intersect(self, other: Area) -> Area {
        Area {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn union(self, other: Area) -> Area {
        Area {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Up to four areas that hold the pixels that are not in `hole`.
    pub fn without(self, hole: Area) -> impl Iterator<Item = Area> {
        let mut hole = hole.intersect(self);
        if hole.is_empty() {
            hole = Area { bottom: self.top, ..self };
        }
        let sides = [
            Area { bottom: hole.top, ..self },
            Area { left: self.left, right: hole.left, ..hole },
            Area { left: hole.right, right: self.right, ..hole },
            Area { top: hole.bottom, ..self },
        ];
        sides.into_iter().filter(|side| !side.is_empty())
    }

    pub fn contains(self, other: Area) -> bool {
        self.intersect(other) == other
    }

    /// How many of its pixels come before the one at `x`, `y`.
    pub fn index_of(self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width() + (x - self.left) as usize
    }

    pub fn fingerprint(self) -> Fingerprint {
        Fingerprint::of((self.left, self.top, self.right, self.bottom))
    }

    /// Cuts it into tiles of `size` from its top left, and gives those that meet `wanted`.
    pub(super) fn tiles(self, size: Pixel, wanted: Area) -> impl Iterator<Item = Area> {
        let wanted = wanted.intersect(self);
        let starts = move |first: i32, wanted: Range<i32>, step: i32| {
            (wanted.start - (wanted.start - first) % step..wanted.end).step_by(step as usize)
        };
        let tops = starts(self.top, wanted.rows(), size.y).filter(move |_| !wanted.is_empty());
        tops.flat_map(move |top| {
            starts(self.left, wanted.columns(), size.x).map(move |left| {
                Area { left, top, right: left + size.x, bottom: top + size.y }.intersect(self)
            })
        })
    }

    pub(super) fn seen_from(self, origin: Pixel) -> Area {
        self.shifted(Pixel { x: -origin.x, y: -origin.y })
    }

    pub(super) fn shifted(self, Pixel { x, y }: Pixel) -> Area {
        Area {
            left: self.left.saturating_add(x),
            top: self.top.saturating_add(y),
            right: self.right.saturating_add(x),
            bottom: self.bottom.saturating_add(y),
        }
    }
}
