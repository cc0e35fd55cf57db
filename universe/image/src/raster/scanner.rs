//! Works out how much of each pixel an outline covers, at a cost that follows its edges.
//!
//! It takes a strip of eight rows at a time, with a row in each lane of a vector. Each edge notes,
//! in the columns that it crosses, how the covered share changes there. Adding the columns up from
//! the left gives each pixel's share, and where nothing is noted the share stays as it was.
//! The notes are whole numbers, so a pixel's share is the same whichever part is scanned.

use std::mem::{replace, take};

use bytemuck::cast;
use wide::i32x8;

use super::area::Area;
use super::coverage::{SIDE, Tile};
use super::outline::{Edge, STEPS};
use super::vector::{Vector, with_widest_vectors};

/// A strip's height in steps.
const STRIP: i32 = SIDE * STEPS;
/// Ends a list of edges.
const NONE: u32 = u32::MAX;

/// Room to work in.
#[derive(Default)]
pub(super) struct Scanner {
    /// For each column and row, its covered share less that of the pixel to its left. A whole pixel
    /// is 255 times [`STEPS`]. Between strips all are 0.
    changes: Vec<i32x8>,
    /// A bit for each column that has changes.
    noted: Vec<u64>,
    /// The edges of a strip are a list: each strip has its first, and each edge the next.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
}

with_widest_vectors! {
    /// Adds the tiles of `frame` to `tiles`. Its height is a number of whole strips.
    pub(super) fn scan = scan_with(scanner: &mut Scanner, edges: &[Edge], frame: Area, tiles: &mut Vec<Tile>)
}

#[inline(always)]
fn scan_with<V: Vector>(scanner: &mut Scanner, edges: &[Edge], frame: Area, tiles: &mut Vec<Tile>) {
    let strips = frame.rows().len() / SIDE as usize;
    scanner.prepare(edges, frame, strips);
    let Scanner { changes, noted, firsts, nexts } = scanner;
    let noted = &mut noted[..=frame.width() / 64];
    for strip in 0..strips {
        let y = frame.top + strip as i32 * SIDE;
        let mut index = firsts[strip];
        while index != NONE {
            let edge = &edges[index as usize];
            note_edge::<V>(edge, y * STEPS, frame, changes, noted);
            // An edge that ends here joins the list after the last, which nothing reads.
            let list = if edge.bottom > y * STEPS + STRIP { strip + 1 } else { strips };
            index = replace(&mut nexts[index as usize], replace(&mut firsts[list], index));
        }
        add_up::<V>(changes, noted, frame, y, tiles);
    }
}

impl Scanner {
    /// Makes room, and lists each edge in the first strip that it crosses.
    fn prepare(&mut self, edges: &[Edge], frame: Area, strips: usize) {
        let columns = frame.width() + SIDE as usize;
        if self.changes.len() < columns {
            self.changes.resize(columns, i32x8::ZERO);
            self.noted.resize(columns / 64 + 1, 0);
        }
        self.firsts.clear();
        self.firsts.resize(strips + 1, NONE);
        self.nexts.clear();
        let top = frame.top * STEPS;
        self.nexts.extend(edges.iter().enumerate().map(|(index, edge)| {
            let strip = ((edge.top - top).max(0) / STRIP) as usize;
            let list = if edge.bottom > top { strip.min(strips) } else { strips };
            replace(&mut self.firsts[list], index as u32)
        }));
    }
}

/// Notes what lies to the right of `edge`, in the strip that starts `top` steps down.
#[inline(always)]
fn note_edge<V: Vector>(
    edge: &Edge,
    top: i32,
    frame: Area,
    changes: &mut [i32x8],
    noted: &mut [u64],
) {
    /// An upright edge counts as this wide, since its width is divided by.
    const NARROWEST: f32 = 1.0 / 4096.0;
    const PIXEL: f32 = (1_u64 << 32) as f32;
    const ROW_TOPS: [f32; 8] = [0.0, 256.0, 512.0, 768.0, 1024.0, 1280.0, 1536.0, 1792.0];

    let (start, end) = (edge.top.max(top), edge.bottom.min(top + STRIP));
    let (start_x, end_x) = (edge.x_at(start), edge.x_at(end));
    let leftmost = (start_x.min(end_x) >> 32) as i32;
    let rightmost = ((start_x.max(end_x) + (4.0 * NARROWEST * PIXEL) as i64) >> 32) as i32;
    let in_frame = |column: i32| (column.max(frame.left).min(frame.right) - frame.left) as usize;
    let (first, after) = (in_frame(leftmost), in_frame(rightmost + 1));

    // How far the edge has come down at the top and the bottom of each row.
    let (zero, length) = (V::all(0), V::all_f32((end - start) as f32));
    let row_tops = V::new(ROW_TOPS).sub_f32(V::all_f32((start - top) as f32));
    let upper = clamp(row_tops, length);
    let lower = clamp(row_tops.add_f32(V::all_f32(STEPS as f32)), length);
    let whole = lower.sub_f32(upper).mul_f32(V::all_f32(255.0 * edge.direction as f32));

    // Its left end and its width in each row.
    let slope = V::all_f32(edge.slope as f32 / PIXEL);
    let (upper_x, lower_x) = (upper.mul_f32(slope), lower.mul_f32(slope));
    let left = upper_x.min_f32(lower_x);
    let width = upper_x.max_f32(lower_x).sub_f32(left).max_f32(V::all_f32(NARROWEST));
    let left = left.add_f32(V::all_f32((start_x - (i64::from(leftmost) << 32)) as f32 / PIXEL));
    let share_per_width = whole.div_f32(width);

    let side = V::all_f32((frame.left + first as i32 - leftmost) as f32);
    let (passed, share) = (clamp(side.sub_f32(left), width), rounded(zero));
    let mut crossing = Crossing { left, width, share_per_width, side, passed, share };
    // Columns past the edge get no change, so they are taken four at a time.
    for [a, b, c, d] in changes[first..=first + ((after - first) | 3)].as_chunks_mut().0 {
        crossing.note_next(a);
        crossing.note_next(b);
        crossing.note_next(c);
        crossing.note_next(d);
    }

    let (mut index, mut bits) = (first / 64, u64::MAX << (first % 64));
    while index < after / 64 {
        noted[index] |= bits;
        (index, bits) = (index + 1, u64::MAX);
    }
    noted[index] |= bits & u64::MAX >> (63 - after % 64);
}

