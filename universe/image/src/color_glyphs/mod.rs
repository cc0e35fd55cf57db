//! Glyphs that are pictures in their own colours, such as emoji.

mod painter;

use universe_base::posn::make_posn;

use super::decode::decode_png;
use super::picture_cache::PICTURES;
use super::style::Color;
use super::tree::{Fingerprint, Image};
use crate::lettering::Glyph;

/// The least and the most pixels to an em that a glyph made of outlines is drawn with.
const RESOLUTIONS: (u32, u32) = (128, 1024);

/// The bitmap of `glyph` for letters of this `size` and `color`, and the factor to scale it by.
pub(super) fn glyph_picture(glyph: Glyph, size: f64, color: Color) -> Option<(Image, f64)> {
    let Glyph { typeface, id, .. } = glyph;
    if !typeface.face.is_color_glyph(id) {
        let png = typeface.png_of(id)?;
        let key = Fingerprint::of((typeface.id, id.0));
        let picture = PICTURES.get(key.0, || decode_png(png.data).map(Image::of_pixels)).ok()?;
        return Some((picture, size / f64::from(png.pixels_per_em)));
    }
    // Twice the size is enough for a window of double density.
    let resolution = ((2.0 * size) as u32).clamp(RESOLUTIONS.0, RESOLUTIONS.1).next_power_of_two();
    let key = Fingerprint::of((typeface.id, id.0, resolution, color));
    let picture = PICTURES.get(key.0, || {
        let face = &typeface.face;
        let (top, bottom) = (typeface.in_ems(face.ascender()), typeface.in_ems(face.descender()));
        let cell = make_posn(glyph.advance, top - bottom);
        let bitmap = painter::paint(face, id, color, cell, top, resolution);
        bitmap.map(Image::of_pixels).ok_or(())
    });
    Some((picture.ok()?, size / f64::from(resolution)))
}
