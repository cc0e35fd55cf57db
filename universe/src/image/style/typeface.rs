//! Font files, built in or loaded.

use std::sync::{Mutex, OnceLock, PoisonError};

use ttf_parser::{Face, FaceParsingError, GlyphId};

macro_rules! files {
    ($($name:literal)*) => { [$(include_bytes!(concat!("../../../fonts/", $name, ".ttf"))),*] };
}

/// Four styles of each family, then the symbols that all fonts fall back on.
static FILES: [&[u8]; 13] = files!(
    "sans-regular" "sans-bold" "sans-italic" "sans-bolditalic"
    "serif-regular" "serif-bold" "serif-italic" "serif-bolditalic"
    "mono-regular" "mono-bold" "mono-italic" "mono-bolditalic"
    "symbols"
);

pub(crate) struct Typeface {
    /// Tells it from all others in this process.
    pub id: usize,
    pub face: Face<'static>,
    /// The look-ups that most text needs, done once.
    ascii: [Option<(GlyphId, f64)>; 128],
}

impl Typeface {
    fn new(id: usize, face: Face<'static>) -> Typeface {
        Typeface {
            id,
            ascii: std::array::from_fn(|code| look_up(&face, (code as u8).into())),
            face,
        }
    }

    pub fn built_in(id: usize) -> &'static Typeface {
        static PARSED: [OnceLock<Typeface>; 13] = [const { OnceLock::new() }; 13];
        let parse = || Face::parse(FILES[id], 0).expect("the built-in fonts are sound");
        PARSED[id].get_or_init(|| Typeface::new(id, parse()))
    }

    pub fn symbols() -> &'static Typeface {
        Typeface::built_in(FILES.len() - 1)
    }

    /// Each different file is kept once and for good, which lets a `Font` be `Copy`.
    pub fn load(bytes: &[u8]) -> Result<&'static Typeface, FaceParsingError> {
        static LOADED: Mutex<Vec<&'static Typeface>> = Mutex::new(Vec::new());
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = loaded.iter().find(|known| known.face.raw_face().data == bytes) {
            return Ok(known);
        }
        Face::parse(bytes, 0)?;
        let face = Face::parse(bytes.to_vec().leak(), 0)?;
        let typeface = Box::leak(Box::new(Typeface::new(FILES.len() + loaded.len(), face)));
        loaded.push(typeface);
        Ok(typeface)
    }

    /// The glyph for `letter`, and its advance as a share of the font size.
    pub fn find(&self, letter: char) -> Option<(GlyphId, f64)> {
        self.ascii.get(letter as usize).copied().unwrap_or_else(|| look_up(&self.face, letter))
    }

    /// The box that stands for a missing letter.
    pub fn missing(&self) -> (GlyphId, f64) {
        measure(&self.face, GlyphId(0))
    }

    pub fn in_ems(&self, units: i16) -> f64 {
        f64::from(units) / f64::from(self.face.units_per_em())
    }
}

fn look_up(face: &Face, letter: char) -> Option<(GlyphId, f64)> {
    face.glyph_index(letter).map(|glyph| measure(face, glyph))
}

fn measure(face: &Face, glyph: GlyphId) -> (GlyphId, f64) {
    (glyph, f64::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / f64::from(face.units_per_em()))
}
