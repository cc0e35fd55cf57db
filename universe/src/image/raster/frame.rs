//! One picture's marks, ready to be drawn in any area.

use super::area::Area;
use super::blend::Surface;
use super::boxes::Ring;
use super::damage::Trace;
use super::painter::{Caches, paint};
use super::walk::{Mark, Marks};
use crate::image::style::constants::WHITE;
use crate::image::tree::Image;

/// No more marks than this are held in memory. The rest are found again each time.
const MOST_MARKS: usize = 100_000;

pub(super) struct Frame<'a> {
    marks: Vec<Mark<'a>>,
    rest: Marks<'a>,
}

impl<'a> Frame<'a> {
    /// `picture` enlarged by `zoom`, with room for the `expected` number of marks.
    pub fn new(picture: &'a Image, view: Area, zoom: f64, expected: usize) -> Frame<'a> {
        let (mut marks, mut rest) = (Vec::with_capacity(expected), Marks::new(picture, view, zoom));
        marks.extend(rest.by_ref().take(MOST_MARKS));
        Frame { marks, rest }
    }

    /// Whether drawing any area, however small, takes a walk through the tree.
    pub fn is_crowded(&self) -> bool {
        self.marks.len() == MOST_MARKS
    }

    pub fn traces(&self) -> Vec<Trace> {
        let rest = self.rest.clone().map(|mark| Trace::of(&mark)).reduce(Trace::then);
        self.marks.iter().map(Trace::of).chain(rest).collect()
    }

    /// Draws `area` from white paper up.
    pub fn draw(&self, caches: &mut Caches, area: Area, surface: &mut Surface) {
        let backdrop = self.marks.iter().rposition(|mark| hides(mark, area));
        if backdrop.is_none() {
            surface.fill(area, WHITE);
        }
        for mark in &self.marks[backdrop.unwrap_or(0)..] {
            if !mark.area.intersect(area).is_empty() {
                paint(caches, mark, area, surface);
            }
        }
        self.rest.clone().for_each(|mark| paint(caches, &mark, area, surface));
    }
}

/// Whether nothing that lies behind `mark` shows in `area`.
fn hides(mark: &Mark, area: Area) -> bool {
    mark.area.contains(area)
        && mark.shape.paint.color().alpha == 255
        && Ring::of(mark).is_some_and(|ring| ring.covers(area))
}