/// An edge's way through the columns of a strip.
struct Crossing<V> {
    left: V,
    width: V,
    share_per_width: V,
    /// The right side of the last column, how much of the width lies left of that, and what the
    /// edge covers of that column.
    side: V,
    passed: V,
    share: V,
}

impl<V: Vector> Crossing<V> {
    /// The part of the edge left of a pixel covers all of it, and the part in it a trapezium.
    #[inline(always)]
    fn note_next(&mut self, change: &mut i32x8) {
        self.side = self.side.add_f32(V::all_f32(1.0));
        let (to_side, passed) = (self.side.sub_f32(self.left), self.passed);
        self.passed = clamp(to_side, self.width);
        let mean_width = to_side.sub_f32(passed.add_f32(self.passed).mul_f32(V::all_f32(0.5)));
        let covered = passed.add_f32(self.passed.sub_f32(passed).mul_f32(mean_width));
        let share = rounded(covered.mul_f32(self.share_per_width));
        *change = V::new(*change).add_i32(share.sub_i32(self.share)).bits();
        self.share = share;
    }
}

#[inline(always)]
fn clamp<V: Vector>(numbers: V, most: V) -> V {
    numbers.max_f32(V::all(0)).min_f32(most)
}

/// The nearest whole numbers, plus a constant that drops out when one is taken from another.
#[inline(always)]
fn rounded<V: Vector>(numbers: V) -> V {
    numbers.add_f32(V::all_f32((3 << 22) as f32))
}

/// Makes tiles of the noted columns of the strip at `y`, and clears them.
#[inline(always)]
fn add_up<V: Vector>(
    changes: &mut [i32x8],
    noted: &mut [u64],
    frame: Area,
    y: i32,
    tiles: &mut Vec<Tile>,
) {
    let width = frame.width();
    let (mut sum, mut column) = (V::all(0), next_noted(noted, 0));
    while column < width {
        let columns = &mut changes[column..][..SIDE as usize];
        let left = four_alphas(&mut sum, &mut columns[..4]);
        let right = four_alphas(&mut sum, &mut columns[4..]);
        let rows =
            cast([left.zip_first_u32(right).bits::<i32x8>(), left.zip_last_u32(right).bits()]);
        let (end, x) = (column + SIDE as usize, frame.left + column as i32);
        column = next_noted(noted, end);
        let is_clear = sum.is_zero();
        let repeats = if is_clear { 0 } else { column.min(width).saturating_sub(end) as i32 };
        tiles.push(Tile { x, y, repeats, rows });
    }
    changes[width..width + 4].fill(i32x8::ZERO);
    // Most frames are narrow, and need no loop.
    noted[0] = 0;
    noted[1..].fill(0);
}

/// Adds four columns to `sum` and clears them. Gives a row's four alphas in each word.
#[inline(always)]
fn four_alphas<V: Vector>(sum: &mut V, changes: &mut [i32x8]) -> V {
    let first = next_alpha(sum, &mut changes[0]);
    let second = next_alpha(sum, &mut changes[1]).shift_up_u32(8);
    let third = next_alpha(sum, &mut changes[2]).shift_up_u32(16);
    first.or(second).or(third).or(next_alpha(sum, &mut changes[3]).shift_up_u32(24))
}

#[inline(always)]
fn next_alpha<V: Vector>(sum: &mut V, change: &mut i32x8) -> V {
    *sum = sum.add_i32(V::new(take(change)));
    sum.abs_i32().add_i32(V::all(128)).shift_down_u32(8).min_i32(V::all(255))
}

/// The first noted column from `start` on, or one past them all.
#[inline(always)]
fn next_noted(noted: &[u64], start: usize) -> usize {
    let (mut index, mut wanted) = (start / 64, u64::MAX << (start % 64));
    while let Some(bits) = noted.get(index) {
        if bits & wanted != 0 {
            return 64 * index + (bits & wanted).trailing_zeros() as usize;
        }
        (index, wanted) = (index + 1, u64::MAX);
    }
    usize::MAX
}
