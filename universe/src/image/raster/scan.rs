//! Finds how much of each pixel an outline covers.
//!
//! Each row of pixels is sampled on 16 lines, and each line to 1/256 of a pixel. Where an edge
//! crosses a line is worked out from that edge alone, so every area gives the same answer.

use std::ops::Range;

use super::area::{Area, ceil};
use super::clip::Clip;
use crate::image::tree::{Path, Rect};
use crate::posn::Posn;

const LINES: i32 = 16;
const STEPS: f64 = 256.0;
/// How many rows are worked on at once, which bounds the memory.
const BAND: i32 = 32;
/// How far, in pixels, the straight edges may stray from a curve.
const TOLERANCE: f64 = 0.04;

struct Edge {
    /// The sample lines that it crosses.
    lines: Range<i32>,
    /// Where it crosses the first, and how much further each next, in steps.
    x: f64,
    slope: f64,
    downwards: bool,
}

#[derive(Default)]
pub(super) struct Scanner {
    edges: Vec<Edge>,
    /// Whether parts of the outline may cover each other.
    tangled: bool,
    /// For each pixel of a band, how much more it is covered than its left neighbour.
    changes: Vec<i16>,
    /// For each line of a band, the steps where edges cross it, doubled, plus 1 if downwards.
    crossings: Vec<Vec<i64>>,
}

/// The sample lines from height `top` down to `bottom`.
fn lines_between(top: f64, bottom: f64) -> Range<i32> {
    let first_from = |y: f64| ceil(y * f64::from(LINES) - 0.500_001);
    first_from(top)..first_from(bottom)
}

fn height_of(line: i32) -> f64 {
    (f64::from(line) + 0.5) / f64::from(LINES)
}

fn overlap(one: &Range<i32>, other: &Range<i32>) -> Range<i32> {
    one.start.max(other.start)..one.end.min(other.end)
}

/// The nearest step to `x` that lies from `left` to `right`.
#[inline]
fn step_within(x: f64, left: f64, right: f64) -> i64 {
    // Adding this leaves the nearest whole number in the low bits, far faster than a cast.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let x = if x < right { x } else { right };
    let x = if x > left { x } else { left };
    ((x + ROUNDER).to_bits() as i64).wrapping_sub(ROUNDER.to_bits() as i64)
}

/// Notes that one line's cover starts or ends `step` steps into a row.
#[inline]
fn change(row: &mut [i16], step: i64, sign: i16) {
    let (pixel, share) = ((step >> 8) as usize, (step & 255) as i16);
    let [this, next] = &mut row[pixel..pixel + 2] else { unreachable!() };
    *this = this.wrapping_add(sign.wrapping_mul(256 - share));
    *next = next.wrapping_add(sign.wrapping_mul(share));
}

impl Scanner {
    /// Takes `path`, enlarged by `zoom`, as the outline to fill. Returns its bounds.
    pub fn load(&mut self, path: &Path, zoom: f64, tangled: bool) -> Rect {
        let mut bounds = Rect::NOTHING;
        self.edges.clear();
        self.tangled = tangled;
        path.edges(TOLERANCE / zoom, |start, end| {
            let downwards = start.y < end.y;
            let [top, bottom]: [Posn; 2] =
                if downwards { [start * zoom, end * zoom] } else { [end * zoom, start * zoom] };
            let lines = lines_between(top.y.max(-1e6), bottom.y.min(1e8));
            if !lines.is_empty() {
                let slope = (bottom.x - top.x) / (bottom.y - top.y);
                let x = (top.x + (height_of(lines.start) - top.y) * slope) * STEPS;
                self.edges.push(Edge {
                    lines,
                    x,
                    slope: slope * (STEPS / f64::from(LINES)),
                    downwards,
                });
                bounds = bounds.union(Rect::between(top, bottom));
            }
        });
        bounds
    }

    /// Shows `visit` each run of equally covered pixels in `area`: its row, columns and cover.
    pub fn fill(&mut self, clip: &Clip, area: Area, mut visit: impl FnMut(i32, Range<i32>, u8)) {
        let stride = area.width() + 2;
        for top in area.rows().step_by(BAND as usize) {
            let band = Area { top, bottom: area.bottom.min(top + BAND), ..area };
            let size = stride * band.rows().len();
            if self.changes.len() < size {
                self.changes.resize(size, 0);
            }
            self.find_changes(clip, band, stride);
            for (y, row) in band.rows().zip(self.changes.chunks_exact_mut(stride)) {
                runs(row, |run, cover| {
                    visit(y, area.left + run.start as i32..area.left + run.end as i32, cover)
                });
            }
        }
    }

    fn find_changes(&mut self, clip: &Clip, band: Area, stride: usize) {
        let first_line = band.top * LINES;
        let lines = overlap(
            &(first_line..band.bottom * LINES),
            &lines_between(clip.rect.top, clip.rect.bottom),
        );
        let origin = i64::from(band.left) << 8;
        let limits = |(left, right): (f64, f64)| {
            let within = |x: f64| x.max(band.left.into()).min(band.right.into()) * STEPS;
            (within(left), within(right))
        };
        let (left, right) = limits((clip.rect.left, clip.rect.right));
        let crossing = |edge: &Edge, line: i32| {
            step_within(edge.x + f64::from(line - edge.lines.start) * edge.slope, left, right)
                - origin
        };
        let row_start = |line: i32| (line - first_line) as usize / LINES as usize * stride;

        if !self.tangled && clip.polygon.is_none() {
            for edge in &self.edges {
                let sign = if edge.downwards { 1 } else { -1 };
                for line in overlap(&edge.lines, &lines) {
                    change(&mut self.changes[row_start(line)..], crossing(edge, line), sign);
                }
            }
            return;
        }

        self.crossings.resize_with(self.crossings.len().max(lines.len()), Vec::new);
        for edge in &self.edges {
            for line in overlap(&edge.lines, &lines) {
                self.crossings[(line - lines.start) as usize]
                    .push(crossing(edge, line) << 1 | i64::from(edge.downwards));
            }
        }
        for (line, crossings) in lines.zip(&mut self.crossings).filter(|(_, it)| !it.is_empty()) {
            let (from, to) = limits(clip.across(height_of(line)));
            let [from, to] = [from, to].map(|x| step_within(x, left, right) - origin);
            let (row, mut winding) = (&mut self.changes[row_start(line)..], 0);
            crossings.sort_unstable();
            for crossing in crossings.drain(..) {
                let was_inside = winding != 0;
                winding += (crossing & 1) * 2 - 1;
                change(
                    row,
                    (crossing >> 1).min(to).max(from),
                    i16::from(winding != 0) - i16::from(was_inside),
                );
            }
        }
    }
}

/// Adds up a row of changes into runs, and leaves it all zero.
#[inline]
fn runs(row: &mut [i16], mut visit: impl FnMut(Range<usize>, u8)) {
    let (mut start, mut sum, width) = (0, 0_i16, row.len() - 2);
    while start < width {
        sum = sum.wrapping_add(std::mem::take(&mut row[start]));
        let mut end = start + 1;
        while end + 16 <= width
            && row[end..end + 16].iter().fold(0, |any, change| any | change) == 0
        {
            end += 16;
        }
        while end < width && row[end] == 0 {
            end += 1;
        }
        if sum != 0 {
            visit(start..end, ((u32::from(sum.unsigned_abs()) * 255 + 2048) >> 12).min(255) as u8);
        }
        start = end;
    }
    row[width..].fill(0);
}
