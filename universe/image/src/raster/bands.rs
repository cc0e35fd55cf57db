//! Sorts what is to be drawn into bands of rows. All that lies in one band is then drawn while its
//! pixels are in the processor's cache.

use super::area::Area;
use super::coverage_cache::KeptCoverage;
use crate::style::Color;

const PIXELS_IN_BAND: usize = 1 << 16;
/// More than these are drawn in several goes, which bounds the memory that they take.
const MOST_MARKS: usize = 1 << 15;

/// What to draw on an area.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Fill(Color),
    Covered(KeptCoverage, Color),
    /// The painter's thin line with this index.
    Line(usize, Color),
    /// The painter's picture with this index.
    Picture(usize),
}

#[derive(Default)]
pub(super) struct Bands {
    area: Area,
    /// A band is 2 to this power high.
    height_bits: u32,
    /// Those of each band, from the bottom up. There may be lists to spare.
    marks: Vec<Vec<(Area, Mark)>>,
    count: usize,
}

impl Bands {
    /// Empties them, and lays them over `area`.
    pub fn start(&mut self, area: Area) {
        self.marks.iter_mut().for_each(Vec::clear);
        self.height_bits = (PIXELS_IN_BAND / area.width().max(1)).max(64).ilog2();
        (self.area, self.count) = (area, 0);
        let needed = area.rows().len().div_ceil(1 << self.height_bits);
        self.marks.resize_with(needed.max(self.marks.len()), Vec::new);
    }

    pub fn are_full(&self) -> bool {
        self.count >= MOST_MARKS
    }

    /// `area` lies within the bands. `mark_from` gives the mark for its part from a row on.
    #[inline]
    pub fn add(&mut self, mut area: Area, mut mark_from: impl FnMut(i32) -> Mark) {
        while !area.is_empty() {
            let index = (area.top - self.area.top) >> self.height_bits;
            let bottom = area.bottom.min(self.area.top + ((index + 1) << self.height_bits));
            self.marks[index as usize].push((Area { bottom, ..area }, mark_from(area.top)));
            (area.top, self.count) = (bottom, self.count + 1);
        }
    }

    /// Each band, and its marks.
    pub fn iter(&self) -> impl Iterator<Item = (Area, &[(Area, Mark)])> {
        let (area, height) = (self.area, 1 << self.height_bits);
        let tops = area.rows().step_by(height as usize);
        let bands =
            tops.map(move |top| Area { top, bottom: area.bottom.min(top + height), ..area });
        bands.zip(self.marks.iter().map(Vec::as_slice))
    }
}
