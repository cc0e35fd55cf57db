//! Closes the seam between two tiles that meet inside a pixel: opaque rectangles of one colour, or
//! whose facing sides are equally long.
//!
//! Each covers only its share of that pixel, so what lies behind both would shine through. The
//! upper one therefore takes all of the pixel. All other edges stay soft, as in Racket.

use std::sync::Arc;

use universe_base::posn::Posn;

use crate::style::Color;
use crate::tree::Rect;

/// Places are rounded to this many parts of a pixel.
const STEPS: u64 = 4096;
/// Pixels that lie this far apart share a list of edges.
const PERIOD: u64 = 4096;

/// A bit for each of a rectangle's left, top, right and bottom edges that meets an earlier one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Joins(pub u8);

/// The edges inside pixels of the rectangles so far, by their column or row and their side.
#[derive(Clone, Default)]
pub(super) struct Edges {
    /// Each with the number of the one before it in its list. Numbers start at 1.
    all: Vec<(Edge, u32)>,
    /// The number of the last edge of each list.
    lasts: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Edge {
    /// In steps.
    place: u64,
    from: f32,
    to: f32,
    /// Before any crop.
    length: f32,
    color: Color,
}

/// The edges that a walk has passed, and those of shapes below that it does not pass.
#[derive(Clone, Default)]
pub(super) struct Seams {
    pub own: Edges,
    pub others: Option<Arc<Edges>>,
}

impl Joins {
    /// `rect`, out to the ends of the pixels in which it meets others.
    #[inline]
    pub fn close(self, rect: Rect) -> Rect {
        if self.0 == 0 {
            return rect;
        }
        let moved = |side: u8, edge: f64, whole| if self.0 >> side & 1 == 1 { whole } else { edge };
        Rect {
            left: moved(0, rect.left, rect.left.floor()),
            top: moved(1, rect.top, rect.top.floor()),
            right: moved(2, rect.right, rect.right.ceil()),
            bottom: moved(3, rect.bottom, rect.bottom.ceil()),
        }
    }
}

impl Seams {
    /// Notes what is `visible` of a rectangle, and tells where it meets earlier ones.
    pub fn add(&mut self, visible: Rect, size: Posn, color: Color) -> Joins {
        let (Rect { left, top, right, bottom }, mut joins) = (visible, 0);
        for (side, place) in [left, top, right, bottom].into_iter().enumerate() {
            let place = (place * STEPS as f64 + 0.5) as u64;
            if place.is_multiple_of(STEPS) {
                continue;
            }
            let along = if side % 2 == 0 { [top, bottom, size.y] } else { [left, right, size.x] };
            let [from, to, length] = along.map(|number| number as f32);
            let edge = Edge { place, from, to, length, color };
            let meets = |edges: &Edges| edges.meet(edge, side);
            if meets(&self.own) || self.others.as_deref().is_some_and(meets) {
                joins |= 1 << side;
            }
            self.own.add(edge, side);
        }
        Joins(joins)
    }
}

impl Edges {
    fn index(edge: Edge, side: usize) -> usize {
        (edge.place / STEPS % PERIOD) as usize * 4 + side
    }

    fn add(&mut self, edge: Edge, side: usize) {
        let index = Edges::index(edge, side);
        if self.lasts.len() <= index {
            self.lasts.resize((index + 1).next_power_of_two(), 0);
        }
        self.all.push((edge, self.lasts[index]));
        self.lasts[index] = self.all.len() as u32;
    }

    /// Whether one of them faces `edge` in the same pixel, with no gap between the two.
    fn meet(&self, edge: Edge, side: usize) -> bool {
        let numbered = |number: &u32| self.all.get((*number as usize).wrapping_sub(1));
        let last = self.lasts.get(Edges::index(edge, side ^ 2)).and_then(numbered);
        std::iter::successors(last, |(_, before)| numbered(before)).any(|(other, _)| {
            let (start, end) = if side < 2 { (&edge, other) } else { (other, &edge) };
            let touch = start.place <= end.place && start.place / STEPS == end.place / STEPS;
            let are_tiles = other.length == edge.length || other.color == edge.color;
            other.from < edge.to && edge.from < other.to && touch && are_tiles
        })
    }
}
