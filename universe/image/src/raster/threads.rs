//! Draws the lower half of a large area on a second thread.

use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use super::area::Area;
use super::frame::Frame;
use super::painter::{Caches, Painter};
use super::surface::Surface;

/// A page has no threads to start.
const IS_IN_PAGE: bool = cfg!(target_family = "wasm");
/// Less is mostly drawn by the time that a thread has started, above all on a busy machine.
const LEAST_PIXELS: usize = 400_000;
const LEAST_WORK: Duration = Duration::from_millis(2);

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// What each thread keeps.
pub(super) struct Threads {
    pub own: Caches,
    second: Option<Caches>,
    /// How long one thread took, or would have taken, for the last large area.
    last_work: Duration,
}

impl Default for Threads {
    fn default() -> Threads {
        Threads { own: Caches::default(), second: Some(Caches::default()), last_work: LEAST_WORK }
    }
}

impl Threads {
    pub fn one() -> Threads {
        Threads { second: None, ..Threads::default() }
    }

    pub fn start_frame(&mut self) {
        self.own.tiles.frame_number += 1;
        self.second.iter_mut().for_each(|caches| caches.tiles.frame_number += 1);
    }

    /// Says whether any pixel changed, unless it is known already that one `has_changed`.
    pub fn draw(
        &mut self,
        frame: &Frame,
        area: Area,
        surface: &mut Surface,
        has_changed: bool,
    ) -> bool {
        let draw = |caches: &mut Caches, area: Area, surface: &mut Surface| {
            let mut painter = Painter::new(caches, area, surface);
            if !has_changed {
                painter.watch_for_change();
            }
            frame.draw(area, &mut painter);
            painter.finish()
        };
        let second = self
            .second
            .as_mut()
            .filter(|_| !IS_IN_PAGE && area.pixel_count() >= LEAST_PIXELS && *CORES > 1);
        let Some(second) = second else { return draw(&mut self.own, area, surface) };
        let timed = |caches: &mut Caches, area: Area, surface: &mut Surface| {
            let start = Instant::now();
            (draw(caches, area, surface), start.elapsed())
        };
        if self.last_work < LEAST_WORK {
            let changed;
            (changed, self.last_work) = timed(&mut self.own, area, surface);
            return changed;
        }

        let middle = area.top.midpoint(area.bottom);
        let (upper, lower) = (Area { bottom: middle, ..area }, Area { top: middle, ..area });
        let [mut upper_rows, mut lower_rows] = surface.split_at(middle);
        let (above, below) = thread::scope(|scope| {
            let helper = thread::Builder::new()
                .spawn_scoped(scope, || timed(second, lower, &mut lower_rows));
            let above = timed(&mut self.own, upper, &mut upper_rows);
            (above, helper.ok().map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic))))
        });
        // A sandbox may refuse a thread.
        let below = below.unwrap_or_else(|| timed(second, lower, &mut lower_rows));
        self.last_work = above.1 + below.1;
        above.0 || below.0
    }
}
