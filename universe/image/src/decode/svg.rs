//! Reads SVG files, which resvg draws.

use resvg::usvg::{
    self, FontData, FontFamily, FontKey, FontResolver, FontStyle, Options, Resolvers, Tree,
    roxmltree,
};
use tiny_skia::{Pixmap, Transform};
use universe_base::posn::{Posn, make_posn};

use super::problem::{Problem, check_size};
use crate::style::{Font, Typeface};
use crate::tree::{Bitmap, Effect, Image, Layout, Parts, TransformStep};

/// A drawing gets up to this many pixels each way, so that it stays sharp when it is enlarged.
const LONGEST_SIDE: usize = 2048;
const MOST_DETAIL: usize = 16;

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Problem> {
    let mut resolvers = Resolvers { font: &BuiltInFonts, ..Resolvers::default() };
    // A drawing may name other files, which are not read.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree =
        Tree::from_data(bytes, &Options::default(), &resolvers).map_err(|error| match error {
            usvg::Error::ParsingFailed(
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode,
            ) => Problem::CutShort,
            error => Problem::Damaged(error.to_string()),
        })?;
    let whole = |length: f32| f64::from(length).round().max(1.0);
    let (width, height) = check_size(whole(tree.size().width()), whole(tree.size().height()))?;
    // A power of 2, so that one of the reduced copies has just the drawing's own size.
    let detail = 1 << (LONGEST_SIDE / width.max(height)).clamp(1, MOST_DETAIL).ilog2();
    let mut pixmap = Pixmap::new((width * detail) as u32, (height * detail) as u32)
        .ok_or(Problem::TooLarge(width as f64, height as f64))?;
    let across = pixmap.width() as f32 / tree.size().width();
    let down = pixmap.height() as f32 / tree.size().height();
    resvg::render(&tree, Transform::from_scale(across, down), &mut pixmap.as_mut());

    let detailed = Image::of_pixels(Bitmap::of_pixmap(&pixmap)).at(Posn::default());
    let shrink = Effect::Transform(TransformStep::Scale(1.0 / detail as f64, 1.0 / detail as f64));
    Ok(Image::group(Layout::of_size(make_posn(width, height)), shrink, Parts::One([detailed])))
}

/// Text gets the built-in fonts, so that a drawing is the same everywhere.
struct BuiltInFonts;

impl FontResolver for BuiltInFonts {
    fn select_font(&self, wanted: &usvg::Font) -> Option<FontKey> {
        let family = wanted.families().iter().find_map(|family| match family {
            FontFamily::SansSerif => Some(Font::SANS),
            FontFamily::Serif => Some(Font::SERIF),
            FontFamily::Monospace => Some(Font::MONO),
            _ => None,
        });
        let font = family.unwrap_or(Font::SANS);
        let font = if wanted.weight() >= 600 { font.bold() } else { font };
        let font = if wanted.style() == FontStyle::Normal { font } else { font.italic() };
        Some(FontKey(font.typeface().id as u64))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        Some(FontKey(Typeface::symbols().id as u64)).filter(|key| !used.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(Typeface::built_in_bytes(key.0 as usize)?, 0))
    }
}
