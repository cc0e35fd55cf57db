//! Text.

use std::fmt::Display;
use std::panic::Location;

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::posn::{Posn, make_posn};

use super::rows::above_align;
use super::transform::scale;
use crate::color_glyphs::glyph_picture;
use crate::style::{AsColor, Color, Font, Paint, Typeface, XPlace};
use crate::tree::{
    Arrangement, Effect, Geometry, Image, Layout, Part, Parts, TextLine, as_made_at,
};

/// The `string` in letters about `size` pixels high. Each `\n` starts a new line.
///
/// Anything that prints with `{}` will do, such as a score. Emoji need the cargo feature `emoji`,
/// and keep their own colours. [`Font`] tells of other scripts.
///
/// ```
/// assert_eq!(text(42, 24, OLIVE), text("42", 24, OLIVE));
/// let image = text("Hello world", 24, OLIVE);
/// assert_eq!((image_width(&image), image_height(&image)), (116.0, 25.0));
#[doc = shown!(text)]
#[track_caller]
pub fn text(
    string: impl Display,
    size: impl Number,
    color: impl AsColor, // it is the third of three: text(format!("Score: {n}"), 16, WHITE)
) -> Image {
    lines(&string, Arguments("text").positive("size", size), color.to_color(), Font::SANS)
}

/// Like [`text`], in another [`Font`].
///
/// ```
/// let image = text_font("λ → ♠ Да", 24, INDIGO, Font::MONO.bold());
/// assert_eq!(image_width(&image), 126.0);
#[doc = shown!(text_font)]
#[track_caller]
pub fn text_font(
    string: impl Display,
    size: impl Number,
    color: impl AsColor,
    font: Font,
) -> Image {
    lines(&string, Arguments("text_font").positive("size", size), color.to_color(), font)
}

/// As in Racket, one `\n` at each end is left out, and any `\n` makes it two lines high at least.
#[track_caller]
fn lines(string: &dyn Display, size: f64, color: Color, font: Font) -> Image {
    let mut string = string.to_string();
    if !string.contains('\n') {
        return one_line(TextLine::new(&string, font, size), color);
    }
    string = string.replace("\r\n", "\n");
    let inner = string.strip_prefix('\n').unwrap_or(&string);
    let inner = inner.strip_suffix('\n').unwrap_or(inner);
    let mut rows = Vec::new();
    for line in inner.split('\n').chain((!inner.contains('\n')).then_some("")) {
        rows.push(one_line(TextLine::new(line, font, size), color));
    }
    above_align(XPlace::Left, rows)
}

#[track_caller]
fn one_line(line: TextLine, color: Color) -> Image {
    let layout = Layout { size: line.extent, baseline: line.baseline, pinhole: None };
    let has_pictures = Typeface::any_may_have_pictures() && line.has_pictures;
    let mut parts = if has_pictures { pictures(&line, color) } else { Vec::new() };
    let letters = Image::shape(layout, Geometry::Text(Box::new(line)), Paint::Fill(color));
    if parts.is_empty() {
        return letters;
    }
    parts.insert(0, letters.at(Posn::default()));
    Image::group(layout, Effect::Stack(Arrangement::Text), Parts::Many(parts))
}

/// The glyphs of `line` that are pictures, each in the middle of its place and no larger than that.
#[track_caller]
fn pictures(line: &TextLine, color: Color) -> Vec<Part> {
    let (mut parts, call) = (Vec::new(), Location::caller());
    line.lay_out(|glyph, Posn { x, .. }| {
        let place = make_posn((glyph.advance * line.size).round(), line.extent.y);
        if glyph.is_picture
            && let Some((picture, factor)) = glyph_picture(glyph, line.size, color)
        {
            let size = picture.size();
            let factor = factor.min(place.x / size.x).min(place.y / size.y);
            if factor > 0.0 {
                let corner = make_posn(x, 0) + (place - size * factor) / 2.0;
                parts.push(scale(factor, as_made_at(call, picture)).at(corner));
            }
        }
    });
    parts
}
