//! Measures this library beside vello_cpu, in turns, and prints the figures as Markdown.

mod scenes;
mod sheet;

use std::hint::black_box;

use sheet::Vello;
use universe::__private::Canvas;

use crate::all_scenes;
use crate::compare::{figure, geometric_mean};
use crate::process::Outcome;
use crate::scenes::Scene;
use crate::timing::{median, milliseconds};

const FRAMES: usize = 40;
/// Each frame's time is the least of this many rounds, each with a new canvas.
const ROUNDS: usize = 5;
/// By how many 255ths the two pictures may differ, as the mean over all channels.
const MOST_DIFFERENCE: f64 = 4.0;

/// For the scenes with these `names`, or else for all.
pub fn print_table(names: &[&str]) -> Outcome<()> {
    println!(
        "| Scene | **universe**, ms | vello_cpu, ms | Times as fast \
         | Double density: **universe**, ms | vello_cpu, ms | Times as fast | On two threads, ms |"
    );
    println!("| --- |{}", " ---: |".repeat(7));
    let mut ratios = [Vec::new(), Vec::new()];
    for ((name, ours), theirs) in all_scenes().zip(scenes::all()) {
        if !names.is_empty() && !names.contains(&name) {
            continue;
        }
        let difference = difference(ours, theirs);
        if difference > MOST_DIFFERENCE {
            return Err(format!("the pictures of {name} differ by {difference:.1}").into());
        }
        let mut cells = Vec::new();
        for (zoom, ratios) in (1..).zip(&mut ratios) {
            let mut least = [[f64::MAX; FRAMES]; 3];
            for _ in 0..ROUNDS {
                time_ours(Canvas::on_one_thread(), ours, zoom, &mut least[0]);
                let mut sheet = Vello::new(zoom);
                time(|t| sheet.draw(theirs, t), &mut least[1]);
                if zoom == 2 {
                    time_ours(Canvas::new(), ours, zoom, &mut least[2]);
                }
            }
            let [ours, theirs, on_two] = least.map(|times| median(times.to_vec()));
            ratios.push(theirs / ours);
            cells.extend([ours, theirs, theirs / ours]);
            cells.extend((zoom == 2).then_some(on_two));
        }
        println!("| {name} | {} |", cells.into_iter().map(figure).collect::<Vec<_>>().join(" | "));
    }
    let [single, double] = ratios.map(|ratios| figure(geometric_mean(&ratios)));
    println!("\nThe geometric mean of the ratios is {single}, and {double} at double density.");
    Ok(())
}

fn time_ours(mut canvas: Canvas, scene: Scene, zoom: usize, least: &mut [f64]) {
    let frame = |t| {
        canvas.draw(&scene(t), (800, 600), (800 * zoom, 600 * zoom));
        black_box(canvas.pixels());
    };
    time(frame, least);
}

/// Lowers the `least` milliseconds of each frame, if it now takes fewer.
fn time(mut frame: impl FnMut(u32), least: &mut [f64]) {
    for (t, least) in (0..).zip(least) {
        *least = least.min(milliseconds(|| frame(t)));
    }
}

/// Between the two renderers' pictures of frame 10.
fn difference(ours: Scene, theirs: scenes::Scene) -> f64 {
    let (mut canvas, mut sheet) = (Canvas::new(), Vello::new(1));
    canvas.draw(&ours(10), (800, 600), (800, 600));
    (0..=10).for_each(|t| sheet.draw(theirs, t));
    let mut sum = 0;
    for (ours, theirs) in canvas.pixels().iter().zip(sheet.pixmap.data()) {
        let [_, red, green, blue] = ours.to_be_bytes();
        for (ours, theirs) in [(red, theirs.r), (green, theirs.g), (blue, theirs.b)] {
            sum += u32::from(ours.abs_diff(theirs));
        }
    }
    f64::from(sum) / (3.0 * 800.0 * 600.0)
}
