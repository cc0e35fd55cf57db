//! What a frame costs.

use std::hint::black_box;
use std::time::Instant;

use universe::__private::Canvas;
use universe::prelude::*;

/// Draws a scene's frames as a window does that is `zoom` times as wide and as high as the scene.
pub fn window(scene: impl Fn(u32) -> Image, zoom: usize) -> impl FnMut(u32) {
    let mut canvas = Canvas::on_one_thread();
    move |t| {
        canvas.draw(&scene(t), (800, 600), (800 * zoom, 600 * zoom));
        black_box(canvas.pixels());
    }
}

/// The milliseconds of each frame of a picture that each `step` adds to.
pub fn growing_frames(step: fn(u32, Image) -> Image, count: u32) -> Vec<f64> {
    let (mut canvas, mut picture) = (Canvas::on_one_thread(), empty_scene(800, 600));
    let mut frame = |t| {
        picture = step(t, picture.clone());
        canvas.draw(&picture, (800, 600), (800, 600));
    };
    (0..count).map(|t| milliseconds(|| frame(t))).collect()
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The milliseconds of the median of 200 frames, or of those that three seconds allow.
pub fn median_frame(mut frame: impl FnMut(u32)) -> f64 {
    let start = Instant::now();
    let ticks = (0..200).take_while(|&t| t < 3 || start.elapsed().as_secs() < 3);
    median(ticks.map(|t| milliseconds(|| frame(t))).collect())
}
