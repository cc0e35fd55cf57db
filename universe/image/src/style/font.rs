//! Fonts, and the glyphs that they give to a line of text.

use std::fmt;
use std::path::Path;
use std::sync::Once;

use ttf_parser::GlyphId;
use universe_base::argument::Arguments;
use universe_base::files;

use super::ligatures::AS_EMOJI;
use super::typeface::{self, FoundGlyph, Italics, Typeface, Weights};

const SKIN_TONES: [char; 5] = ['\u{1f3fb}', '\u{1f3fc}', '\u{1f3fd}', '\u{1f3fe}', '\u{1f3ff}'];

/// The look of the letters in [`text_font`](crate::text_font).
///
/// The three built-in fonts are the same on every machine. They have Latin, Greek and Cyrillic
/// letters, arrows, card suits, chess pieces and dice. The cargo feature `emoji` adds emoji to
/// every font.
#[derive(Clone, Copy)]
pub struct Font {
    family: Family,
    bold: bool,
    /// Only `italic` names these fonts, so a program that never calls it is built without them.
    italic: Option<&'static Italics>,
    pub(crate) underlined: bool,
}

#[derive(Clone, Copy)]
enum Family {
    Sans,
    Serif(&'static Weights),
    Mono(&'static Weights),
    Loaded(&'static Typeface),
}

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

/// `Font::MONO` for the library's own captions. It has no bold, which a page then need not hold.
pub const CAPTION_FONT: Font = Font::plain(Family::Mono(&typeface::MONO_WITHOUT_BOLD));

impl Font {
    /// Plain letters, as [`text`](crate::text) draws them.
    #[doc(alias = "swiss")]
    pub const SANS: Font = Font::plain(Family::Sans);
    /// Letters with small feet, as in a book.
    #[doc(alias = "roman")]
    pub const SERIF: Font = Font::plain(Family::Serif(&typeface::SERIF));
    /// Letters that are all equally wide, as in a program.
    #[doc(alias = "modern")]
    pub const MONO: Font = Font::plain(Family::Mono(&typeface::MONO));

    const fn plain(family: Family) -> Font {
        Font { family, bold: false, italic: None, underlined: false }
    }

    /// The font in a TrueType or OpenType file. Panics if the file is missing or broken.
    ///
    /// ```
    /// let image = text_font("Mine", 30, BLACK, Font::from_file("fonts/serif-italic.ttf"));
    /// assert!(image_width(&image) > 40.0);
    #[doc = shown!(font_from_file)]
    #[track_caller]
    pub fn from_file(path: impl AsRef<Path>) -> Font {
        let (args, path) = (Arguments("Font::from_file"), path.as_ref());
        let rule = "a TrueType or OpenType file";
        let bytes = args.succeed("path", "a file that can be read", &path, files::read(path));
        Font::plain(Family::Loaded(args.succeed("path", rule, &path, Typeface::load(&bytes))))
    }

    /// The font in the bytes of such a file, which `include_bytes!` builds into a program.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let bytes = std::fs::read("fonts/mono-bold.ttf").unwrap();
    /// assert_eq!(Font::from_bytes(&bytes), Font::from_file("fonts/mono-bold.ttf"));
    /// ```
    #[track_caller]
    pub fn from_bytes(bytes: &[u8]) -> Font {
        let (args, rule) = (Arguments("Font::from_bytes"), "a TrueType or OpenType font");
        let value = format_args!("{} bytes", bytes.len());
        Font::plain(Family::Loaded(args.succeed("bytes", rule, &value, Typeface::load(bytes))))
    }

    /// This font with heavier letters.
    ///
    /// ```
    /// let image = text_font("Bold", 30, BLACK, Font::SANS.bold());
    /// assert!(image_width(&image) > image_width(&text("Bold", 30, BLACK)));
    #[doc = shown!(font_bold)]
    #[must_use]
    pub const fn bold(self) -> Font {
        Font { bold: true, ..self }
    }

    /// This font with leaning letters.
    ///
    /// ```
    /// let image = text_font("Italic", 30, BLACK, Font::SERIF.italic());
    /// assert_ne!(image, text_font("Italic", 30, BLACK, Font::SERIF));
    #[doc = shown!(font_italic)]
    #[doc(alias = "slant")]
    #[must_use]
    pub const fn italic(self) -> Font {
        Font { italic: Some(&typeface::ITALICS), ..self }
    }

    /// This font with a line under its letters.
    ///
    /// ```
    /// let image = text_font("Link", 30, BLUE, Font::SANS.underlined());
    /// assert_ne!(image, text("Link", 30, BLUE));
    #[doc = shown!(font_underlined)]
    #[must_use]
    pub const fn underlined(self) -> Font {
        Font { underlined: true, ..self }
    }

    pub(crate) fn typeface(self) -> &'static Typeface {
        let weights = match (self.family, self.italic) {
            (Family::Loaded(typeface), _) => return typeface,
            (Family::Sans, None) => &typeface::SANS,
            (Family::Serif(upright) | Family::Mono(upright), None) => upright,
            (Family::Sans, Some(italics)) => &italics.sans,
            (Family::Serif(_), Some(italics)) => &italics.serif,
            (Family::Mono(_), Some(italics)) => &italics.mono,
        };
        Typeface::built_in(&weights[usize::from(self.bold)])
    }

    pub(crate) fn bits(self) -> u64 {
        let styles = [self.bold, self.italic.is_some(), self.underlined];
        styles.iter().fold(self.typeface().id as u64, |bits, &on| bits << 1 | u64::from(on))
    }

    /// How many pixels a line takes above its baseline, and how many below.
    pub(crate) fn ascent_and_descent(self, size: f64) -> (f64, f64) {
        // The built-in fonts take the room that Racket's take on Linux, so layouts carry over.
        let (ascent, descent) = match self.family {
            Family::Sans => (0.729, 0.271),
            Family::Serif(_) | Family::Mono(_) => (0.928, 0.236),
            Family::Loaded(own) => {
                (own.in_ems(own.face.ascender()), -own.in_ems(own.face.descender()))
            }
        };
        ((ascent * size).ceil().max(0.0), (descent * size).ceil().max(0.0))
    }

    /// How far a glyph can stick out of its line's box, as a share of the size.
    pub(crate) fn overhang(self) -> f64 {
        let Family::Loaded(own) = self.family else { return 0.75 };
        let all = own.face.global_bounding_box();
        let sides = [all.x_min, all.x_max, all.y_min, all.y_max];
        sides.into_iter().map(|side| own.in_ems(side).abs()).fold(1.0, f64::max) * 1.25
    }

    /// Shows `visit` each glyph of `line` and how far along it starts. Returns the line's width.
    ///
    /// As in Racket, each letter takes whole pixels and there is no kerning.
    pub(crate) fn lay_out(self, line: &str, size: f64, mut visit: impl FnMut(Glyph, f64)) -> f64 {
        let own = self.typeface();
        let imitate = matches!(self.family, Family::Loaded(_));
        let (thickened, slanted) = (imitate && self.bold, imitate && self.italic.is_some());
        let (mut rest, mut x) = (line, 0.0);
        // Most text needs no search through the typefaces.
        if line.is_ascii() {
            while let Some(&FoundGlyph { id, advance, is_picture }) = own.printable(rest.as_bytes())
            {
                visit(Glyph { typeface: own, id, advance, is_picture, thickened, slanted }, x);
                x += f64::from((advance * size + 0.5) as u32);
                rest = &rest[1..];
            }
        }
        while let Some(letter) = rest.chars().next() {
            rest = &rest[letter.len_utf8()..];
            let (letter, repeats) = match letter {
                '\t' => (' ', 8.0),
                // These only choose between a symbol's plain and emoji forms, or join emoji.
                '\u{fe0e}' | AS_EMOJI | '\u{200d}' => continue,
                _ => (letter, 1.0),
            };
            let (typeface, FoundGlyph { id, advance, is_picture }) = find(own, letter, &mut rest);
            visit(Glyph { typeface, id, advance, is_picture, thickened, slanted }, x);
            x += f64::from((advance * size + 0.5) as u32) * repeats;
        }
        x
    }
}

/// The first typeface that has `letter`, and its glyph there. See [`Typeface::find`].
#[inline]
fn find(own: &'static Typeface, letter: char, rest: &mut &str) -> (&'static Typeface, FoundGlyph) {
    let wants_emoji = rest.starts_with(AS_EMOJI) || rest.starts_with(SKIN_TONES);
    let mut find_in = |typeface: &'static Typeface| Some((typeface, typeface.find(letter, rest)?));
    let emoji_first = if wants_emoji && !own.has_pictures { Typeface::emoji() } else { None };
    let found = emoji_first
        .and_then(&mut find_in)
        .or_else(|| find_in(own))
        .or_else(|| find_in(Typeface::symbols()))
        .or_else(|| find_in(Typeface::built_in(&typeface::SANS[0])))
        .or_else(|| find_in(Typeface::emoji()?));
    found.unwrap_or_else(|| missing(own, letter))
}

/// The box that is drawn for a letter that no typeface has.
#[cold]
fn missing(own: &'static Typeface, letter: char) -> (&'static Typeface, FoundGlyph) {
    static WARNING: Once = Once::new();
    let is_emoji = matches!(letter as u32, 0x231a..=0x23fa | 0x2600..=0x27bf | 0x2b00..=0x2b55 | 0x1f000..=0x1faff);
    if is_emoji && Typeface::emoji().is_none() {
        WARNING.call_once(|| {
            eprintln!("text: {letter} is drawn as a box; for emoji, run `cargo add universe --features emoji`");
        });
    }
    let typeface =
        if own.missing().is_some() { own } else { Typeface::built_in(&typeface::SANS[0]) };
    (typeface, typeface.missing().expect("the built-in fonts have a box"))
}

impl PartialEq for Font {
    fn eq(&self, other: &Font) -> bool {
        self.bits() == other.bits()
    }
}

/// The expression that makes the font.
impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.family {
            Family::Sans => "Font::SANS",
            Family::Serif(_) => "Font::SERIF",
            Family::Mono(_) => "Font::MONO",
            Family::Loaded(_) => "Font::from_file(..)",
        })?;
        let styles = [
            (self.bold, "bold"),
            (self.italic.is_some(), "italic"),
            (self.underlined, "underlined"),
        ];
        styles.iter().filter(|(on, _)| *on).try_for_each(|(_, style)| write!(f, ".{style}()"))
    }
}
