//! Draws bitmaps, also when they are scaled or turned.

use super::area::{Area, Pixel, round};
use super::blend::{Shades, Surface, fade};
use super::boxes::Ring;
use super::covers::Covers;
use super::figure::shape_parts;
use super::walk::{Mark, Setting};
use crate::image::tree::{Bitmap, Lens, Matrix};
use crate::posn::{Posn, make_posn};

/// Draws `mark`'s `bitmap` in `area`, of whose pixels the crops leave `share` / 255.
pub(super) fn paint_bitmap(
    covers: &mut Covers,
    bitmap: &Bitmap,
    mark: &Mark,
    area: Area,
    share: u8,
    surface: &mut Surface,
) {
    let Setting { lens, clip, zoom, .. } = &*mark.setting;
    let (matrix, mut at): (_, Posn) = (lens.matrix.times(*zoom), mark.at * zoom);
    let upright = matrix.is_upright() && clip.polygon_across(mark.area).is_none();
    if upright && matrix == Lens::PLAIN.matrix && share == 255 {
        let corner = Pixel { x: round(at.x), y: round(at.y) };
        let whole = Area::of_size(bitmap.width, bitmap.height).shifted(corner);
        let part = whole.intersect(area);
        if !part.is_empty() {
            surface.lay(part, |y| bitmap.pixels[whole.index_of(part.left, y)..].iter().copied());
        }
        return;
    }
    let mut bounds = mark.setting.enlarge(lens.matrix.bounds(bitmap.size()).shifted(mark.at));
    if upright && *zoom == 1.0 {
        at = make_posn((at.x + 0.500_000_1).floor(), (at.y + 0.500_000_1).floor());
        bounds = matrix.bounds(bitmap.size()).shifted(at);
    }
    let sampler = Sampler::new(bitmap, at, matrix);
    let mut lay = |part: Area, shades: Shades, share: u8| match shades {
        Shades::Full if share == 255 => surface.lay(part, |y| sampler.row(part.left, y)),
        Shades::Full => {
            surface.lay(part, |y| sampler.row(part.left, y).map(move |ink| fade(ink, share)));
        }
        Shades::Rows { shades, stride } => surface.lay(part, |y| {
            let inks = sampler.row(part.left, y).zip(&shades[(y - part.top) as usize * stride..]);
            inks.map(move |(ink, &shade)| fade(fade(ink, shade), share))
        }),
    };
    if upright {
        let edge = |part, cover: u8| lay(part, Shades::Full, cover.min(share));
        Ring::solid(bounds).parts(area, edge);
    } else {
        shape_parts(covers, mark, area, |part, shades| lay(part, shades, share));
    }
}

/// A point of a bitmap, in 2³²ths of a pixel. Whole numbers add up alike from any start.
type Point = [i64; 2];

fn point(Posn { x, y }: Posn) -> Point {
    [x, y].map(|length| (length * (1_u64 << 32) as f64) as i64)
}

fn moved(from: Point, step: Point, count: i32) -> Point {
    [0, 1].map(|n| from[n].wrapping_add(step[n].wrapping_mul(count.into())))
}

struct Sampler<'a> {
    bitmap: &'a Bitmap,
    /// Where the surface's origin, a step right and a step down lie in the bitmap.
    origin: Point,
    steps: [Point; 2],
    /// Where a pixel is read, from its corner. A shrunken bitmap is read at several points.
    taps: Vec<Point>,
}

/// One in each of four channels of 16 bits.
const ONES: u64 = 0x0001_0001_0001_0001;

impl<'a> Sampler<'a> {
    /// For a bitmap that `matrix` and then `at` put on the surface.
    fn new(bitmap: &'a Bitmap, at: Posn, matrix: Matrix) -> Sampler<'a> {
        let back = matrix.inverse();
        let shares = |step: Posn| {
            let count = ((step.length() + 0.75) as u32).clamp(1, 16);
            (0..count).map(move |tap| (f64::from(tap) + 0.5) / f64::from(count))
        };
        let taps = shares(back.y).flat_map(|y| shares(back.x).map(move |x| Posn { x, y }));
        Sampler {
            bitmap,
            // A pixel's colour belongs to its middle.
            origin: point(back.apply(-at) - make_posn(0.499, 0.499)),
            steps: [back.x, back.y].map(point),
            taps: taps.map(|tap| point(back.apply(tap))).collect(),
        }
    }

    /// The pixels of the surface from `x`, `y` to the right.
    #[inline]
    fn row(&self, x: i32, y: i32) -> impl Iterator<Item = u32> {
        let start = moved(self.origin, self.steps[1], y);
        (x..i32::MAX).map(move |x| {
            let corner = moved(start, self.steps[0], x);
            let read = |tap: &Point| self.around(moved(corner, *tap, 1));
            let channels = match &self.taps[..] {
                [only] => read(only),
                taps => mean(taps.iter().map(read).sum(), taps.len() as u64),
            };
            (channels | channels >> 24) as u32
        })
    }

    /// A blend of the four pixels nearest to `point`, with 16 bits for each channel.
    #[inline(always)]
    fn around(&self, [x, y]: Point) -> u64 {
        let Bitmap { width, height, pixels } = self.bitmap;
        let neighbours = |place: i64, length: usize| {
            [place >> 32, (place >> 32) + 1].map(|it| it.min(length as i64 - 1).max(0) as usize)
        };
        let between = |[from, to]: [u64; 2], place: i64| {
            let share = (place >> 24 & 255) as u64;
            (from * (256 - share) + to * share + 128 * ONES) >> 8 & (255 * ONES)
        };
        let spread = |pixel: u32| (u64::from(pixel) | u64::from(pixel) << 24) & (255 * ONES);
        let ([left, right], [top, bottom]) = (neighbours(x, *width), neighbours(y, *height));
        let across = |row: usize| {
            between([spread(pixels[row * width + left]), spread(pixels[row * width + right])], x)
        };
        between([across(top), across(bottom)], y)
    }
}

/// Each channel of `sums`, divided by `count`.
fn mean(sums: u64, count: u64) -> u64 {
    let channel = |shift: u32| (((sums >> shift & 0xffff) + count / 2) / count) << shift;
    channel(0) | channel(16) | channel(32) | channel(48)
}
