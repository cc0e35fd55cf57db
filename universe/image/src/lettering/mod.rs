//! Finds the glyphs of a line of text, and their places.
//!
//! As in Racket, each letter takes whole pixels and there is no kerning. Only scripts whose letters
//! join, stack or run from the right go through `shaping`. Letters that the built-in fonts lack
//! come from `host`: the system's fonts, or in a page the browser.

mod fallback;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "system.rs")]
mod host;
mod letters;
#[cfg(feature = "shaping")]
mod shaping;

pub(crate) use host::composed;
#[cfg(target_family = "wasm")]
pub use host::hand_down_browser;
use ttf_parser::GlyphId;
use universe_base::posn::{Posn, make_posn};

use crate::style::{Font, FoundGlyph, Typeface};

/// A line with letters from the host has at least this many ems above its baseline.
const HOSTS_ASCENT: f64 = 0.928;

/// One letter's shape.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub typeface: &'static Typeface,
    pub id: GlyphId,
    /// How far on the next glyph starts, in ems.
    pub advance: f64,
    /// Whether it is a picture in its own colours, and not an outline.
    pub is_picture: bool,
    /// Whether to imitate a style that the typeface lacks.
    pub thickened: bool,
    pub slanted: bool,
}

/// A line's letters in their places. All is in pixels, from the start of the baseline.
#[derive(Clone, Default)]
pub(crate) struct Lettering {
    pub glyphs: Vec<(Glyph, Posn)>,
    /// The outlines of what the browser drew.
    pub polygons: Vec<Vec<Posn>>,
    pub width: f64,
    /// The room that unusual letters need above the baseline, and below.
    pub ascent: f64,
    pub descent: f64,
}

impl Glyph {
    #[inline]
    fn new(font: Font, typeface: &'static Typeface, found: FoundGlyph) -> Glyph {
        let FoundGlyph { id, advance, is_picture } = found;
        let (imitates, is_of_system) = (font.is_loaded(), typeface.is_of_system());
        let lacks_bold = if is_of_system { !typeface.face.is_bold() } else { imitates };
        let thickened = font.is_bold() && lacks_bold;
        let slanted = font.is_italic() && (imitates || is_of_system);
        Glyph { typeface, id, advance, is_picture, thickened, slanted }
    }

    fn width(self, size: f64) -> f64 {
        f64::from((self.advance * size + 0.5) as u32)
    }

    /// The middle, the top and the bottom of its outline, with y downwards.
    fn ink(self, size: f64) -> Option<[f64; 3]> {
        let bounds = self.typeface.face.glyph_bounding_box(self.id)?;
        let sides = [bounds.x_min, bounds.x_max, bounds.y_max, bounds.y_min];
        let [left, right, top, bottom] = sides.map(|side| self.typeface.in_ems(side) * size);
        Some([(left + right) / 2.0, -top, -bottom])
    }
}

/// Shows `visit` each glyph of `line` and how far along it starts, and gives the line's width. It
/// gives up at a letter that is not ASCII, or not in the font itself.
#[inline]
pub(crate) fn lay_out_plain(
    line: &str,
    font: Font,
    size: f64,
    mut visit: impl FnMut(Glyph, f64),
) -> Option<f64> {
    let (own, mut x) = (font.typeface(), 0.0);
    for letter in line.bytes() {
        let glyph = Glyph::new(font, own, *own.printable(letter)?);
        visit(glyph, x);
        x += glyph.width(size);
    }
    Some(x)
}

impl Lettering {
    pub fn of(line: &str, font: Font, size: f64) -> Lettering {
        let mut lettering = Lettering::default();
        if !host::draw_line(line, font, size, &mut lettering) {
            #[cfg(feature = "shaping")]
            if line.chars().any(letters::needs_shaping) {
                return shaping::shaped(line, font, size);
            }
            lettering.add_letters(line, font, size);
        }
        lettering
    }

    /// Adds them one after another, from the left.
    fn add_letters(&mut self, mut rest: &str, font: Font, size: f64) {
        while let Some(letter) = rest.chars().next() {
            rest = &rest[letter.len_utf8()..];
            let (letter, repeats) = match letter {
                '\t' => (' ', 8.0),
                _ if letters::is_hint(letter) => continue,
                _ => (letter, 1.0),
            };
            let glyph = match fallback::find(font, letter, &mut rest) {
                Some(glyph) => glyph,
                None if host::draw_letter(letter, font, size, self) => continue,
                None => fallback::missing(font, letter),
            };
            if letters::may_need_room(letter)
                && !font.is_loaded()
                && let Some([_, top, _]) = glyph.ink(size)
            {
                self.make_room(top);
            }
            if !(letters::is_accent(letter) && self.add_accent(glyph, size).is_some()) {
                self.add(glyph, make_posn(self.width, 0), size);
                self.width += glyph.width(size) * repeats;
            }
        }
    }

    /// Puts an accent that has no joint character with its letter over the last glyph, or under it.
    fn add_accent(&mut self, accent: Glyph, size: f64) -> Option<()> {
        let &(last, at) = self.glyphs.last()?;
        let ([middle, _, bottom], [last_middle, last_top, _]) =
            (accent.ink(size)?, last.ink(size)?);
        let is_above = bottom < -0.4 * size;
        let rise = if is_above { (at.y + last_top - 0.05 * size - bottom).min(0.0) } else { 0.0 };
        self.add(accent, make_posn(at.x + last_middle - middle, rise), size);
        Some(())
    }

    fn add(&mut self, glyph: Glyph, at: Posn, size: f64) {
        if (glyph.typeface.is_of_system() || at.y != 0.0)
            && let Some([_, top, bottom]) = glyph.ink(size)
        {
            self.ascent = self.ascent.max(HOSTS_ASCENT * size);
            self.make_room(at.y + top);
            self.make_room(at.y + bottom);
        }
        self.glyphs.push((glyph, at));
    }

    fn make_room(&mut self, y: f64) {
        (self.ascent, self.descent) = (self.ascent.max(-y), self.descent.max(y));
    }
}
