//! Times a program's own frames for the `frames` benchmark, when `UNIVERSE_TIME_FRAMES` is set.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use universe_engine::error::Error;
use universe_engine::history::FrameSink;
use universe_engine::program::Size;
use universe_image::Canvas;
use universe_image::api::Image;

/// When the last frame of any world was finished. All the work since then counts for the next.
static LAST_FRAME: Mutex<Option<Instant>> = Mutex::new(None);

/// Draws each picture as a window of double density does.
#[derive(Default)]
pub(super) struct FrameTimer {
    canvas: Canvas,
    milliseconds: Vec<f64>,
}

impl FrameSink for FrameTimer {
    fn add(&mut self, picture: &Image, size: Size, _: f64) -> Result<(), Error> {
        let is_first = self.canvas.pixels().is_empty();
        self.canvas.draw(picture, size, (2 * size.0, 2 * size.1));
        let last =
            LAST_FRAME.lock().unwrap_or_else(PoisonError::into_inner).replace(Instant::now());
        if let Some(last) = last.filter(|_| !is_first) {
            self.milliseconds.push(last.elapsed().as_secs_f64() * 1000.0);
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: f64) -> Result<String, Error> {
        let times: Vec<String> =
            self.milliseconds.iter().map(|time| format!("{time:.4}")).collect();
        println!("frame times: {}", times.join(" "));
        Ok(format!("timed {} frames", times.len()))
    }
}
