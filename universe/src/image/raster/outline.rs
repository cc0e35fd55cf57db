//! Outlines in pixels, and their coverage, which tiny-skia works out.

use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use super::area::{Area, round};
use crate::image::tree::{Path, Polyline, Rect};
use crate::posn::Posn;

/// How far, in pixels, straight edges may stray from a curve.
const TOLERANCE: f64 = 0.03;

/// A path with its curves made straight, so that it can be cut exactly.
pub(super) struct Outline(Vec<Polyline>);

impl Outline {
    /// What filling `path` covers, once it is enlarged by `zoom` and moved by `shift`.
    pub fn filling(path: &Path, zoom: f64, shift: Posn) -> Outline {
        let mut lines = path.polylines(TOLERANCE / zoom);
        for line in &mut lines {
            line.points.iter_mut().for_each(|point| *point = *point * zoom + shift);
            line.closed = true;
        }
        Outline(lines)
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.0.iter().flat_map(|line| &line.points).copied())
    }

    /// The part in the convex polygon with these `corners`.
    pub fn within(self, corners: &[Posn]) -> Outline {
        Outline(self.0.into_iter().map(|line| line.within(corners)).collect())
    }

    /// How much of each pixel of `frame` is covered, row by row, or `None` if none is.
    ///
    /// tiny-skia takes 4 by 4 samples of a pixel, and `fineness` multiplies both numbers.
    pub fn coverage(&self, frame: Area, fineness: usize) -> Option<Vec<u8>> {
        let (rect, mut path) = (frame.rect(), PathBuilder::new());
        // tiny-skia cuts numbers down to 256ths, so the last bits of a sum would show.
        let fixed = |length: f64| round(length * fineness as f64 * 256.0) as f32 / 256.0;
        for line in &self.0 {
            // Its numbers are narrow, so it is given nothing that lies outside the frame.
            let line = line.within_rect(rect);
            for (index, point) in line.points.iter().enumerate() {
                let (x, y) = (fixed(point.x - rect.left), fixed(point.y - rect.top));
                if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
            }
        }
        let (path, width) = (path.finish()?, frame.width() * fineness);
        let mut mask = Mask::new(width as u32, (frame.rows().len() * fineness) as u32)?;
        mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        Some(if fineness == 1 { mask.take() } else { shrunk(mask.data(), width, fineness) })
    }
}

/// The mean of each square of `side` by `side` shades.
fn shrunk(shades: &[u8], width: usize, side: usize) -> Vec<u8> {
    let (mut means, mut sums) = (Vec::new(), vec![0_u16; width]);
    let count = (side * side) as u16;
    for rows in shades.chunks_exact(width * side) {
        sums.fill(0);
        for row in rows.chunks_exact(width) {
            sums.iter_mut().zip(row).for_each(|(sum, &shade)| *sum += u16::from(shade));
        }
        let mean = |sums: &[u16]| ((sums.iter().sum::<u16>() + count / 2) / count) as u8;
        means.extend(sums.chunks_exact(side).map(mean));
    }
    means
}
