//! Draws one mark, in the quickest way that suits it.

use super::area::Area;
use super::bitmaps::{Resampled, paint_bitmap};
use super::blend::{Surface, thinned};
use super::boxes::Ring;
use super::covers::Covers;
use super::figure::shape_parts;
use super::letters::letter_parts;
use super::walk::Mark;
use crate::image::tree::Form;

/// What is kept from one mark, and one frame, to the next.
#[derive(Default)]
pub(super) struct Caches {
    pub covers: Covers,
    pub resampled: Resampled,
}

/// Draws the part of `mark` that lies in `area`.
pub(super) fn paint(caches: &mut Caches, mark: &Mark, area: Area, surface: &mut Surface) {
    let (color, area) = (mark.shape.paint.color(), area.intersect(mark.area));
    if color.alpha == 0 || area.is_empty() {
        return;
    }
    if let Some(ring) = Ring::of(mark) {
        return ring.parts(area, |part, share| surface.fill(part, thinned(color, share)));
    }
    // A crop may end part of the way through a pixel.
    Ring::solid(mark.setting.clip.rect).parts(area, |area, share| {
        let color = thinned(color, share);
        match &mark.shape.form {
            Form::Bitmap(bitmap) => paint_bitmap(caches, bitmap, mark, area, share, surface),
            Form::Text(letters) => {
                letter_parts(&mut caches.covers, letters, mark, area, |part, shades| {
                    surface.shade(part, color, shades);
                })
            }
            _ => shape_parts(&mut caches.covers, mark, area, |part, shades| {
                surface.shade(part, color, shades)
            }),
        }
    });
}
