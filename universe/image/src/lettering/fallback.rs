//! Looks for a letter in one typeface after another, and warns of those that can't be drawn right.

use std::sync::atomic::{AtomicBool, Ordering};

use universe_base::console::{self, Stream};

use super::letters::{is_emoji, is_skin_tone, needs_shaping};
use super::{Glyph, host};
use crate::style::{AS_EMOJI, Font, Typeface};

/// Each is told of once.
#[derive(Clone, Copy)]
enum Lack {
    Emoji,
    Shaping,
    Font,
}

/// The glyph of the first typeface that has `letter`. See [`Typeface::find`].
pub(super) fn find(font: Font, letter: char, rest: &mut &str) -> Option<Glyph> {
    if lacks_shaping(letter) {
        warn(Lack::Shaping, letter);
    }
    let own = font.typeface();
    let wants_emoji = rest.starts_with(AS_EMOJI) || rest.starts_with(is_skin_tone);
    let mut find_in = |typeface: &'static Typeface| {
        Some(Glyph::new(font, typeface, typeface.find(letter, rest)?))
    };
    let emoji_first = if wants_emoji && !own.has_pictures { Typeface::emoji() } else { None };
    emoji_first
        .and_then(&mut find_in)
        .or_else(|| find_in(own))
        .or_else(|| find_in(Typeface::symbols()))
        .or_else(|| find_in(font.is_loaded().then(|| Font::SANS.typeface())?))
        .or_else(|| find_in(Typeface::emoji()?))
        .or_else(|| find_in(host::typeface_with(letter, font.is_bold())?))
}

/// Whether the host's fonts would draw `letter` as it should be.
pub(super) fn may_ask_host(letter: char) -> bool {
    !(letter.is_control() || lacks_emoji(letter) || lacks_shaping(letter))
}

fn lacks_emoji(letter: char) -> bool {
    is_emoji(letter) && cfg!(not(feature = "emoji"))
}

fn lacks_shaping(letter: char) -> bool {
    needs_shaping(letter) && cfg!(not(any(feature = "shaping", target_family = "wasm")))
}

/// The box that is drawn for a letter that no typeface has.
#[cold]
pub(super) fn missing(font: Font, letter: char) -> Glyph {
    if lacks_emoji(letter) {
        warn(Lack::Emoji, letter);
    } else if may_ask_host(letter) {
        warn(Lack::Font, letter);
    }
    let own = font.typeface();
    let typeface = if own.missing().is_some() { own } else { Font::SANS.typeface() };
    Glyph::new(font, typeface, typeface.missing().expect("the built-in fonts have a box"))
}

fn warn(lack: Lack, letter: char) {
    static IS_TOLD: [AtomicBool; 3] = [const { AtomicBool::new(false) }; 3];
    let rest = match lack {
        Lack::Emoji => "is drawn as a box; for emoji, run `cargo add universe --features emoji`",
        Lack::Shaping => {
            "is not drawn right; for its script, run `cargo add universe --features shaping`"
        }
        Lack::Font => {
            "is drawn as a box, because no font on this computer has it; install one that does, \
             or load one with `Font::from_file`"
        }
    };
    if !IS_TOLD[lack as usize].swap(true, Ordering::Relaxed) {
        console::print(Stream::Errors, &format!("text: {letter} {rest}\n"));
    }
}
