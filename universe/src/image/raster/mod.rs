//! Turns images into pixels.
//!
//! `walk` flattens a tree into marks, and `painter` draws each. A pixel's value never depends on
//! which part of the picture is being drawn, which lets `canvas` redraw only what changed.

mod area;
mod blend;
mod boxes;
mod canvas;
mod clip;
mod damage;
mod glyphs;
mod painter;
mod sample;
mod scan;
mod svg;
mod walk;

pub(super) use blend::{pack, unpack};
pub use canvas::Canvas;
pub(super) use svg::svg;

use super::make::with_pinhole_shown;
use super::tree::{Bitmap, Image};
use area::Area;
use blend::Surface;
use painter::Painter;
use walk::Marks;

/// The top left `width` by `height` pixels of `image`, on a transparent ground.
pub(super) fn render(image: &Image, width: usize, height: usize) -> Bitmap {
    let mut pixels = vec![0; width * height].into_boxed_slice();
    let mut surface = Surface::with_alpha(&mut pixels, width);
    let (all, mut painter) = (Area::of_size(width, height), Painter::default());
    for mark in Marks::new(&with_pinhole_shown(image), all, 1.0) {
        painter.paint(&mark, &[all], &mut surface);
    }
    Bitmap { width, height, pixels }
}
