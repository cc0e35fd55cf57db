//! Turns images into pixels.
//!
//! `walk` flattens a tree into placed shapes, and `painter` draws each: upright rectangles, thin
//! lines and bitmaps directly, and all else through coverage that `scanner` makes and
//! `coverage_cache` keeps. A pixel's value never depends on which part of the picture is being
//! drawn, or on what was drawn before, which lets `canvas` redraw only what changed.

mod area;
mod bands;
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
mod pixels;
mod rectangles;
mod ring;
mod sampler;
mod scanner;
mod seams;
mod surface;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod thin_lines;
mod threads;
mod tracing;
mod untangle;
mod vector;
mod walk;

use std::cell::Cell;

use area::Area;
pub use canvas::Canvas;
pub use copying::{copy_changes, update_row};
pub use finding::FoundShape;
pub(super) use finding::find_shape;
use painter::{Caches, Painter};
use surface::Surface;
pub(super) use svg::svg;
use walk::VisibleShapes;

use super::make::with_pinhole_shown;
use super::tree::{Bitmap, Image};

/// The top left `width` by `height` pixels of `image`, on a transparent ground.
pub(super) fn render(image: &Image, width: usize, height: usize) -> Bitmap {
    render_with(&mut Caches::default(), image, width, height)
}

/// Like [`render`], for shapes that come again and again.
pub(super) fn render_again(image: &Image, width: usize, height: usize) -> Bitmap {
    thread_local!(static KEPT: Cell<Option<Box<Caches>>> = const { Cell::new(None) });
    let mut caches = KEPT.take().unwrap_or_default();
    let bitmap = render_with(&mut caches, image, width, height);
    KEPT.set(Some(caches));
    bitmap
}

fn render_with(caches: &mut Caches, image: &Image, width: usize, height: usize) -> Bitmap {
    let mut pixels = vec![0; width * height];
    let mut surface = Surface::with_alpha(&mut pixels, width);
    let all = Area::of_size(width, height);
    let image = with_pinhole_shown(image);
    let mut painter = Painter::new(caches, all, &mut surface);
    VisibleShapes::new(&image, all, 1.0).for_each(|placed| painter.add(&placed, all));
    painter.finish();
    Bitmap { width, height, pixels: pixels.into() }
}
