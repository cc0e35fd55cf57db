//! Turns images into pixels.
//!
//! `walk` flattens a tree into marks, and `painter` draws each: upright rectangles directly, and
//! all else through coverage that tiny-skia makes (`outline`) and `covers` keeps. A pixel's value
//! never depends on which part of the picture is being drawn, or on what was drawn before, which
//! lets `canvas` redraw only what changed.

mod area;
mod bitmaps;
mod blend;
mod boxes;
mod canvas;
mod clip;
mod cover;
mod covers;
mod damage;
mod figure;
mod frame;
mod letters;
mod outline;
mod painter;
mod sampler;
mod store;
mod svg;
#[cfg(test)]
mod tests;
mod walk;

pub(super) use blend::{pack, unpack};
pub use canvas::Canvas;
pub(super) use svg::svg;

use super::make::with_pinhole_shown;
use super::tree::{Bitmap, Image};
use area::Area;
use blend::{SPARE, Surface};
use painter::{Caches, paint};
use walk::Marks;

/// The top left `width` by `height` pixels of `image`, on a transparent ground.
pub(super) fn render(image: &Image, width: usize, height: usize) -> Bitmap {
    let mut pixels = vec![0; width * height + SPARE];
    let mut surface = Surface::with_alpha(&mut pixels, width);
    let (all, mut caches) = (Area::of_size(width, height), Caches::default());
    for mark in Marks::new(&with_pinhole_shown(image), all, 1.0) {
        paint(&mut caches, &mark, all, &mut surface);
    }
    pixels.truncate(width * height);
    Bitmap { width, height, pixels: pixels.into() }
}
