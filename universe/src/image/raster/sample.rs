//! Reads a bitmap that is scaled or turned.

use super::area::floor;
use crate::image::tree::{Bitmap, Matrix};
use crate::posn::{Posn, make_posn};

pub(super) struct Sampler<'a> {
    bitmap: &'a Bitmap,
    at: Posn,
    to_bitmap: Matrix,
    /// A shrunken bitmap is read at several points across and down each pixel.
    taps: [u32; 2],
}

impl<'a> Sampler<'a> {
    /// For a bitmap that `matrix` and then `at` put on the surface.
    pub fn new(bitmap: &'a Bitmap, at: Posn, matrix: Matrix) -> Sampler<'a> {
        let to_bitmap = matrix.inverse();
        let taps =
            [to_bitmap.x, to_bitmap.y].map(|step| ((step.length() + 0.75) as u32).clamp(1, 16));
        Sampler { bitmap, at, to_bitmap, taps }
    }

    pub fn pixel(&self, x: i32, y: i32) -> u32 {
        let [across, down] = self.taps;
        let mut sum = [0; 4];
        for row in 0..down {
            for column in 0..across {
                let share = |tap: u32, taps: u32| (f64::from(tap) + 0.5) / f64::from(taps);
                let point = make_posn(x, y) + make_posn(share(column, across), share(row, down));
                self.add_around(self.to_bitmap.apply(point - self.at), &mut sum);
            }
        }
        u32::from_le_bytes(sum.map(|channel| ((channel / (across * down) + (1 << 15)) >> 16) as u8))
    }

    /// Adds the four pixels nearest to `point`, with weights that total 65,536.
    fn add_around(&self, point: Posn, sum: &mut [u32; 4]) {
        let neighbours = |place: f64, length: usize| {
            let place = floor((place - 0.5).min(8e6) * 256.0 + 0.5);
            let (index, share) = (place >> 8, (place & 255) as u32);
            [(index, 256 - share), (index + 1, share)]
                .map(|(index, weight)| ((index.max(0) as usize).min(length - 1), weight))
        };
        let Bitmap { width, height, pixels } = self.bitmap;
        let columns = neighbours(point.x, *width);
        for (y, row_weight) in neighbours(point.y, *height) {
            for (x, weight) in columns {
                for (total, channel) in sum.iter_mut().zip(pixels[y * width + x].to_le_bytes()) {
                    *total += u32::from(channel) * weight * row_weight;
                }
            }
        }
    }
}
