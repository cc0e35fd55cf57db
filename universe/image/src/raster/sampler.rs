//! Reads a bitmap that is scaled or turned.

use std::sync::Arc;

use bytemuck::cast;
use universe_base::posn::{Posn, make_posn};
use wide::{u16x8, u32x4, u64x2};

use super::area::{Area, ceil, floor};
use crate::tree::{Bitmap, BitmapView, Matrix, Rect};

/// A reduced copy is read when a step on the surface would pass this many pixels of the bitmap.
const LONGEST_STEP: f64 = 1.52;

/// A point of a bitmap, in 2³²ths of a pixel. Whole numbers add up alike from any start.
type Point = [i64; 2];

fn point(Posn { x, y }: Posn) -> Point {
    [x, y].map(|length| (length * (1_u64 << 32) as f64) as i64)
}

#[inline(always)]
fn moved([x, y]: Point, [step_x, step_y]: Point, count: i32) -> Point {
    let count = i64::from(count);
    [x.wrapping_add(step_x.wrapping_mul(count)), y.wrapping_add(step_y.wrapping_mul(count))]
}

pub(super) struct Sampler {
    /// The bitmap, or a reduced copy of it.
    bitmap: Arc<Bitmap>,
    /// The pixels of it that may be read.
    used: Area,
    is_pixel_art: bool,
    /// Where the surface's first pixel, a step right and a step down lie in the bitmap.
    origin: Point,
    right: Point,
    down: Point,
}

impl Sampler {
    /// For a bitmap that `matrix` and then `at` put on the surface.
    pub fn new(view: &BitmapView, at: Posn, matrix: Matrix) -> Sampler {
        let (back, used, size) = (matrix.inverse(), view.used(), view.size());
        let (across, left, right) =
            reduction(view, make_posn(back.x.x, back.y.x), [used.left, used.right, size.x]);
        let (down, top, bottom) =
            reduction(view, make_posn(back.x.y, back.y.y), [used.top, used.bottom, size.y]);
        let back = Matrix::scaling(0.5_f64.powi(across), 0.5_f64.powi(down)).after(back);
        // A pixel's colour belongs to its middle. The thousandth outweighs rounding errors.
        let middle = if view.is_pixel_art { -0.001 } else { 0.499 };
        Sampler {
            bitmap: view.shared.reduced([across as u32, down as u32]),
            used: Area { left, top, right, bottom },
            is_pixel_art: view.is_pixel_art,
            origin: point(back.apply(make_posn(0.5, 0.5) - at) - make_posn(middle, middle)),
            right: point(back.x),
            down: point(back.y),
        }
    }

    /// The part of the bitmap that may be read for `area`, with a margin.
    pub fn read_for(view: &BitmapView, at: Posn, matrix: Matrix, area: Area) -> Rect {
        let back = matrix.inverse();
        let read = Rect::around(area.rect().corners().map(|corner| back.apply(corner - at)));
        view.used().intersect(read.grown(2.0 + 4.0 * (back.x.length() + back.y.length())))
    }

    /// Fills `row` with the surface's pixels from `x`, `y` on.
    pub fn read(&self, x: i32, y: i32, row: &mut [u32]) {
        let start = moved(moved(self.origin, self.down, y), self.right, x);
        let point_of = |index: usize| moved(start, self.right, index as i32);
        if self.is_pixel_art {
            for (index, pixel) in row.iter_mut().enumerate() {
                let [x, y] = point_of(index);
                *pixel = self.pixel(x >> 32, y >> 32);
            }
            return;
        }
        // Between the first and the last point that is clear of the edges, all are.
        let is_inside = |&index: &usize| self.is_inside(point_of(index));
        let first = (0..row.len()).find(is_inside).unwrap_or(row.len());
        let end = (first..row.len()).rfind(is_inside).map_or(first, |last| last + 1);
        let end = end - (end - first) % 4;
        self.read_near_edge(start, &mut row[..first]);
        self.read_inside(point_of(first), row[first..end].as_chunks_mut().0);
        self.read_near_edge(point_of(end), &mut row[end..]);
    }

    fn read_inside(&self, mut start: Point, fours: &mut [[u32; 4]]) {
        let (pixels, width, step) = (&*self.bitmap.pixels, self.bitmap.width, self.right);
        let (mut xs, mut ys) = (low_bits(start[0], step[0]), low_bits(start[1], step[1]));
        let [four_x, four_y] = step.map(|step| u32x4::splat((step as u32).wrapping_mul(4)));
        for four in fours {
            let squares = [
                square_at(pixels, width, start),
                square_at(pixels, width, moved(start, step, 1)),
                square_at(pixels, width, moved(start, step, 2)),
                square_at(pixels, width, moved(start, step, 3)),
            ];
            *four = blended(squares, xs, ys);
            start = moved(start, step, 4);
            (xs, ys) = (xs + four_x, ys + four_y);
        }
    }

