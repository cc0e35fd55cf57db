//! The pixels of one window, kept from frame to frame.

use super::area::Area;
use super::changes::{ShapeSummary, changed_areas};
use super::frame::Frame;
use super::layer::LayerKeeper;
use super::surface::Surface;
use super::threads::Threads;
use crate::make::with_pinhole_shown;
use crate::tree::Image;

const BARS: u32 = 0x0020_2124;

/// The buffer of one window. Each frame redraws only what differs from the last.
#[derive(Default)]
pub struct Canvas {
    pixels: Vec<u32>,
    viewport: Viewport,
    /// The shapes of the last frame.
    summaries: Vec<ShapeSummary>,
    threads: Threads,
    layers: LayerKeeper,
    /// The parts of the window that the last frame drew.
    redrawn: Vec<Area>,
}

/// Where a scene lies in a window.
#[derive(Clone, Copy, PartialEq)]
struct Viewport {
    window: (usize, usize),
    corner: (usize, usize),
    size: (usize, usize),
    zoom: f64,
}

impl Default for Viewport {
    fn default() -> Viewport {
        Viewport { window: (0, 0), corner: (0, 0), size: (0, 0), zoom: 1.0 }
    }
}

impl Viewport {
    /// The part of the window's `pixels` that the scene takes.
    fn surface(self, pixels: &mut [u32]) -> Surface<'_> {
        Surface::opaque(&mut pixels[self.corner.1 * self.window.0 + self.corner.0..], self.window.0)
    }

    fn of(scene: (usize, usize), window: (usize, usize)) -> Viewport {
        let zoom = (window.0 as f64 / scene.0 as f64).min(window.1 as f64 / scene.1 as f64);
        let enlarge =
            |length: usize, most| ((length as f64 * zoom).round() as usize).clamp(1, most);
        let size = (enlarge(scene.0, window.0), enlarge(scene.1, window.1));
        Viewport { window, corner: ((window.0 - size.0) / 2, (window.1 - size.1) / 2), size, zoom }
    }
}

impl Canvas {
    /// A canvas with no pixels yet.
    pub fn new() -> Canvas {
        Canvas::default()
    }

    /// A canvas that never draws on a second thread.
    pub fn on_one_thread() -> Canvas {
        Canvas { threads: Threads::one(), ..Canvas::default() }
    }

    /// Draws the top left `scene` pixels of `picture` on white, as large as fits in `window`, and
    /// centred between dark bars. Says whether any pixel changed. No size may be 0.
    pub fn draw(&mut self, picture: &Image, scene: (usize, usize), window: (usize, usize)) -> bool {
        self.threads.start_frame();
        let viewport = Viewport::of(scene, window);
        let view = Area::of_size(viewport.size.0, viewport.size.1);
        let is_resized = viewport != self.viewport;
        let mut layers = std::mem::take(&mut self.layers);
        if is_resized {
            layers = LayerKeeper::default();
        }
        let (picture, expected) = (with_pinhole_shown(picture), self.summaries.len());
        let (frame, changes) =
            layers.frame(&picture, (view, viewport.zoom), expected, &mut self.threads.own);
        let before = std::mem::replace(&mut self.summaries, frame.summaries());
        let has_changed = match is_resized {
            true => self.draw_all(&frame, viewport),
            false => self.redraw(&frame, changed_areas(&before, &self.summaries, changes)),
        };
        drop(frame);
        self.layers = layers;
        has_changed
    }

    /// The window's rows of `0x00RRGGBB`. They don't move while its size stays the same.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The corner and the size of each part of the window in which the last frame may differ.
    pub fn redrawn_areas(&self) -> impl Iterator<Item = ((usize, usize), (usize, usize))> {
        let areas = self.redrawn.iter().filter(|area| !area.is_empty());
        areas.map(|area| {
            ((area.left as usize, area.top as usize), (area.width(), area.rows().len()))
        })
    }

    /// The point of the scene that shows at `x`, `y` in the window.
    pub fn to_scene(&self, x: f64, y: f64) -> (f64, f64) {
        let Viewport { corner, zoom, .. } = self.viewport;
        ((x - corner.0 as f64) / zoom, (y - corner.1 as f64) / zoom)
    }

    #[cfg(test)]
    pub(super) fn caches(&self) -> &super::painter::Caches {
        &self.threads.own
    }

    /// How many shapes the last frame listed.
    #[cfg(test)]
    pub(super) fn shape_count(&self) -> usize {
        self.summaries.len()
    }

    /// Says whether any pixel changed.
    fn draw_all(&mut self, frame: &Frame, viewport: Viewport) -> bool {
        let Viewport { window, size, .. } = viewport;
        let old_pixels = (window == self.viewport.window).then(|| self.pixels.clone());
        self.viewport = viewport;
        self.redrawn = vec![Area::of_size(window.0, window.1)];
        self.pixels.clear();
        self.pixels.resize(window.0 * window.1, BARS);
        let view = Area::of_size(size.0, size.1);
        self.threads.draw(frame, view, &mut viewport.surface(&mut self.pixels), true);
        old_pixels.is_none_or(|old| old != self.pixels)
    }

    /// Says whether any pixel changed.
    fn redraw(&mut self, frame: &Frame, mut areas: Vec<Area>) -> bool {
        if frame.has_unlisted_shapes() {
            areas = areas.into_iter().reduce(Area::union).into_iter().collect();
        }
        let (x, y) = (self.viewport.corner.0 as i32, self.viewport.corner.1 as i32);
        let in_window = |&Area { left, top, right, bottom }: &Area| Area {
            left: left + x,
            top: top + y,
            right: right + x,
            bottom: bottom + y,
        };
        self.redrawn = areas.iter().map(in_window).collect();
        let (mut surface, mut changed) = (self.viewport.surface(&mut self.pixels), false);
        for area in areas {
            changed = self.threads.draw(frame, area, &mut surface, changed);
        }
        changed
    }
}
