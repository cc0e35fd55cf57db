//! Lines whose letters join, stack or run from the right. unicode-bidi puts their parts in order,
//! and HarfRust shapes each.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use ttf_parser::GlyphId;
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use universe_base::cache::Cache;
use universe_base::posn::make_posn;

use super::letters::{is_accent, is_hint, is_skin_tone, needs_shaping};
use super::{Glyph, Lettering, fallback};
use crate::style::{Font, Typeface};

/// Letters of one script that one typeface draws.
struct Piece {
    range: Range<usize>,
    /// `None` if they go one after another, as on any line.
    typeface: Option<&'static Typeface>,
    script: Script,
}

/// Lines are kept, because a world draws the same ones in every frame.
pub(super) fn shaped(line: &str, font: Font, size: f64) -> Lettering {
    static LINES: Cache<Lettering> = Cache::new(1 << 20, |line| size_of_val(&*line.glyphs));
    let key = (line, font.bits(), size.to_bits());
    let key = std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), key);
    let Ok(lettering) = LINES.get(key, || Ok::<_, Infallible>(shape_line(line, font, size)));
    lettering
}

fn shape_line(line: &str, font: Font, size: f64) -> Lettering {
    let mut lettering = Lettering::default();
    let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    for run in runs {
        let (is_from_right, run) = (levels[run.start].is_rtl(), &line[run]);
        let mut pieces = pieces(run, font, is_from_right);
        if is_from_right {
            pieces.reverse();
        }
        for Piece { range, typeface, .. } in pieces {
            let text = &run[range];
            match typeface.and_then(|it| Some((it, shape(text, it, is_from_right)?))) {
                Some((typeface, buffer)) => add(&buffer, typeface, font, size, &mut lettering),
                None => lettering.add_letters(text, font, size),
            }
        }
    }
    lettering
}

fn pieces(run: &str, font: Font, is_from_right: bool) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (start, letter) in run.char_indices() {
        let (end, script) = (start + letter.len_utf8(), letter.script());
        // Even a bracket needs shaping where it is mirrored.
        let is_shaped = is_from_right || needs_shaping(letter);
        let glyph = is_shaped.then(|| fallback::find(font, letter, &mut &run[end..])).flatten();
        let typeface = glyph.map(|glyph| glyph.typeface);
        let belongs_to = |last: &&mut Piece| match last.typeface {
            _ if is_hint(letter) || is_accent(letter) || is_skin_tone(letter) => true,
            None => typeface.is_none(),
            Some(own) if needs_shaping(letter) => {
                [last.script, Script::Inherited, Script::Common].contains(&script)
                    && own.look_up(letter).is_some()
            }
            Some(own) => script == last.script && typeface.is_some_and(|it| it.id == own.id),
        };
        match pieces.last_mut().filter(belongs_to) {
            Some(last) => last.range.end = end,
            None => pieces.push(Piece { range: start..end, typeface, script }),
        }
    }
    pieces
}

/// `None` if the font is too damaged.
fn shape(text: &str, typeface: &'static Typeface, is_from_right: bool) -> Option<Buffer> {
    static FONTS: Mutex<BTreeMap<usize, Option<harfrust::Font>>> = Mutex::new(BTreeMap::new());
    let mut fonts = FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    let read = || harfrust::Font::new(typeface.face.raw_face().data, typeface.index);
    let font = fonts.entry(typeface.id).or_insert_with(read).as_ref()?;
    let mut buffer = Buffer::new();
    buffer.push_str(text);
    let direction = if is_from_right { Direction::RightToLeft } else { Direction::LeftToRight };
    buffer.set_direction(direction);
    buffer.guess_segment_properties();
    harfrust::shape(&ShaperFont::new(font), &mut buffer, ShapeOptions::new()).ok()?;
    Some(buffer)
}

/// Joined letters keep their exact widths, or gaps would show. Only the whole takes whole pixels.
fn add(shaped: &Buffer, typeface: &'static Typeface, font: Font, size: f64, line: &mut Lettering) {
    let (unit, mut x) = (typeface.in_ems(1) * size, line.width);
    for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let glyph = Glyph::new(font, typeface, typeface.measure(GlyphId(info.glyph_id as u16)));
        let offset = make_posn(place.x_offset, -place.y_offset) * unit;
        line.add(glyph, make_posn(x, 0) + offset, size);
        x += f64::from(place.x_advance) * unit;
    }
    line.width = x.round();
}
