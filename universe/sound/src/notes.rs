//! Notes by name.

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::Wave;
use super::combine::one_after_another;
use super::tones::duration;
use super::tree::{Form, Sound};

/// From C4 to B4. A table gives the same bits on every system, which `powf` does not.
const OCTAVE_4: [f64; 12] = [
    261.6256, 277.1826, 293.6648, 311.127, 329.6276, 349.2282, 369.9944, 391.9954, 415.3047, 440.0,
    466.1638, 493.8833,
];

/// The note with this `name`: a letter from A to G, perhaps `#` or `b`, and an octave from 0 to 8.
///
/// `"C4"` is middle C, and `"F#5"` and `"Bb2"` are black keys.
///
/// ```
/// # use universe::sound::*;
/// assert_eq!(note("A3", 0.5, Triangle), tone(220, 0.5, Triangle));
/// assert_eq!(note("C#4", 1, Sine), note("Db4", 1, Sine));
/// ```
#[track_caller]
pub fn note(name: impl AsRef<str>, seconds: impl Number, wave: Wave) -> Sound {
    let (args, name) = (Arguments("note"), name.as_ref());
    let Some(hertz) = frequency_of(name.trim()) else {
        args.refuse("name", r#"a note with its octave, such as "C4", "F#5" or "Bb2""#, &name)
    };
    Sound::new(Form::Tone { from: hertz, to: hertz, wave }, duration(args, seconds))
}

/// The `notes` one after another, with `seconds` for each step.
///
/// Spaces part the steps. `-` holds the step before it, `.` is a rest, and `|` is only for the eye.
///
/// ```
/// # use universe::sound::*;
/// assert_eq!(
///     melody("C4 - | . G4", 0.25, Sine),
///     sequence([note("C4", 0.5, Sine), rest(0.25), note("G4", 0.25, Sine)])
/// );
/// ```
#[track_caller]
pub fn melody(notes: impl AsRef<str>, seconds: impl Number, wave: Wave) -> Sound {
    melody_of(notes.as_ref(), duration(Arguments("melody"), seconds), wave)
}

#[track_caller]
fn melody_of(notes: &str, seconds: f64, wave: Wave) -> Sound {
    let args = Arguments("melody");
    let mut steps = notes.split_whitespace().filter(|&step| step != "|").peekable();
    let mut parts = Vec::new();
    while let Some(step) = steps.next() {
        let form = match frequency_of(step) {
            Some(hertz) => Form::Tone { from: hertz, to: hertz, wave },
            None if step == "." || step == "-" => Form::Rest,
            None => {
                let rule = r#"notes with their octaves and spaces between, such as "C4 - F#5 .""#;
                args.refuse("notes", rule, &format_args!("a text with {step:?}"))
            }
        };
        let mut count = 1.0;
        while steps.next_if_eq(&"-").is_some() {
            count += 1.0;
        }
        parts.push(Sound::new(form, count * seconds));
    }
    one_after_another(&mut parts.into_iter()).within_limits(args, "notes")
}

fn frequency_of(name: &str) -> Option<f64> {
    let mut chars = name.chars();
    let letter = chars.next()?.to_ascii_uppercase();
    let octave = chars.next_back()?.to_digit(9)? as i32;
    let accidental = match chars.as_str() {
        "" => 0,
        "#" | "♯" => 1,
        "b" | "♭" => -1,
        _ => return None,
    };
    let white_key = [0, 2, 4, 5, 7, 9, 11]["CDEFGAB".find(letter)?];
    // One octave is added, and taken away again below, so that "Cb0" is not negative.
    let semitones = 12 * (octave + 1) + white_key + accidental;
    Some(OCTAVE_4[semitones as usize % 12] * f64::from(1 << (semitones / 12)) / 32.0)
}
