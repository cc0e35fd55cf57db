//! Letters that the browser draws, with its own fonts and its own shaping.

use std::sync::OnceLock;

use universe_base::posn::make_posn;

use super::fallback::may_ask_host;
use super::letters::{is_accent, needs_shaping};
use super::{HOSTS_ASCENT, Lettering};
use crate::style::{Font, Typeface};

/// Answers a question of a kind that the page's `letters.js` knows.
type Ask = fn(kind: &str, question: &str) -> Option<Vec<u8>>;

static BROWSER: OnceLock<Ask> = OnceLock::new();

/// A page calls this before `main`.
pub fn hand_down_browser(ask: Ask) {
    BROWSER.get_or_init(|| ask);
}

fn ask(kind: &str, question: &str) -> Option<Vec<u8>> {
    BROWSER.get()?(kind, question)
}

/// With one character for `é`.
pub(crate) fn composed(text: &str) -> String {
    let answer = ask("composed", text).and_then(|bytes| String::from_utf8(bytes).ok());
    answer.unwrap_or_else(|| text.to_owned())
}

/// A browser keeps its fonts to itself.
pub(super) fn typeface_with(_: char, _: bool) -> Option<&'static Typeface> {
    None
}

/// Draws all of `line` if it can't be put together letter by letter, and says whether it did.
pub(super) fn draw_line(line: &str, font: Font, size: f64, lettering: &mut Lettering) -> bool {
    let is_for_browser = |&letter: &char| match font.typeface().look_up(letter) {
        Some(_) => needs_shaping(letter) && cfg!(not(feature = "shaping")),
        None => needs_shaping(letter) || is_accent(letter),
    };
    let has_font = |letter| draw_letter(letter, font, size, &mut Lettering::default());
    line.chars().find(is_for_browser).is_some_and(has_font) && draw(line, font, size, lettering)
}

/// Says whether the browser has a font for it.
pub(super) fn draw_letter(letter: char, font: Font, size: f64, lettering: &mut Lettering) -> bool {
    may_ask_host(letter) && draw(letter.encode_utf8(&mut [0; 4]), font, size, lettering)
}

fn draw(text: &str, font: Font, size: f64, lettering: &mut Lettering) -> bool {
    let slant = if font.is_italic() { "italic " } else { "" };
    let weight = if font.is_bold() { "bold " } else { "" };
    let question = format!("{slant}{weight}\n{}\n{text}", font.css_families());
    let Some(bytes) = ask("outlines", &question) else { return false };
    // In ems: the width, and then the x and y of each corner, with NaN after each polygon.
    let mut numbers =
        bytes.as_chunks().0.iter().map(|it| f64::from(f32::from_le_bytes(*it)) * size);
    let (width, mut corners) = (numbers.next().unwrap_or(0.0), Vec::new());
    // A Latin or Cyrillic letter leaves its line as high as it is in a window.
    let is_foreign = text.chars().any(|it| matches!(it as u32, 0x530..0x1e00 | 0x2100..));
    while let Some(x) = numbers.next() {
        if x.is_nan() {
            lettering.polygons.push(std::mem::take(&mut corners));
        } else if let Some(y) = numbers.next() {
            corners.push(make_posn(lettering.width + x, y));
            lettering.make_room(y);
            if is_foreign {
                lettering.make_room(-HOSTS_ASCENT * size);
            }
        }
    }
    lettering.width += width.round();
    true
}
