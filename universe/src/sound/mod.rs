//! Sounds, which are values as images are.
//!
//! Make one with [`tone`], [`note`], [`melody`], [`slide`] or [`noise`], or load one with
//! [`sound_file`]. Combine them with [`sequence`] and [`together`], and change them with
//! [`louder`], [`faster`], [`fade_in`] and [`fade_out`]. A program sounds through [`play`],
//! [`to_sound`](crate::BigBang::to_sound) and [`to_music`](crate::BigBang::to_music).
//!
//! ```
//! use universe::sound::*;
//!
//! let coin = sequence([note("B5", 0.25, Square), fade_out(0.5, note("E6", 0.5, Square))]);
//! assert_eq!(sound_duration(&coin), 0.75);
//! ```

mod waveform;

pub use universe_sound::Wave::{self, Sawtooth, Sine, Square, Triangle};
pub use universe_sound::{
    Sound, fade_in, fade_out, faster, louder, melody, noise, note, rest, save_sound, sequence,
    silence, slide, sound_bytes, sound_duration, sound_file, together, tone,
};
pub use waveform::waveform;

pub use crate::world::play;
