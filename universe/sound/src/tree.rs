//! The data of a sound: a tree that says how to make its samples, and holds none but a file's.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::quality::FixedState;
use universe_base::argument::Arguments;

use super::Wave;

/// The longest sound.
pub(super) const MOST_SECONDS: f64 = 600.0;
/// These three keep the speaker's thread from falling behind, or from running out of stack.
pub(super) const MOST_PARTS: usize = 100_000;
const MOST_AT_ONCE: usize = 1000;
const MOST_DEPTH: usize = 500;
/// Many large factors would otherwise multiply to infinity.
pub(super) const MOST_GAIN: f32 = 1e6;

/// A sound of up to ten minutes. It is cheap to build, to clone and to compare.
///
/// Two sounds are equal if they are made of the same parts, however those were grouped.
///
/// ```
/// use universe::sound::*;
///
/// let (beep, hiss) = (tone(440, 0.5, Sine), noise(1));
/// assert_eq!(beep, note("A4", 0.5, Sine));
/// assert_eq!(together([beep.clone(), hiss.clone()]), together([hiss, silence(), beep]));
/// ```
#[derive(Clone)]
#[must_use = "a sound is not heard until a handler returns it"]
pub struct Sound(Arc<Node>);

struct Node {
    form: Form,
    seconds: f64,
    size: Size,
    /// Stands for the whole tree, so that `==` takes one step.
    fingerprint: u64,
}

pub(super) enum Form {
    Rest,
    /// Its pitch goes evenly from one frequency to another, which may be the same.
    Tone {
        from: f64,
        to: f64,
        wave: Wave,
    },
    Noise,
    Clip(Clip),
    /// Each part, with the time at which it starts.
    Sequence(Vec<(f64, Sound)>),
    Together(Vec<Sound>),
    /// The number is a factor or a time in seconds.
    Changed(Change, f64, Sound),
}

#[derive(Clone, Copy, Hash)]
pub(super) enum Change {
    Louder,
    Faster,
    FadeIn,
    FadeOut,
}

/// The samples of a file. With two channels, left and right take turns.
#[derive(Hash)]
pub(super) struct Clip {
    pub samples: Vec<i16>,
    pub channels: usize,
    pub rate: u32,
}

/// How much work a sound is to play.
#[derive(Clone, Copy, Default)]
struct Size {
    parts: usize,
    at_once: usize,
    depth: usize,
}

impl Sound {
    pub(super) fn new(form: Form, seconds: f64) -> Sound {
        let form = if seconds == 0.0 { Form::Rest } else { form };
        let seconds = seconds.abs(); // -0.0 has other bits than 0.0.
        let (size, fingerprint) = (form.size(), hash((form.fingerprint(), seconds.to_bits())));
        Sound(Arc::new(Node { form, seconds, size, fingerprint }))
    }

    /// This sound, unless `argument` has taken it past a limit.
    #[track_caller]
    pub(super) fn within_limits(self, args: Arguments, argument: &str) -> Sound {
        let Size { parts, at_once, depth } = self.0.size;
        let limits = [
            (self.seconds(), MOST_SECONDS, "seconds long"),
            (parts as f64, MOST_PARTS as f64, "parts long"),
            (at_once as f64, MOST_AT_ONCE as f64, "sounds at once"),
            (depth as f64, MOST_DEPTH as f64, "calls deep"),
        ];
        for (value, most, unit) in limits {
            // A sum of many durations is not exact.
            if value > most + 1e-6 {
                let rule = format!("at most {most} {unit}");
                args.refuse(argument, &rule, &format_args!("{value} {unit}"));
            }
        }
        self
    }

    pub(super) fn form(&self) -> &Form {
        &self.0.form
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.0.seconds
    }

    /// Whether this is `silence()`.
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.seconds() == 0.0
    }

    /// The most tones, noises and files that it plays at one time.
    pub(super) fn at_once(&self) -> usize {
        self.0.size.at_once
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }
}

impl Form {
    fn size(&self) -> Size {
        let around = |parts: &mut dyn Iterator<Item = &Sound>, join: fn(usize, usize) -> usize| {
            let mut whole = Size::default();
            for part in parts {
                whole.parts = whole.parts.saturating_add(part.0.size.parts);
                whole.at_once = join(whole.at_once, part.0.size.at_once);
                whole.depth = whole.depth.max(part.0.size.depth + 1);
            }
            whole
        };
        match self {
            Form::Sequence(parts) => around(&mut parts.iter().map(|(_, part)| part), usize::max),
            Form::Together(parts) => around(&mut parts.iter(), usize::saturating_add),
            Form::Changed(_, _, sound) => Size { depth: sound.0.size.depth + 1, ..sound.0.size },
            _ => Size { parts: 1, at_once: 1, depth: 0 },
        }
    }

    fn fingerprint(&self) -> u64 {
        match self {
            Form::Rest => hash("rest"),
            Form::Tone { from, to, wave } => hash(("tone", from.to_bits(), to.to_bits(), wave)),
            Form::Noise => hash("noise"),
            Form::Clip(clip) => hash(clip),
            Form::Sequence(parts) => {
                parts.iter().fold(hash("sequence"), |all, (_, part)| hash((all, part)))
            }
            // A sum, because their order makes no difference.
            Form::Together(parts) => parts.iter().map(hash).fold(0, u64::wrapping_add),
            Form::Changed(change, amount, sound) => hash((change, amount.to_bits(), sound)),
        }
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::with_seed(0).hash_one(value)
}

impl PartialEq for Sound {
    fn eq(&self, other: &Sound) -> bool {
        self.fingerprint() == other.fingerprint()
    }
}

impl Eq for Sound {}

impl Hash for Sound {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.fingerprint().hash(state);
    }
}

/// How long `sound` lasts, in seconds.
///
/// ```
/// # use universe::sound::*;
/// assert_eq!(sound_duration(&sequence([noise(1), rest(0.5)])), 1.5);
/// ```
pub fn sound_duration(sound: &Sound) -> f64 {
    sound.seconds()
}
