//! Outlines in pixels, and their coverage, which tiny-skia works out for all but plain polygons.

use tiny_skia::{FillRule, Mask, PathBuilder};
use universe_base::posn::Posn;

use super::area::{Area, round};
use super::coverage::Coverage;
use super::plain_polygons::{self, Corner, is_plain};
use crate::tree::{Path, Polyline, Rect};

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

    /// Whether its coverage is quicker to work out than to pack.
    pub fn is_plain_polygon(&self, oversampling: usize) -> bool {
        matches!(&self.0[..], [only] if oversampling == 1 && is_plain(&only.points))
    }

    /// For a plain polygon, one alpha for each pixel of `frame`, and a few to spare.
    pub fn plain_alphas(&self, frame: Area) -> Vec<u8> {
        let corner = |point: &Posn| -> Corner {
            let Posn { x, y } = (*point - frame.rect().origin()) * 256.0;
            [round(x), round(y)]
        };
        let corners: Vec<Corner> =
            self.0[0].within_rect(frame.rect()).points.iter().map(corner).collect();
        plain_polygons::alphas(&corners, frame.width(), frame.rows().len())
    }

    /// How much it covers of each pixel of `frame`.
    ///
    /// tiny-skia takes 4 by 4 samples of a pixel, which `oversampling`, a power of 2, multiplies.
    pub fn coverage(&self, frame: Area, oversampling: usize) -> Coverage {
        // tiny-skia's numbers are narrow, so it is given nothing that lies outside the frame.
        let lines: Vec<_> = self.0.iter().map(|line| line.within_rect(frame.rect())).collect();
        let points = lines.iter().flat_map(|line| &line.points).copied();
        let whole_frame = frame;
        let frame = frame.intersect(Area::near(Rect::around(points)));
        if frame.is_empty() {
            return Coverage::default();
        }
        if self.is_plain_polygon(oversampling) {
            return Coverage::new(whole_frame, self.plain_alphas(whole_frame));
        }
        // It also cuts numbers down to 256ths, so the last bits of a sum would show.
        let fixed = |length: f64| round(length * oversampling as f64 * 256.0) as f32 / 256.0;
        let mut path = PathBuilder::new();
        for (index, &point) in lines.iter().flat_map(|line| line.points.iter().enumerate()) {
            let Posn { x, y } = point - frame.rect().origin();
            if index == 0 {
                path.move_to(fixed(x), fixed(y))
            } else {
                path.line_to(fixed(x), fixed(y))
            }
        }
        let (width, height) = (frame.width() * oversampling, frame.rows().len() * oversampling);
        let Some((path, mut mask)) = path.finish().zip(Mask::new(width as u32, height as u32))
        else {
            return Coverage::default();
        };
        mask.fill_path(&path, FillRule::Winding, true, tiny_skia::Transform::identity());
        let mut alphas = mask.take();
        for done in 0..oversampling.ilog2() {
            alphas = halved(&alphas, width >> done);
        }
        Coverage::new(frame, alphas)
    }
}

/// The mean of each two by two alphas, in rows of `width`.
fn halved(alphas: &[u8], width: usize) -> Vec<u8> {
    let mut means = Vec::with_capacity(alphas.len() / 4);
    let sum = |pair: &[u8; 2]| (u16::from_ne_bytes(*pair) & 255) + (u16::from_ne_bytes(*pair) >> 8);
    for rows in alphas.chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        means.extend(squares.map(|(upper, lower)| ((sum(upper) + sum(lower) + 2) / 4) as u8));
    }
    means
}
