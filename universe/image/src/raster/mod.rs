//! Turns images into pixels.
//!
//! `walk` flattens a tree into placed shapes, and `painter` draws each: upright rectangles, thin
//! lines and bitmaps directly, and all else through coverage that `outline` makes and
//! `coverage_cache` keeps. A pixel's value never depends on which part of the picture is being
//! drawn, or on what was drawn before, which lets `canvas` redraw only what changed.

mod area;
mod bitmaps;
mod blend;
mod cache;
mod canvas;
mod changes;
mod clip;
mod copying;
mod coverage;
mod coverage_cache;
mod finding;
mod frame;
mod layer;
mod outline;
mod painter;
mod paths;
mod plain_polygons;
mod rectangles;
mod sampler;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod thin_lines;
mod walk;

use area::Area;
use blend::{PADDING, Surface};
pub use canvas::Canvas;
pub use copying::{copy_changes, update_row};
pub use finding::{FoundShape, shape_at};
use painter::{Caches, paint};
pub(super) use svg::svg;
use walk::VisibleShapes;

use super::make::with_pinhole_shown;
use super::tree::{Bitmap, Image};

/// The top left `width` by `height` pixels of `image`, on a transparent ground.
pub(super) fn render(image: &Image, width: usize, height: usize) -> Bitmap {
    let mut pixels = vec![0; width * height + PADDING];
    let mut surface = Surface::with_alpha(&mut pixels, width);
    let (all, mut caches) = (Area::of_size(width, height), Caches::default());
    for placed in VisibleShapes::new(&with_pinhole_shown(image), all, 1.0) {
        paint(&mut caches, &placed, all, &mut surface);
    }
    pixels.truncate(width * height);
    Bitmap { width, height, pixels: pixels.into() }
}
