//! Emoji that take several characters: flags, skin tones, families and keycaps.

use ttf_parser::gsub::SubstitutionSubtable;
use ttf_parser::{Face, GlyphId, LazyArray16};

/// Asks for the emoji form of the character before it. People and fonts may each leave it out.
pub(crate) const AS_EMOJI: char = '\u{fe0f}';

/// The glyph that joins `first` with the most of `rest`, and what is then left of that.
pub(super) fn longest_ligature<'a>(
    face: &Face,
    first: char,
    rest: &'a str,
) -> Option<(GlyphId, &'a str)> {
    if rest.chars().next()?.is_ascii() {
        return None;
    }
    let (first, mut longest) = (face.glyph_index(first)?, None::<(GlyphId, &str)>);
    for table in
        face.tables().gsub?.lookups.into_iter().flat_map(|lookup| lookup.subtables.into_iter())
    {
        let SubstitutionSubtable::Ligature(table) = table else { continue };
        let set = table.coverage.get(first).and_then(|index| table.ligature_sets.get(index));
        for ligature in set.into_iter().flatten() {
            let Some(left) = after_components(face, ligature.components, rest) else { continue };
            if left.len() < longest.map_or(rest, |(_, left)| left).len() {
                longest = Some((ligature.glyph, left));
            }
        }
    }
    longest
}

/// What is left of `text`, if it starts with these glyphs.
fn after_components<'a>(
    face: &Face,
    components: LazyArray16<GlyphId>,
    mut text: &'a str,
) -> Option<&'a str> {
    let optional = face.glyph_index(AS_EMOJI);
    for component in components.into_iter().filter(|&component| Some(component) != optional) {
        let mut letters = text.trim_start_matches(AS_EMOJI).chars();
        if face.glyph_index(letters.next()?) != Some(component) {
            return None;
        }
        text = letters.as_str();
    }
    Some(text)
}
