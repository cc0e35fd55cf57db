//! Font files: built in, loaded, or the system's.

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use ttf_parser::{Face, GlyphId, RasterGlyphImage, RasterImageFormat};

use super::ligatures::longest_ligature;

const BUILT_IN_COUNT: usize = 14;
/// Loaded fonts have the ids before it.
const FIRST_SYSTEM_ID: usize = 1 << 24;

/// A built-in font. The linker leaves out those that a program cannot reach, which keeps a page small.
pub(super) struct FontFile {
    id: usize,
    bytes: &'static [u8],
}

#[cfg(not(target_family = "wasm"))]
macro_rules! font {
    ($id:literal, $name:literal) => {
        FontFile { id: $id, bytes: include_bytes!(concat!("../../fonts/", $name, ".ttf")) }
    };
}

/// A page has fewer letters, because the browser draws the others.
#[cfg(target_family = "wasm")]
macro_rules! font {
    ($id:literal, $name:literal) => {
        FontFile { id: $id, bytes: include_bytes!(concat!("../../fonts/page/", $name, ".ttf")) }
    };
}

/// A regular font and its bold.
pub(super) type Weights = [FontFile; 2];

pub(super) static SANS: Weights = [font!(0, "sans-regular"), font!(1, "sans-bold")];
pub(super) static SERIF: Weights = [font!(4, "serif-regular"), font!(5, "serif-bold")];
pub(super) static MONO: Weights = [font!(8, "mono-regular"), font!(9, "mono-bold")];
#[cfg(not(target_family = "wasm"))]
const CAPTION: FontFile = font!(8, "mono-regular");
#[cfg(target_family = "wasm")]
const CAPTION: FontFile = font!(13, "mono-caption");
pub(super) static MONO_WITHOUT_BOLD: Weights = [CAPTION, CAPTION];
/// All fonts fall back on it.
static SYMBOLS: FontFile = font!(12, "symbols");

pub(super) struct Italics {
    pub sans: Weights,
    pub serif: Weights,
    pub mono: Weights,
}

pub(super) static ITALICS: Italics = Italics {
    sans: [font!(2, "sans-italic"), font!(3, "sans-bolditalic")],
    serif: [font!(6, "serif-italic"), font!(7, "serif-bolditalic")],
    mono: [font!(10, "mono-italic"), font!(11, "mono-bolditalic")],
};

static ANY_IS_LOADED: AtomicBool = AtomicBool::new(false);

pub(crate) struct Typeface {
    /// Tells it from all others in this process.
    pub id: usize,
    pub face: Face<'static>,
    /// Which of the faces in its file it is.
    #[cfg_attr(not(feature = "shaping"), expect(dead_code))]
    pub index: u32,
    /// Whether it may have glyphs that are pictures, such as emoji.
    pub has_pictures: bool,
    /// The look-ups that most text needs, done once.
    ascii: [Option<FoundGlyph>; 128],
}

#[derive(Clone, Copy)]
pub(crate) struct FoundGlyph {
    pub id: GlyphId,
    /// How far on the next glyph starts, in ems.
    pub advance: f64,
    pub is_picture: bool,
}

impl Typeface {
    fn new(id: usize, face: Face<'static>) -> Typeface {
        let tables = face.tables();
        let has_pictures = tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some();
        let mut typeface = Typeface { id, face, index: 0, has_pictures, ascii: [None; 128] };
        typeface.ascii = std::array::from_fn(|code| typeface.look_up((code as u8).into()));
        typeface
    }

    pub(super) fn built_in(file: &'static FontFile) -> &'static Typeface {
        static PARSED: [OnceLock<Typeface>; BUILT_IN_COUNT] =
            [const { OnceLock::new() }; BUILT_IN_COUNT];
        let parse = || Face::parse(file.bytes, 0).expect("the built-in fonts are sound");
        PARSED[file.id].get_or_init(|| Typeface::new(file.id, parse()))
    }

    /// The system's font with this `number`, which has this `index` in its file.
    #[cfg(not(target_family = "wasm"))]
    pub fn of_system(number: usize, face: Face<'static>, index: u32) -> Typeface {
        Typeface { index, ..Typeface::new(FIRST_SYSTEM_ID + number, face) }
    }

    pub fn is_of_system(&self) -> bool {
        cfg!(not(target_family = "wasm")) && self.id >= FIRST_SYSTEM_ID
    }

    /// The file of the built-in font with this `id`.
    #[cfg(feature = "svg")]
    pub fn built_in_bytes(id: usize) -> Option<&'static [u8]> {
        let Italics { sans, serif, mono } = &ITALICS;
        let mut files =
            [&SANS, &SERIF, &MONO, sans, serif, mono].into_iter().flatten().chain([&SYMBOLS]);
        files.find(|file| file.id == id).map(|file| file.bytes)
    }

