//! Fonts.

use std::fmt;
use std::path::Path;

use universe_base::argument::Arguments;
use universe_base::files;

use super::typeface::{self, Italics, Typeface, Weights};

/// The look of the letters in [`text_font`](crate::api::text_font).
///
/// The three built-in fonts are the same on every machine. They have Latin, Greek and Cyrillic
/// letters, arrows, card suits, chess pieces and dice. The cargo feature `emoji` adds emoji to
/// every font. Other letters, such as Chinese, come from the system's or the browser's fonts. For
/// Arabic, Hebrew, Hindi, Thai and the like, a window needs the cargo feature `shaping`.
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

/// `Font::MONO` for the library's own captions. It has no bold, and in a page only the commonest
/// letters, which keeps the page small.
pub const CAPTION_FONT: Font = Font::plain(Family::Mono(&typeface::MONO_WITHOUT_BOLD));

impl Font {
    /// Plain letters, as [`text`](crate::api::text) draws them.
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

    pub(crate) fn is_loaded(self) -> bool {
        matches!(self.family, Family::Loaded(_))
    }

    pub(crate) fn is_bold(self) -> bool {
        self.bold
    }

    pub(crate) fn is_italic(self) -> bool {
        self.italic.is_some()
    }

    /// The fonts of a browser that are most like it, as CSS names them.
    #[cfg(target_family = "wasm")]
    pub(crate) fn css_families(self) -> &'static str {
        match self.family {
            Family::Sans | Family::Loaded(_) => "Arial,sans-serif",
            Family::Serif(_) => "Times New Roman,serif",
            Family::Mono(_) => "Courier New,monospace",
        }
    }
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
