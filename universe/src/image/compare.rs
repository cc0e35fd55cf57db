//! When two images are equal.

use super::checks::pixels_of;
use super::raster::render;
use super::tree::{Bitmap, Image};
use crate::argument::Arguments;
use crate::posn::Posn;

/// As Racket's `equal?`: the same size, pinhole and pixels.
///
/// Images that are built alike are equal at once. Others are drawn, so each may have 25 million
/// pixels at most.
impl PartialEq for Image {
    #[track_caller]
    fn eq(&self, other: &Image) -> bool {
        let same_pinhole = match (self.layout().pinhole, other.layout().pinhole) {
            // Racket's exact fractions have no rounding errors to forgive.
            (Some(one), Some(other)) => one == other || one.distance(other) < 1e-9,
            (one, other) => one == other,
        };
        let size = rounded_size(self);
        if size != rounded_size(other) || !same_pinhole {
            return false;
        }
        if self.0.fingerprint == other.0.fingerprint {
            return true;
        }
        Arguments("==").pixels("image", size);
        compared_pixels(self, size) == compared_pixels(other, size)
    }
}

pub(super) fn rounded_size(image: &Image) -> Posn {
    Posn { x: image.size().x.round_ties_even(), y: image.size().y.round_ties_even() }
}

/// A box of this size and one more row and column, where an outline's far edges lie.
pub(super) fn compared_pixels(image: &Image, size: Posn) -> Option<Bitmap> {
    pixels_of(size).map(|(width, height)| render(image, width + 1, height + 1))
}