    fn read_near_edge(&self, mut start: Point, row: &mut [u32]) {
        for pixels in row.chunks_mut(4) {
            let mut squares = [[0; 2]; 4];
            for (index, square) in squares.iter_mut().enumerate().take(pixels.len()) {
                let [x, y] = moved(start, self.right, index as i32);
                let pair_in = |y| pair(&[self.pixel(x >> 32, y), self.pixel((x >> 32) + 1, y)]);
                *square = [pair_in(y >> 32), pair_in((y >> 32) + 1)];
            }
            let (xs, ys) = (low_bits(start[0], self.right[0]), low_bits(start[1], self.right[1]));
            pixels.iter_mut().zip(blended(squares, xs, ys)).for_each(|(pixel, new)| *pixel = new);
            start = moved(start, self.right, 4);
        }
    }

    /// The nearest pixel that may be read.
    #[inline(always)]
    fn pixel(&self, x: i64, y: i64) -> u32 {
        let Area { left, top, right, bottom } = self.used;
        let x = x.min(i64::from(right) - 1).max(left.into());
        let y = y.min(i64::from(bottom) - 1).max(top.into());
        self.bitmap.pixels[y as usize * self.bitmap.width + x as usize]
    }

    /// Whether all four pixels around a point may be read.
    #[inline(always)]
    fn is_inside(&self, [x, y]: Point) -> bool {
        let Area { left, top, right, bottom } = self.used;
        (left..right - 1).contains(&((x >> 32) as i32))
            && (top..bottom - 1).contains(&((y >> 32) as i32))
    }
}

/// For one axis: how often to halve the bitmap, and the first and last edge of what may then be read.
///
/// `steps` is how far along the axis a step right and a step down on the surface lead.
fn reduction(view: &BitmapView, steps: Posn, [start, end, length]: [f64; 3]) -> (i32, i32, i32) {
    let (mut chosen, mut size) = ((0, start as i32, end as i32), 1.0);
    while !view.is_pixel_art && steps.length() > LONGEST_STEP * size && size < length {
        size *= 2.0;
        // A reduced pixel that lies partly outside the crop is left out.
        let last = if end == length { ceil(end / size) } else { floor(end / size) };
        if ceil(start / size) >= last {
            break;
        }
        chosen = (chosen.0 + 1, ceil(start / size), last);
    }
    chosen
}

/// The four pixels around a point: the upper two, and the lower two.
type Square = [u64; 2];

#[inline(always)]
fn square_at(pixels: &[u32], width: usize, [x, y]: Point) -> Square {
    let start = (y >> 32) as u32 as usize * width + (x >> 32) as u32 as usize;
    let rows = &pixels[start..start + width + 2];
    [pair(&rows[..2]), pair(&rows[width..])]
}

#[inline(always)]
fn pair(pixels: &[u32]) -> u64 {
    u64::from(pixels[0]) | u64::from(pixels[1]) << 32
}

/// How far into its pixel each of four places lies, from `start` on.
#[inline(always)]
fn low_bits(start: i64, step: i64) -> u32x4 {
    let place = |count: i64| start.wrapping_add(step.wrapping_mul(count)) as u32;
    u32x4::new([place(0), place(1), place(2), place(3)])
}

/// The blend of each square, at a point that is `xs` and `ys` into it.
#[inline(always)]
fn blended([a, b, c, d]: [Square; 4], xs: u32x4, ys: u32x4) -> [u32; 4] {
    let in_256ths = |places: u32x4| -> u16x8 {
        let shares: u32x4 = places >> 24;
        cast(shares | shares << 16)
    };
    let (across, down) = (in_256ths(xs), in_256ths(ys));
    let blend_row = |row: usize| {
        let (even, odd) = (u64x2::new([a[row], c[row]]), u64x2::new([b[row], d[row]]));
        let (low, byte) = (u64x2::splat(0xffff_ffff), u16x8::splat(255));
        let left: u16x8 = cast(even & low | odd << 32);
        let right: u16x8 = cast(even >> 32 | odd & !low);
        (between(left & byte, right & byte, across), between(left >> 8, right >> 8, across))
    };
    let (upper, lower) = (blend_row(0), blend_row(1));
    cast(between(upper.0, lower.0, down) | between(upper.1, lower.1, down) << 8)
}

/// `share` / 256 of the way between two channels. The sum fits, even where its terms wrap round.
#[inline(always)]
fn between(from: u16x8, to: u16x8, share: u16x8) -> u16x8 {
    let start: u16x8 = from << 8;
    (start + (to - from) * share + u16x8::splat(128)) >> 8
}
