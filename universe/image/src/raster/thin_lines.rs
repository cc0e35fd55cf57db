//! Long, thin, slanted lines, which touch so few pixels of each tile that scanning them is slow.
//!
//! A line is followed one pixel at a time along the axis that it is nearer to. Here that axis is
//! called x, so x and y are swapped for a steep line.

use std::ops::Range;

use universe_base::posn::{Posn, make_posn};

use super::area::{Area, ceil, floor, round};
use super::blend::mix_four;
use super::surface::Surface;
use super::walk::PlacedShape;
use crate::style::{Color, Paint, PenCap, PenStyle};
use crate::tree::Geometry;

/// In pixels. The coverage of a shorter line is small enough to keep.
const SHORTEST: f64 = 24.0;
const WIDEST: f64 = 4.0;
const FARTHEST: f64 = 1e6;
/// Alphas are worked out for `2^PLACE_BITS` places of the line within a pixel.
const PLACE_BITS: u32 = 5;
const PLACES: usize = 1 << PLACE_BITS;

pub(super) struct ThinLine {
    is_steep: bool,
    /// The start is on the left.
    start: Posn,
    end: Posn,
    /// A step of length 1 along it.
    heading: Posn,
    radius: f64,
    cap: PenCap,
    /// For each place, the alphas of the first eight pixels that it may touch in a column.
    alphas: [[u8; 8]; PLACES],
}

impl ThinLine {
    /// What `placed` paints, if that is such a line. A thin rectangle that is turned is one too.
    #[inline]
    pub fn of(placed: &PlacedShape) -> Option<ThinLine> {
        let transform = &placed.context.transform;
        match (&placed.shape.geometry, placed.shape.paint) {
            (Geometry::Line(start, end), paint) => {
                let pen = paint.pen(transform.pen_factor())?;
                let ends = [*start, *end].map(|end| transform.matrix.apply(end));
                (pen.style == PenStyle::Solid)
                    .then(|| ThinLine::new(placed, ends, pen.width, pen.cap))?
            }
            (Geometry::Rectangle(size), Paint::Fill(_)) => {
                let (across, down) = (transform.matrix.x * size.x, transform.matrix.y * size.y);
                let (long, short) =
                    if across.length() > down.length() { (across, down) } else { (down, across) };
                let is_square = (long.x * short.x + long.y * short.y).abs() < 1e-6;
                let ends = [short / 2.0, short / 2.0 + long];
                is_square.then(|| ThinLine::new(placed, ends, short.length(), PenCap::Butt))?
            }
            _ => None,
        }
    }

    fn new(placed: &PlacedShape, ends: [Posn; 2], width: f64, cap: PenCap) -> Option<ThinLine> {
        let zoom = placed.context.zoom;
        let ends = ends.map(|end| (placed.at + end) * zoom);
        let is_near = ends.iter().all(|end| end.length() < FARTHEST);
        if !is_near
            || width * zoom > WIDEST
            || placed.context.clip.polygon_across(placed.area).is_some()
        {
            return None;
        }
        // In 256ths of a pixel, so that equal lines get equal pixels.
        let mut ends =
            ends.map(|end| make_posn(round(end.x * 256.0), round(end.y * 256.0)) / 256.0);
        let step = ends[1] - ends[0];
        if step.x == 0.0 || step.y == 0.0 || step.length() < SHORTEST {
            return None;
        }
        let is_steep = step.y.abs() > step.x.abs();
        if is_steep {
            ends = ends.map(|end| Posn { x: end.y, y: end.x });
        }
        let [start, end] = if ends[0].x < ends[1].x { ends } else { [ends[1], ends[0]] };
        let heading = (end - start) / step.length();
        let (radius, alphas) = (width * zoom / 2.0, [[0; 8]; PLACES]);
        let mut line = ThinLine { is_steep, start, end, heading, radius, cap, alphas };
        let reach = line.reach();
        for place in 0..PLACES {
            let y = 1.0 - reach - (place as f64 + 0.5) / PLACES as f64;
            for n in 0..ceil(2.0 * reach) as usize {
                line.alphas[place][n] = to_alpha(line.share_at((y + n as f64) * heading.x));
            }
        }
        Some(line)
    }

    /// How far above and below the line the middle of a pixel that it touches can lie.
    fn reach(&self) -> f64 {
        (self.radius + (self.heading.x + self.heading.y.abs()) / 2.0) / self.heading.x
    }