    pub fn symbols() -> &'static Typeface {
        Typeface::built_in(&SYMBOLS)
    }

    #[cfg(feature = "emoji")]
    pub fn emoji() -> Option<&'static Typeface> {
        static PARSED: OnceLock<Typeface> = OnceLock::new();
        let parse = || Face::parse(include_bytes!("../../fonts/emoji.ttf"), 0);
        Some(
            PARSED
                .get_or_init(|| Typeface::new(BUILT_IN_COUNT, parse().expect("the font is sound"))),
        )
    }

    #[cfg(not(feature = "emoji"))]
    pub fn emoji() -> Option<&'static Typeface> {
        None
    }

    /// In a program that loads no font the optimiser sees that this is false, and leaves the code for
    /// such pictures out of its page.
    pub fn any_may_have_pictures() -> bool {
        cfg!(feature = "emoji") || ANY_IS_LOADED.load(Ordering::Relaxed)
    }

    /// Each different file is kept once and for good, which lets a `Font` be `Copy`.
    pub fn load(bytes: &[u8]) -> Result<&'static Typeface, Box<dyn Error>> {
        static LOADED: Mutex<Vec<&'static Typeface>> = Mutex::new(Vec::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = loaded.iter().find(|known| known.face.raw_face().data == bytes) {
            return Ok(known);
        }
        if bytes.starts_with(b"wOF") {
            return Err("it is a WOFF font for the web; get its .ttf or .otf file".into());
        }
        let face = Face::parse(bytes, 0)?;
        if !(1..face.number_of_glyphs()).any(|id| is_drawn(&face, GlyphId(id))) {
            return Err("none of its letters can be drawn: it is cut short, or has no outlines, \
                        PNG pictures or colour layers; get its static .ttf file"
                .into());
        }
        let face = Face::parse(bytes.to_vec().leak(), 0)?;
        let typeface = Box::leak(Box::new(Typeface::new(BUILT_IN_COUNT + 1 + loaded.len(), face)));
        loaded.push(typeface);
        ANY_IS_LOADED.store(true, Ordering::Relaxed);
        Ok(typeface)
    }

    /// The glyph for `letter`. If that also stands for the start of `rest`, it is taken off.
    #[inline]
    pub fn find(&self, letter: char, rest: &mut &str) -> Option<FoundGlyph> {
        if self.has_pictures
            && let Some((id, left)) = longest_ligature(&self.face, letter, rest)
        {
            *rest = left;
            return Some(self.measure(id));
        }
        self.ascii.get(letter as usize).copied().unwrap_or_else(|| self.look_up(letter))
    }

    /// The glyph of an ASCII letter, unless that is a tab or the like.
    #[inline]
    pub fn printable(&self, letter: u8) -> Option<&FoundGlyph> {
        self.ascii.get(usize::from(letter)).filter(|_| letter >= b' ')?.as_ref()
    }

    /// The box that stands for a missing letter, unless it is blank.
    pub fn missing(&self) -> Option<FoundGlyph> {
        is_drawn(&self.face, GlyphId(0)).then(|| self.measure(GlyphId(0)))
    }

    pub fn png_of(&self, glyph: GlyphId) -> Option<RasterGlyphImage<'_>> {
        png_of(&self.face, glyph)
    }

    pub fn in_ems(&self, units: i16) -> f64 {
        f64::from(units) / f64::from(self.face.units_per_em())
    }

    /// Some fonts have blank glyphs for letters that they lack. Those don't count.
    pub fn look_up(&self, letter: char) -> Option<FoundGlyph> {
        let id = self.face.glyph_index(letter)?;
        let may_be_blank = self.id < BUILT_IN_COUNT || is_invisible(letter);
        (may_be_blank || is_drawn(&self.face, id)).then(|| self.measure(id))
    }

    pub fn measure(&self, id: GlyphId) -> FoundGlyph {
        let advance = f64::from(self.face.glyph_hor_advance(id).unwrap_or(0));
        let is_picture = self.has_pictures && is_picture(&self.face, id);
        FoundGlyph { id, advance: advance / f64::from(self.face.units_per_em()), is_picture }
    }
}

fn is_invisible(letter: char) -> bool {
    letter.is_whitespace()
        || letter.is_control()
        || matches!(
            letter,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{feff}'
        )
}

fn is_drawn(face: &Face, glyph: GlyphId) -> bool {
    is_picture(face, glyph) || face.glyph_bounding_box(glyph).is_some()
}

fn is_picture(face: &Face, glyph: GlyphId) -> bool {
    face.is_color_glyph(glyph) || png_of(face, glyph).is_some()
}

fn png_of<'a>(face: &'a Face, glyph: GlyphId) -> Option<RasterGlyphImage<'a>> {
    face.glyph_raster_image(glyph, u16::MAX).filter(|it| it.format == RasterImageFormat::PNG)
}
