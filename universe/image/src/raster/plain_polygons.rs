//! The coverage of a polygon with few corners, worked out from the area below each side.
//!
//! Each side notes in its pixels how the covered share changes there, going down. Adding the rows
//! up then gives every pixel's share. Whole numbers make that the same in any order of the sides.

use bytemuck::cast;
use universe_base::posn::Posn;
use wide::{i16x8, u8x16, u16x8};

/// With no more, no point is circled more than 7 times, and so the sums fit in 16 bits.
const MOST_CORNERS: usize = 16;
/// The share of a pixel that is covered once, in full.
const FULL: i16 = 4096;

/// In 256ths of a pixel.
pub(super) type Corner = [i32; 2];

/// Whether areas give its coverage. They don't where parts that are circled in opposite directions
/// meet, as in a bow tie, because those would cancel out.
pub(super) fn is_plain(corners: &[Posn]) -> bool {
    let corners = match corners {
        [first, rest @ ..] if rest.last() == Some(first) => rest,
        _ => corners,
    };
    let count = corners.len();
    if !(3..=MOST_CORNERS).contains(&count) {
        return false;
    }
    let corner = |index: usize| corners[if index < count { index } else { index - count }];
    let turns = || (0..count).map(|n| turn(corner(n), corner(n + 1), corner(n + 2)));
    if turns().all(|turn| turn > 0) || turns().all(|turn| turn < 0) {
        return true;
    }
    let separates = |side: usize, other: usize| {
        let (start, end) = (corner(side), corner(side + 1));
        turn(start, end, corner(other)) * turn(start, end, corner(other + 1)) <= 0
    };
    let meet = |one: usize, other: usize| separates(one, other) && separates(other, one);
    // The first side and the last are neighbours too.
    !(0..count).any(|one| (one + 2..count - usize::from(one == 0)).any(|other| meet(one, other)))
}

/// 1, 0 or -1 for the side of the line through `a` and `b` that `c` lies on.
fn turn(a: Posn, b: Posn, c: Posn) -> i32 {
    let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    i32::from(area > 1e-6) - i32::from(area < -1e-6)
}

/// One alpha for each pixel of a frame that holds all the `corners`, in rows of `width`, and 8
/// more that mean nothing.
pub(super) fn alphas(corners: &[Corner], width: usize, height: usize) -> Vec<u8> {
    let stride = width.next_multiple_of(8);
    let mut changes = Changes { cells: vec![0; stride * (height + 2)], stride };
    let mut start = corners.last().copied().unwrap_or_default();
    for &end in corners {
        if start[0] < end[0] {
            changes.add_side(start, end, 1);
        } else if start[0] > end[0] {
            changes.add_side(end, start, -1);
        }
        start = end;
    }

    // Each row's last eight alphas may run into the next row, which then overwrites them.
    let mut alphas = vec![0; width * height + 8];
    let (sums, rows) = changes.cells.split_at_mut(stride);
    for (y, next_row) in rows.chunks_exact(stride).take(height).enumerate() {
        let eights = sums.as_chunks_mut::<8>().0.iter_mut().zip(next_row.as_chunks::<8>().0);
        for ((sum, next), alphas) in eights.zip(alphas[y * width..].as_chunks_mut::<8>().0) {
            *alphas = to_alphas(cast(*sum));
            *sum = cast(cast::<_, i16x8>(*sum) + cast::<_, i16x8>(*next));
        }
    }
    alphas
}

#[inline(always)]
fn to_alphas(shares: i16x8) -> [u8; 8] {
    let shares: u16x8 = cast(shares.abs().min(i16x8::splat(FULL)));
    let alphas: i16x8 = cast((shares + u16x8::splat(8)).mul_keep_high(u16x8::splat(255 * 16)));
    let [alphas, _]: [[u8; 8]; 2] = cast(u8x16::narrow_i16x8(alphas, alphas));
    alphas
}

/// For each pixel, its covered share less that of the pixel above.
struct Changes {
    cells: Vec<i16>,
    stride: usize,
}

impl Changes {
    /// Adds what lies below a side that runs to the right, or takes it away if `sign` is -1.
    #[inline]
    fn add_side(&mut self, [left, left_y]: Corner, [right, right_y]: Corner, sign: i32) {
        let slope = (i64::from(right_y - left_y) << 16) / i64::from(right - left);
        let (mut x, mut y) = (left, left_y);
        while x < right {
            let next_x = ((x | 255) + 1).min(right);
            let next_y = left_y + ((i64::from(next_x - left) * slope + (1 << 15)) >> 16) as i32;
            let next_y = next_y.max(left_y.min(right_y)).min(left_y.max(right_y));
            self.add_in_column((x >> 8) as usize, next_x - x, y.min(next_y), y.max(next_y), sign);
            (x, y) = (next_x, next_y);
        }
    }

    /// For a piece of a side that is `width` wide, and leads from `top` to `bottom` or back.
    #[inline(always)]
    fn add_in_column(&mut self, column: usize, width: i32, top: i32, bottom: i32, sign: i32) {
        let mut index = (top >> 8) as usize * self.stride + column;
        let mut add = |width: i32, top: i32, bottom: i32| {
            let whole = width * (i32::from(FULL) / 256);
            let above = whole * (top + bottom - 2 * (top & !255)) / 512;
            let next = index + self.stride;
            self.cells[index] = self.cells[index].wrapping_add((sign * (whole - above)) as i16);
            self.cells[next] = self.cells[next].wrapping_add((sign * above) as i16);
            index = next;
        };
        let (mut y, mut done) = (top, 0);
        if (top | 255) + 1 < bottom {
            let width_per_step = width as f32 / (bottom - top) as f32;
            while (y | 255) + 1 < bottom {
                let next_y = (y | 255) + 1;
                let so_far = ((next_y - top) as f32 * width_per_step + 0.5) as i32;
                add(so_far - done, y, next_y);
                (y, done) = (next_y, so_far);
            }
        }
        add(width - done, y, bottom);
    }
}
