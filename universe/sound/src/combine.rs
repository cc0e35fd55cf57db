//! Sounds that are made of others.

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::tree::{Change, Form, MOST_GAIN, MOST_PARTS, Sound};

/// The `sounds` one after another.
///
/// ```
/// # use universe::sound::*;
/// let siren = sequence([tone(600, 0.5, Square), tone(450, 0.5, Square)]);
/// assert_eq!(sound_duration(&sequence(vec![siren; 3])), 3.0);
/// ```
#[track_caller]
pub fn sequence(
    sounds: impl IntoIterator<Item = Sound>, // put them in brackets: sequence([one, other])
) -> Sound {
    one_after_another(&mut sounds.into_iter()).within_limits(Arguments("sequence"), "sounds")
}

pub(super) fn one_after_another(sounds: &mut dyn Iterator<Item = Sound>) -> Sound {
    let mut parts = Vec::new();
    for sound in sounds.filter(|sound| !sound.is_empty()) {
        match sound.form() {
            Form::Sequence(inner) => parts.extend_from_slice(inner),
            _ => parts.push((0.0, sound)),
        }
        // The list may have no end.
        if parts.len() > MOST_PARTS {
            break;
        }
    }
    let mut seconds = 0.0;
    for (start, part) in &mut parts {
        *start = seconds;
        seconds += part.seconds();
    }
    match parts.as_slice() {
        [(_, only)] => only.clone(),
        _ => Sound::new(Form::Sequence(parts), seconds),
    }
}

/// The `sounds` all at once. It lasts as long as the longest.
///
/// ```
/// # use universe::sound::*;
/// let chord = together(["C4", "E4", "G4"].map(|name| note(name, 2, Triangle)));
/// assert_eq!(sound_duration(&chord), 2.0);
/// ```
#[track_caller]
pub fn together(
    sounds: impl IntoIterator<Item = Sound>, // put them in brackets: together([one, other])
) -> Sound {
    all_at_once(&mut sounds.into_iter()).within_limits(Arguments("together"), "sounds")
}

fn all_at_once(sounds: &mut dyn Iterator<Item = Sound>) -> Sound {
    let mut parts = Vec::new();
    for sound in sounds.filter(|sound| !sound.is_empty()) {
        match sound.form() {
            Form::Together(inner) => parts.extend_from_slice(inner),
            _ => parts.push(sound),
        }
        if parts.len() > MOST_PARTS {
            break;
        }
    }
    let seconds = parts.iter().map(Sound::seconds).fold(0.0, f64::max);
    match parts.as_slice() {
        [only] => only.clone(),
        _ => Sound::new(Form::Together(parts), seconds),
    }
}

/// `sound` with its waves `factor` times as high. A factor below 1 makes it quieter.
///
/// What would be too loud for the speaker is turned down, and never crackles. Around the music of
/// `to_music` it sets the volume while the music goes on, and a factor of 0 pauses it.
///
/// ```
/// # use universe::sound::*;
/// assert_ne!(louder(0.5, noise(1)), noise(1));
/// assert_eq!(louder(1, noise(1)), noise(1));
/// ```
#[track_caller]
pub fn louder(factor: impl Number, sound: Sound) -> Sound {
    let (args, factor) = (Arguments("louder"), factor.to_f64());
    args.check("factor", "a number from 0 to 100", factor, (0.0..=100.0).contains(&factor));
    if factor == 1.0 { sound } else { changed(args, Change::Louder, factor, sound) }
}

impl Sound {
    /// The sound inside any `louder`s, and the volume that those give it.
    #[doc(hidden)]
    pub fn song_and_volume(&self) -> (&Sound, f32) {
        let (mut song, mut volume) = (self, 1.0);
        while let Form::Changed(Change::Louder, factor, inner) = song.form() {
            (song, volume) = (inner, (volume * *factor as f32).min(MOST_GAIN));
        }
        (song, volume)
    }
}

/// `sound` played `factor` times as fast, which also makes it higher: 2 is an octave up.
/// A factor below 1 makes it slower and lower.
///
/// ```
/// # use universe::sound::*;
/// assert_eq!(sound_duration(&faster(2, noise(1))), 0.5);
/// ```
#[track_caller]
pub fn faster(factor: impl Number, sound: Sound) -> Sound {
    let (args, factor) = (Arguments("faster"), factor.to_f64());
    args.check("factor", "a number from 0.01 to 100", factor, (0.01..=100.0).contains(&factor));
    if factor == 1.0 { sound } else { changed(args, Change::Faster, factor, sound) }
}

/// `sound`, rising from nothing over its first `seconds`, or over all of it if it is shorter.
///
/// ```
/// # use universe::sound::*;
/// assert_eq!(fade_in(5, noise(2)), fade_in(2, noise(2)));
/// ```
#[track_caller]
pub fn fade_in(seconds: impl Number, sound: Sound) -> Sound {
    faded(Arguments("fade_in"), Change::FadeIn, seconds.to_f64(), sound)
}

/// `sound`, dying away over its last `seconds`, or over all of it if it is shorter.
///
/// ```
/// # use universe::sound::*;
/// let bell = fade_out(2, note("E6", 2, Sine));
/// assert_eq!(sound_duration(&bell), 2.0);
/// ```
#[track_caller]
pub fn fade_out(seconds: impl Number, sound: Sound) -> Sound {
    faded(Arguments("fade_out"), Change::FadeOut, seconds.to_f64(), sound)
}

#[track_caller]
fn faded(args: Arguments, change: Change, seconds: f64, sound: Sound) -> Sound {
    let seconds = args.non_negative("seconds", seconds).min(sound.seconds());
    if seconds == 0.0 { sound } else { changed(args, change, seconds, sound) }
}

#[track_caller]
fn changed(args: Arguments, change: Change, amount: f64, sound: Sound) -> Sound {
    let seconds = match change {
        Change::Faster => sound.seconds() / amount,
        _ => sound.seconds(),
    };
    Sound::new(Form::Changed(change, amount, sound), seconds).within_limits(args, "sound")
}
