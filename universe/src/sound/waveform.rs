//! A picture of a sound.

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_image::api::{Image, STEEL_BLUE, Solid, empty_scene, place_image, rectangle};
use universe_sound::{Frame, RATE, Sound};

/// A picture of `sound`, with time from left to right. The loudest sound fills the `height`.
///
/// To see the shape of single waves, draw a hundredth of a second.
///
/// ```
/// use universe::{prelude::*, sound::*};
///
/// let picture = waveform(&fade_out(1, noise(1)), 300, 80);
/// assert_eq!((image_width(&picture), image_height(&picture)), (300.0, 80.0));
/// ```
#[track_caller]
pub fn waveform(sound: &Sound, width: impl Number, height: impl Number) -> Image {
    let (args, width) = (Arguments("waveform"), width.to_f64());
    args.check("width", "a number from 0 to 10000", width, (0.0..=10_000.0).contains(&width));
    draw(sound, width, args.non_negative("height", height))
}

fn draw(sound: &Sound, width: f64, height: f64) -> Image {
    let (columns, count) = (width.ceil() as u64, sound.frame_count(RATE) as u64);
    let mut samples = sound.frames().map(|[left, right]: Frame| f64::from(left + right) / 2.0);
    let mut picture = empty_scene(width, height);
    let mut last = 0.0;
    for column in 0..columns {
        let share = count * (column + 1) / columns - count * column / columns;
        // Starting from the sample before joins this column to the last.
        let (mut low, mut high) = (last, last);
        for sample in samples.by_ref().take(share as usize) {
            (low, high, last) = (sample.min(low), sample.max(high), sample);
        }
        let bar = rectangle(1, ((high - low) * height / 2.0).max(1.0), Solid, STEEL_BLUE);
        let middle = (1.0 - (high + low) / 2.0) * height / 2.0;
        picture = place_image(bar, column as f64 + 0.5, middle, picture);
    }
    picture
}