    pub fn paint(&self, area: Area, color: Color, surface: &mut Surface) {
        let (xs, ys) = if self.is_steep {
            (area.rows(), area.columns())
        } else {
            (area.columns(), area.rows())
        };
        let ThinLine { start, end, heading, radius, .. } = *self;
        let (slope, reach) = (heading.y / heading.x, self.reach());

        // Only the part that passes through `area` is followed.
        let x_at = |y: f64| start.x + (y - start.y) / slope;
        let crossings =
            [x_at(f64::from(ys.start) - reach - 1.0), x_at(f64::from(ys.end) + reach + 1.0)];
        let margin = 1.5 * radius + 1.0;
        let first = floor(crossings[0].min(crossings[1]).max(start.x - margin)).max(xs.start);
        let last = ceil(crossings[0].max(crossings[1]).min(end.x + margin)).min(xs.end);
        if first >= last {
            return;
        }
        let middle_start = ceil(start.x + margin).clamp(first, last);
        let middle = middle_start..floor(end.x - margin).clamp(middle_start, last);

        // The first pixel that it touches in column `x`, in 2³²ths.
        let fixed = |length: f64| (length * (1_u64 << 32) as f64) as i64;
        let (column, row) = (floor(start.x), floor(start.y));
        let y_in_row = start.y - f64::from(row) + (f64::from(column) + 0.5 - start.x) * slope;
        let origin = (i64::from(row) << 32) + fixed(y_in_row - reach + 0.5);
        let step = fixed(slope);
        let top_at = |x: i32| origin + i64::from(x - column) * step;

        for offset in (0..ceil(2.0 * reach)).step_by(4) {
            let four_at = |x: i32| {
                let top = top_at(x);
                let eight = &self.alphas[(top as u32 >> (32 - PLACE_BITS)) as usize];
                ((top >> 32) as i32 + offset, eight.as_chunks().0[usize::from(offset > 0)])
            };
            self.blend(surface, middle.clone(), ys.clone(), color, four_at);

            let near_end = |x: i32| {
                let y = four_at(x).0;
                (y, std::array::from_fn(|n| to_alpha(self.share_near_end(x, y + n as i32))))
            };
            for xs in [first..middle.start, middle.end..last] {
                self.blend(surface, xs, ys.clone(), color, near_end);
            }
        }
    }

    /// Blends `color` into four pixels of each column in `xs`, but into none outside `ys`.
    /// `four_at` says where in a column they start, and gives their alphas.
    #[inline(always)]
    fn blend(
        &self,
        surface: &mut Surface,
        xs: Range<i32>,
        ys: Range<i32>,
        color: Color,
        four_at: impl Fn(i32) -> (i32, [u8; 4]),
    ) {
        if xs.is_empty() {
            return;
        }
        let (pixel, stride) = (surface.pixel_of(color), surface.stride);
        let (pixels, x_step, step) = match self.is_steep {
            true => (surface.row_from(ys.start, xs.start), stride, 1),
            false => (surface.row_from(xs.start, ys.start), 1, stride),
        };
        for (count, x) in xs.enumerate() {
            let (first, alphas) = four_at(x);
            let index_of = |y: i32| count * x_step + (y - ys.start) as usize * step;
            let mixed = |four| mix_four(four, pixel, color.alpha, alphas);
            if first < ys.start || first + 4 > ys.end {
                for (y, share) in (first..).zip(alphas) {
                    if ys.start <= y && y < ys.end {
                        let only = &mut pixels[index_of(y)];
                        *only = mix_four([*only; 4], pixel, color.alpha, [share; 4])[0];
                    }
                }
            } else if self.is_steep {
                let four =
                    pixels[index_of(first)..].first_chunk_mut().expect("they lie in the surface");
                *four = mixed(*four);
            } else {
                let column = &mut pixels[index_of(first)..=index_of(first + 3)];
                [column[0], column[step], column[2 * step], column[3 * step]] =
                    mixed([column[0], column[step], column[2 * step], column[3 * step]]);
            }
        }
    }

    /// How much a line without ends covers of a pixel whose middle is `distance` from its own.
    #[inline]
    fn share_at(&self, distance: f64) -> f64 {
        self.share_behind(distance + self.radius) - self.share_behind(distance - self.radius)
    }

    /// How much of a pixel lies behind an edge that is `distance` past the pixel's middle, and
    /// runs along the line or across it.
    #[inline]
    fn share_behind(&self, distance: f64) -> f64 {
        let (long, short) = (self.heading.x, self.heading.y.abs());
        let to_corner = (long + short) / 2.0 - distance.abs();
        let smaller_part = if to_corner <= 0.0 {
            0.0
        } else if to_corner < short {
            to_corner * to_corner / (2.0 * long * short)
        } else {
            0.5 - distance.abs() / long
        };
        if distance < 0.0 { smaller_part } else { 1.0 - smaller_part }
    }

    fn share_near_end(&self, x: i32, y: i32) -> f64 {
        let (middle, heading) = (make_posn(x, y) + make_posn(0.5, 0.5), self.heading);
        let along = |from: Posn| (middle.x - from.x) * heading.x + (middle.y - from.y) * heading.y;
        let aside = (middle.y - self.start.y) * heading.x - (middle.x - self.start.x) * heading.y;
        let past_end = along(self.end).max(-along(self.start));
        match self.cap {
            PenCap::Butt => self.share_at(aside) * self.share_behind(-past_end),
            PenCap::Projecting => self.share_at(aside) * self.share_behind(self.radius - past_end),
            // A small cap is as good as a square one of the same area.
            PenCap::Round if self.radius < 1.0 => {
                let length = self.radius * std::f64::consts::FRAC_PI_4;
                self.share_at(aside) * self.share_behind(length - past_end)
            }
            PenCap::Round => self.share_at(make_posn(aside, past_end.max(0.0)).length()),
        }
    }
}

#[inline]
fn to_alpha(share: f64) -> u8 {
    (share * 255.0 + 0.5) as u8
}
