//! When two images are equal.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use universe_base::argument::Arguments;
use universe_base::posn::Posn;

use super::checks::pixels_of;
use super::raster::render;
use super::tree::{Bitmap, Image};
use crate::checks::ImageArguments;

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

/// The same for images that are `==`.
pub(super) fn hash_of_looks(image: &Image) -> u64 {
    let size = rounded_size(image);
    let pinhole = image.layout().pinhole.map(|it| [it.x, it.y].map(|n| (n * 1e6).round() as i64));
    let pixels = compared_pixels(image, size).map(|bitmap| bitmap.pixels);
    let parts = pixels.is_none().then_some(image.0.fingerprint);
    FixedState::with_seed(0).hash_one((size.x as u64, size.y as u64, pinhole, pixels, parts))
}

/// The mean over all pixels of the largest difference in a channel, from 0 to 1.
#[track_caller]
pub fn mean_difference(one: &Image, other: &Image) -> f64 {
    let sizes = [rounded_size(one), rounded_size(other)];
    let both = Posn { x: sizes[0].x.max(sizes[1].x), y: sizes[0].y.max(sizes[1].y) };
    let (width, height) = Arguments("image_distance").pixels("image", both);
    let [one, other] = [one, other].map(|image| render(image, width, height));
    let mut sum = 0;
    for (one, other) in one.pixels.iter().zip(&other.pixels) {
        let channels = one.to_le_bytes().into_iter().zip(other.to_le_bytes());
        sum += u64::from(channels.map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0));
    }
    sum as f64 / (255 * width * height).max(1) as f64
}

pub(super) fn rounded_size(image: &Image) -> Posn {
    Posn { x: image.size().x.round_ties_even(), y: image.size().y.round_ties_even() }
}

/// A box of this size and one more row and column, where an outline's far edges lie.
pub(super) fn compared_pixels(image: &Image, size: Posn) -> Option<Bitmap> {
    pixels_of(size).map(|(width, height)| render(image, width + 1, height + 1))
}
