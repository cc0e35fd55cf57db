//! Sounds, as values. `tree` is the data, `render` makes samples of it, and `mixer` plays many at once.

mod combine;
mod decode;
mod describe;
mod files;
mod limiter;
mod mixer;
mod notes;
mod render;
mod tones;
mod tree;
mod wave;

pub use combine::{fade_in, fade_out, faster, louder, sequence, together};
pub use files::{save_sound, sound_bytes, sound_file};
pub use mixer::{Mixer, SoundCommand};
pub use notes::{melody, note};
pub use tones::{noise, rest, silence, slide, tone};
pub use tree::{Sound, sound_duration};
pub use wave::Wave::{self, Sawtooth, Sine, Square, Triangle};

/// The left and the right sample of one moment, from -1 to 1.
pub type Frame = [f32; 2];

/// Frames in a second, wherever we may choose.
pub const RATE: u32 = 48_000;
