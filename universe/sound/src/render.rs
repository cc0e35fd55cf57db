//! Turns any stretch of a sound into samples. Each depends on its time alone, so a sound can
//! start at once, however long it is.

use universe_base::Generator;

use super::tree::{Change, Clip, Form, MOST_GAIN, Sound};
use super::{Frame, Wave};

/// The height of a tone or a noise. Four of them fit together.
const HEIGHT: f32 = 0.24;
/// Seconds over which a tone or a noise rises and falls, so that it does not click.
const EDGE: f64 = 0.004;
/// How many random values a second of noise has.
const NOISE_RATE: f64 = 24_000.0;

/// Where in a sound a run of frames lies.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// The sound's own time at the first frame.
    start: f64,
    /// How far the sound's own time moves with each frame.
    step: f64,
    /// `EDGE`, in the sound's own time.
    edge: f64,
    gain: f32,
}

impl Stretch {
    pub fn new(first_frame: usize, rate: u32) -> Stretch {
        let step = 1.0 / f64::from(rate);
        Stretch { start: first_frame as f64 * step, step, edge: EDGE, gain: 1.0 }
    }

    fn time(self, frame: usize) -> f64 {
        self.start + frame as f64 * self.step
    }

    /// How many frames come before `time`.
    fn frames_before(self, time: f64) -> usize {
        ((time - self.start) / self.step).ceil() as usize
    }
}

/// Adds that `stretch` of `sound` to `frames`.
pub(super) fn add(sound: &Sound, stretch: Stretch, frames: &mut [Frame]) {
    let seconds = sound.seconds();
    let count = stretch.frames_before(seconds).min(frames.len());
    let frames = &mut frames[..count];
    if frames.is_empty() {
        return;
    }
    match *sound.form() {
        Form::Rest => {}
        Form::Tone { from, to, wave } => {
            let growth = (to / from).ln() / seconds;
            let sample = |time| [HEIGHT * tone_at(time, stretch.step, from, growth, wave); 2];
            add_samples(seconds, stretch, frames, sample);
        }
        Form::Noise => add_samples(seconds, stretch, frames, |time| [HEIGHT * noise_at(time); 2]),
        // A file gets no edges: it may be a click, or be made to loop.
        Form::Clip(ref clip) => {
            for (index, frame) in frames.iter_mut().enumerate() {
                add_frame(frame, clip.at(stretch.time(index).max(0.0)), stretch.gain);
            }
        }
        Form::Sequence(ref parts) => {
            let begun = parts.partition_point(|(start, _)| *start <= stretch.start);
            for (start, part) in &parts[begun.saturating_sub(1)..] {
                let first = stretch.frames_before(*start);
                if first >= count {
                    break;
                }
                let stretch = Stretch { start: stretch.time(first) - start, ..stretch };
                add(part, stretch, &mut frames[first..]);
            }
        }
        Form::Together(ref parts) => parts.iter().for_each(|part| add(part, stretch, frames)),
        Form::Changed(Change::Louder, factor, ref inner) => {
            let gain = (stretch.gain * factor as f32).min(MOST_GAIN);
            add(inner, Stretch { gain, ..stretch }, frames);
        }
        Form::Changed(Change::Faster, factor, ref inner) => {
            let [start, step, edge] =
                [stretch.start, stretch.step, stretch.edge].map(|t| t * factor);
            add(inner, Stretch { start, step, edge, ..stretch }, frames);
        }
        Form::Changed(Change::FadeIn, length, ref inner) => {
            add_faded(inner, stretch, frames, &|time| time / length);
        }
        Form::Changed(Change::FadeOut, length, ref inner) => {
            add_faded(inner, stretch, frames, &|time| (seconds - time) / length);
        }
    }
}

fn add_samples(seconds: f64, stretch: Stretch, frames: &mut [Frame], at: impl Fn(f64) -> Frame) {
    for (index, frame) in frames.iter_mut().enumerate() {
        let time = stretch.time(index).max(0.0);
        let to_edge = (time.min(seconds - time) / stretch.edge).min(1.0);
        add_frame(frame, at(time), stretch.gain * to_edge as f32);
    }
}

fn add_faded(sound: &Sound, stretch: Stretch, frames: &mut [Frame], level: &dyn Fn(f64) -> f64) {
    let mut plain = vec![[0.0; 2]; frames.len()];
    add(sound, stretch, &mut plain);
    for (index, (frame, plain)) in frames.iter_mut().zip(plain).enumerate() {
        add_frame(frame, plain, level(stretch.time(index)).min(1.0) as f32);
    }
}

pub(super) fn add_frame(sum: &mut Frame, [left, right]: Frame, gain: f32) {
    sum[0] += left * gain;
    sum[1] += right * gain;
}

/// A wave whose frequency is `from` at first, and e^`growth` times as high each second.
fn tone_at(time: f64, step: f64, from: f64, growth: f64, wave: Wave) -> f32 {
    let (hertz, cycles) = if growth == 0.0 {
        (from, from * time)
    } else {
        let gained = from * (growth * time).exp_m1();
        (from + gained, gained / growth)
    };
    let phase = cycles - (cycles as u64) as f64;
    // Samples cannot hold a wave that is shorter than two of them.
    if hertz * step < 0.5 { wave.height(phase as f32, (hertz * step) as f32) } else { 0.0 }
}

fn noise_at(time: f64) -> f32 {
    let value = |index: u64| Generator::new(index).fraction() as f32 * 2.0 - 1.0;
    let place = time * NOISE_RATE;
    let index = place as u64;
    let (before, after) = (value(index), value(index.wrapping_add(1)));
    before + (after - before) * (place - index as f64) as f32
}

impl Clip {
    /// Lays a Catmull-Rom curve through the four nearest samples.
    fn at(&self, time: f64) -> Frame {
        let place = time * f64::from(self.rate);
        let index = place as isize;
        let t = (place - index as f64) as f32;
        let last = (self.samples.len() / self.channels) as isize - 1;
        [0, self.channels - 1].map(|channel| {
            let sample = |index: isize| {
                f32::from(self.samples[index.clamp(0, last) as usize * self.channels + channel])
            };
            // Past an end the curve keeps its slope, so that a loop has no seam.
            let [a, b, c, d] = [index - 1, index, index + 1, index + 2].map(|index| {
                let end = index.clamp(0, last);
                (2.0 * sample(end) - sample(2 * end - index)) / 32768.0
            });
            let cubic = 3.0 * (b - c) + d - a;
            let square = 2.0 * a - 5.0 * b + 4.0 * c - d;
            b + 0.5 * t * (c - a + t * (square + t * cubic))
        })
    }
}
