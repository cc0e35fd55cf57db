//! The pixels of one window, kept from frame to frame.

use super::area::Area;
use super::blend::{SPARE, Surface};
use super::boxes::Ring;
use super::covers::Covers;
use super::damage::Tiles;
use super::painter::paint;
use super::walk::{Mark, Marks};
use crate::image::make::with_pinhole_shown;
use crate::image::style::constants::WHITE;
use crate::image::tree::Image;

const BARS: u32 = 0x0020_2124;
/// A frame with more marks than this is walked twice, and not held in memory.
const MOST_MARKS: usize = 100_000;

/// The buffer of one window. Each frame redraws only what differs from the last.
#[derive(Default)]
pub struct Canvas {
    pixels: Vec<u32>,
    fit: Fit,
    tiles: Tiles,
    covers: Covers,
    /// What the redrawn areas held before.
    old_pixels: Vec<u32>,
}

/// Where a scene lies in a window.
#[derive(Clone, Copy, PartialEq)]
struct Fit {
    window: (usize, usize),
    corner: (usize, usize),
    size: (usize, usize),
    zoom: f64,
}

impl Default for Fit {
    fn default() -> Fit {
        Fit { window: (0, 0), corner: (0, 0), size: (0, 0), zoom: 1.0 }
    }
}

impl Fit {
    fn of(scene: (usize, usize), window: (usize, usize)) -> Fit {
        let zoom = (window.0 as f64 / scene.0 as f64).min(window.1 as f64 / scene.1 as f64);
        let enlarge =
            |length: usize, most| ((length as f64 * zoom).round() as usize).clamp(1, most);
        let size = (enlarge(scene.0, window.0), enlarge(scene.1, window.1));
        Fit { window, corner: ((window.0 - size.0) / 2, (window.1 - size.1) / 2), size, zoom }
    }
}

impl Canvas {
    /// A canvas with no pixels yet.
    pub fn new() -> Canvas {
        Canvas::default()
    }

    /// Draws the top left `scene` pixels of `picture` on white, as large as fits in `window`, and
    /// centred between dark bars. Says whether any pixel changed. No size may be 0.
    pub fn draw(&mut self, picture: &Image, scene: (usize, usize), window: (usize, usize)) -> bool {
        let fit = Fit::of(scene, window);
        if fit == self.fit {
            return self.redraw(&with_pinhole_shown(picture));
        }
        let old_pixels = (window == self.fit.window).then(|| self.pixels.clone());
        self.pixels.clear();
        self.pixels.resize(window.0 * window.1 + SPARE, BARS);
        (self.fit, self.tiles) = (fit, Tiles::default());
        self.redraw(&with_pinhole_shown(picture));
        old_pixels.is_none_or(|old| old != self.pixels)
    }

    /// The window's rows of `0x00RRGGBB`. They don't move while its size stays the same.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels[..self.fit.window.0 * self.fit.window.1]
    }

    /// The point of the scene that shows at `x`, `y` in the window.
    pub fn to_scene(&self, x: f64, y: f64) -> (f64, f64) {
        let Fit { corner, zoom, .. } = self.fit;
        ((x - corner.0 as f64) / zoom, (y - corner.1 as f64) / zoom)
    }

    #[cfg(test)]
    pub(super) fn covers(&self) -> &Covers {
        &self.covers
    }

    fn redraw(&mut self, picture: &Image) -> bool {
        let Fit { window, corner, size, zoom } = self.fit;
        let view = Area::of_size(size.0, size.1);
        let mut walk = Marks::new(picture, view, zoom);
        let marks: Vec<Mark> = walk.by_ref().take(MOST_MARKS).collect();
        self.tiles.start_frame(view);
        marks.iter().for_each(|mark| self.tiles.note(mark));
        walk.for_each(|mark| self.tiles.note(&mark));
        let areas = self.tiles.damage(view);
        let mut surface =
            Surface::opaque(&mut self.pixels[corner.1 * window.0 + corner.0..], window.0);
        self.old_pixels.clear();
        for &area in &areas {
            surface.rows(area).for_each(|row| self.old_pixels.extend_from_slice(row));
            let backdrop = marks.iter().rposition(|mark| hides(mark, area));
            if backdrop.is_none() {
                surface.fill(area, WHITE);
            }
            for mark in &marks[backdrop.unwrap_or(0)..] {
                paint(&mut self.covers, mark, area, &mut surface);
            }
        }
        if marks.len() == MOST_MARKS {
            for mark in Marks::new(picture, view, zoom).skip(MOST_MARKS) {
                areas.iter().for_each(|&area| paint(&mut self.covers, &mark, area, &mut surface));
            }
        }

        let mut old_pixels = &self.old_pixels[..];
        areas.iter().any(|&area| {
            surface.rows(area).any(|row| old_pixels.split_off(..row.len()) != Some(row))
        })
    }
}

/// Whether nothing that lies behind `mark` shows in `area`.
fn hides(mark: &Mark, area: Area) -> bool {
    mark.area.contains(area)
        && mark.shape.paint.color().alpha == 255
        && Ring::of(mark).is_some_and(|ring| ring.covers(area))
}
