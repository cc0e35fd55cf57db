//! The simplest sounds.

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::Wave;
use super::tree::{Form, MOST_SECONDS, Sound};

#[track_caller]
pub(super) fn duration(args: Arguments, seconds: impl Number) -> f64 {
    let seconds = seconds.to_f64();
    let fits = (0.0..=MOST_SECONDS).contains(&seconds);
    args.check("seconds", "a number from 0 to 600", seconds, fits)
}

#[track_caller]
fn frequency(args: Arguments, argument: &str, hertz: impl Number) -> f64 {
    let hertz = hertz.to_f64();
    let fits = (1.0..=20_000.0).contains(&hertz);
    args.check(argument, "a frequency from 1 to 20000", hertz, fits)
}

/// A steady pitch of `hertz` waves a second. Twice as many sound an octave higher.
///
/// ```
/// # use universe::sound::*;
/// assert_eq!(tone(880, 0.1, Sine), note("A5", 0.1, Sine));
/// ```
#[track_caller]
pub fn tone(hertz: impl Number, seconds: impl Number, wave: Wave) -> Sound {
    let args = Arguments("tone");
    let hertz = frequency(args, "hertz", hertz);
    Sound::new(Form::Tone { from: hertz, to: hertz, wave }, duration(args, seconds))
}

/// A pitch that glides `from` one frequency `to` another: up for a jump, down for a laser.
///
/// ```
/// # use universe::sound::*;
/// let laser = slide(1800, 300, 0.2, Sawtooth);
/// assert_eq!(sound_duration(&laser), 0.2);
/// ```
#[track_caller]
pub fn slide(from: impl Number, to: impl Number, seconds: impl Number, wave: Wave) -> Sound {
    let args = Arguments("slide");
    let (from, to) = (frequency(args, "from", from), frequency(args, "to", to));
    Sound::new(Form::Tone { from, to, wave }, duration(args, seconds))
}

/// A hiss, which is the same each time. Slowed down with [`faster`](super::faster), it rumbles.
///
/// ```
/// # use universe::sound::*;
/// let explosion = fade_out(1, faster(0.1, noise(0.1)));
/// assert_eq!(sound_duration(&explosion), 1.0);
/// ```
#[track_caller]
pub fn noise(seconds: impl Number) -> Sound {
    Sound::new(Form::Noise, duration(Arguments("noise"), seconds))
}

/// A pause, for use in a [`sequence`](super::sequence).
///
/// ```
/// # use universe::sound::*;
/// let late = sequence([rest(2), noise(1)]);
/// assert_eq!(sound_duration(&late), 3.0);
/// ```
#[track_caller]
pub fn rest(seconds: impl Number) -> Sound {
    Sound::new(Form::Rest, duration(Arguments("rest"), seconds))
}

/// No sound at all. It takes no time.
///
/// ```
/// # use universe::sound::*;
/// assert_eq!(sequence([silence(), noise(1)]), noise(1));
/// ```
pub fn silence() -> Sound {
    Sound::new(Form::Rest, 0.0)
}
