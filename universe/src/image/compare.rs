//! When two images are equal.

use super::raster::render;
use super::tree::Image;
use crate::argument::Arguments;
use crate::posn::Posn;

/// As Racket's `equal?`: the same size, pinhole and pixels.
///
/// Images that are built alike are equal at once. Others are drawn, so each may have 25 million
/// pixels at most.
impl PartialEq for Image {
    #[track_caller]
    fn eq(&self, other: &Image) -> bool {
        let size = |image: &Image| [image.size().x, image.size().y].map(f64::round_ties_even);
        let same_pinhole = match (self.layout().pinhole, other.layout().pinhole) {
            // Racket's exact fractions have no rounding errors to forgive.
            (Some(one), Some(other)) => Posn::distance(one, other) < 1e-9,
            (one, other) => one == other,
        };
        if size(self) != size(other) || !same_pinhole {
            return false;
        }
        if self.0.fingerprint == other.0.fingerprint {
            return true;
        }
        let (width, height) = Arguments("==").pixels("image", self.size());
        // An outline's right and bottom edges lie just outside the box.
        render(self, width + 1, height + 1) == render(other, width + 1, height + 1)
    }
}
