//! A sound's `Debug`: the calls that would make it, cut short if they are long.

use std::fmt::{self, Write};

use universe_base::plain_text::shorten;

use super::tree::{Change, Form, Sound};

const MOST_CHARACTERS: usize = 160;

/// `{:+?}` tells all unequal sounds apart.
impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.sign_plus() {
            return write!(f, "\"the sound #{:016x}\"", self.fingerprint());
        }
        let mut text = String::new();
        describe(self, &mut text)?;
        if text.len() <= MOST_CHARACTERS {
            return f.write_str(&text);
        }
        write!(f, "{} ({} s)", shorten(&text, MOST_CHARACTERS), rounded(self.seconds()))
    }
}

fn describe(sound: &Sound, text: &mut String) -> fmt::Result {
    if text.len() > MOST_CHARACTERS {
        return Ok(());
    }
    let seconds = rounded(sound.seconds());
    match sound.form() {
        Form::Rest if sound.is_empty() => write!(text, "silence()"),
        Form::Rest => write!(text, "rest({seconds})"),
        Form::Tone { from, to, wave } if from == to => {
            write!(text, "tone({}, {seconds}, {wave:?})", rounded(*from))
        }
        Form::Tone { from, to, wave } => {
            write!(text, "slide({}, {}, {seconds}, {wave:?})", rounded(*from), rounded(*to))
        }
        Form::Noise => write!(text, "noise({seconds})"),
        Form::Clip(clip) => {
            let channels = if clip.channels == 1 { "mono" } else { "stereo" };
            write!(text, "sound_file({seconds} s, {channels}, {} Hz)", clip.rate)
        }
        Form::Sequence(parts) => list("sequence", parts.iter().map(|(_, part)| part), text),
        Form::Together(parts) => list("together", parts.iter(), text),
        Form::Changed(change, amount, sound) => {
            let function = match change {
                Change::Louder => "louder",
                Change::Faster => "faster",
                Change::FadeIn => "fade_in",
                Change::FadeOut => "fade_out",
            };
            write!(text, "{function}({}, ", rounded(*amount))?;
            describe(sound, text)?;
            write!(text, ")")
        }
    }
}

fn list<'a>(
    function: &str,
    parts: impl Iterator<Item = &'a Sound>,
    text: &mut String,
) -> fmt::Result {
    write!(text, "{function}([")?;
    for (index, part) in parts.take(MOST_CHARACTERS).enumerate() {
        text.push_str(if index == 0 { "" } else { ", " });
        describe(part, text)?;
    }
    write!(text, "])")
}

fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
