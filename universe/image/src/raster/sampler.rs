//! Reads a bitmap that is scaled or turned.

use std::sync::Arc;

use universe_base::posn::{Posn, make_posn};

use super::area::{Area, ceil, floor};
use super::blend::{BOTH, channels};
use super::vector::{Vector, with_widest_vectors};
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

    /// Makes `pixels` the rows of an area of the surface, with a few to spare.
    pub fn read(&self, area: Area, pixels: &mut Vec<u32>) {
        pixels.resize(pixels.len().max(area.pixel_count() + 8), 0);
        read(self, area, pixels);
    }
}

with_widest_vectors! {
    fn read = read_with(sampler: &Sampler, area: Area, pixels: &mut [u32])
}

#[inline(always)]
fn read_with<V: Vector>(sampler: &Sampler, area: Area, pixels: &mut [u32]) {
    let Sampler { origin, right, down, used, .. } = *sampler;
    let (source, width) = (&*sampler.bitmap.pixels, V::all(sampler.bitmap.width as u32));
    let across = Axis::<V>::new(right[0], used.left, used.right);
    let downwards = Axis::<V>::new(right[1], used.top, used.bottom);
    for y in area.rows() {
        let mut start = moved(moved(origin, down, y), right, area.left);
        // A row's last eight may run into the next row, which then overwrites them.
        let row = &mut pixels[area.index_of(area.left, y)..][..area.width().next_multiple_of(8)];
        for eight in row.as_chunks_mut::<8>().0 {
            let (xs, ys) = (across.places(start[0]), downwards.places(start[1]));
            let upper = ys.shift_down_u32(8).mul_i32(width).add_i32(xs.shift_down_u32(8));
            if sampler.is_pixel_art {
                for (pixel, index) in eight.iter_mut().zip(upper.bits::<[u32; 8]>()) {
                    *pixel = source[index as usize];
                }
            } else {
                // On the last row or column, the next one has no share.
                let step_down = downwards.last.sub_i32(ys).min_i32(V::all(1)).mul_i32(width);
                let [upper_even, upper_odd] = along_row(source, upper, shares(xs));
                let [lower_even, lower_odd] =
                    along_row(source, upper.add_i32(step_down), shares(xs));
                let even = between(upper_even, lower_even, shares(ys));
                *eight = even.or(between(upper_odd, lower_odd, shares(ys)).shift_up_u32(8)).bits();
            }
            start = moved(start, right, 8);
        }
    }
}

/// Where eight pixels of a row of the surface lie, along one axis of the bitmap.
struct Axis<V> {
    /// From the first of them, in 256ths of a pixel, and the 24 bits that are finer still.
    coarse: V,
    fine: V,
    /// Of the pixels that may be read, in 256ths.
    first: V,
    last: V,
}

const FINE_BITS: u32 = (1 << 24) - 1;

impl<V: Vector> Axis<V> {
    #[inline(always)]
    fn new(step: i64, start: i32, end: i32) -> Axis<V> {
        let offsets: [i64; 8] = std::array::from_fn(|count| step.wrapping_mul(count as i64));
        Axis {
            coarse: V::new(offsets.map(|offset| (offset >> 24) as u32)),
            fine: V::new(offsets.map(|offset| offset as u32 & FINE_BITS)),
            first: V::all(start.saturating_mul(256) as u32),
            last: V::all((end - 1).saturating_mul(256) as u32),
        }
    }

    /// In 256ths, and no further out than may be read.
    #[inline(always)]
    fn places(&self, start: i64) -> V {
        let carried = self.fine.add_i32(V::all(start as u32 & FINE_BITS)).shift_down_u32(24);
        let places = self.coarse.add_i32(V::all((start >> 24) as u32)).add_i32(carried);
        places.max_i32(self.first).min_i32(self.last)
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

/// How many 256ths into its pixel each place lies, in both halves of its word.
#[inline(always)]
fn shares<V: Vector>(places: V) -> V {
    let shares = places.and(V::all(255));
    shares.or(shares.shift_up_u32(16))
}

/// The channels of each of eight pixels, blended with those of the pixel to its right.
#[inline(always)]
fn along_row<V: Vector>(pixels: &[u32], indexes: V, shares: V) -> [V; 2] {
    let [a, b, c, d, e, f, g, h]: [u32; 8] = indexes.bits();
    let even = V::new([pair(pixels, a), pair(pixels, c), pair(pixels, e), pair(pixels, g)]);
    let odd = V::new([pair(pixels, b), pair(pixels, d), pair(pixels, f), pair(pixels, h)]);
    let (low, high) = (V::new([0xffff_ffff_u64; 4]), V::new([!0xffff_ffff_u64; 4]));
    let left = channels(even.and(low).or(odd.word_up_u64()));
    let right = channels(even.word_down_u64().or(odd.and(high)));
    [between(left[0], right[0], shares), between(left[1], right[1], shares)]
}

/// A pixel and the next.
#[inline(always)]
fn pair(pixels: &[u32], index: u32) -> u64 {
    match pixels.get(index as usize..index as usize + 2) {
        Some(&[left, right]) => u64::from(left) | u64::from(right) << 32,
        _ => last_pixel(pixels),
    }
}

#[cold]
#[inline(always)]
fn last_pixel(pixels: &[u32]) -> u64 {
    pixels.last().map_or(0, |&last| last.into())
}

/// `shares` / 256 of the way between two channels. The sum fits, even where its terms wrap round.
#[inline(always)]
fn between<V: Vector>(from: V, to: V, shares: V) -> V {
    let start = from.shift_up_u32(8).add_u16(V::all(128 * BOTH));
    start.add_u16(to.sub_u16(from).mul_u16(shares)).byte_down_u16()
}
