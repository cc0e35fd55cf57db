//! The shapes of a wave.

use std::f32::consts::TAU;

/// The shape of a tone's wave, which gives it its character.
///
/// ```
/// # use universe::sound::*;
/// assert_ne!(note("C4", 1, Sine), note("C4", 1, Square));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wave {
    /// Pure, like a whistle.
    Sine,
    /// Soft, like a flute.
    Triangle,
    /// Hollow, like an old video game.
    Square,
    /// Bright and buzzing.
    Sawtooth,
}

impl Wave {
    /// The height from -1 to 1, at a `phase` from 0 to 1 that grows by `step` with each sample.
    #[inline]
    pub(super) fn height(self, phase: f32, step: f32) -> f32 {
        let shifted = |by: f32| if phase + by < 1.0 { phase + by } else { phase + by - 1.0 };
        match self {
            Wave::Sine => (TAU * phase).sin(),
            Wave::Triangle => 1.0 - 4.0 * (shifted(0.25) - 0.5).abs(),
            Wave::Square => {
                let level = if phase < 0.5 { 1.0 } else { -1.0 };
                level + rounding(phase, step) - rounding(shifted(0.5), step)
            }
            Wave::Sawtooth => 2.0 * shifted(0.5) - 1.0 - rounding(shifted(0.5), step),
        }
    }
}

/// What to add beside a jump from -1 to 1 at phase 0, to spread it over two samples (PolyBLEP).
/// A sharp jump would add false pitches to high notes.
#[inline]
fn rounding(phase: f32, step: f32) -> f32 {
    if phase < step {
        -(1.0 - phase / step).powi(2)
    } else if phase > 1.0 - step {
        (1.0 - (1.0 - phase) / step).powi(2)
    } else {
        0.0
    }
}
