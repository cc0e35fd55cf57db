//! The size of an image.

use crate::tree::Image;

/// How wide `image` is, rounded to whole pixels.
///
/// ```
/// # use universe::prelude::*;
/// assert_eq!(image_width(&circle(20, Solid, RED)), 40.0);
/// ```
pub fn image_width(image: &Image) -> f64 {
    image.size().x.round_ties_even()
}

/// How high `image` is, rounded to whole pixels.
///
/// ```
/// # use universe::prelude::*;
/// assert_eq!(image_height(&triangle(50, Solid, RED)), 43.0);
/// ```
pub fn image_height(image: &Image) -> f64 {
    image.size().y.round_ties_even()
}

/// How far it is from the top of `image` to the line that its text stands on, in whole pixels.
///
/// Without text, that is its height.
///
/// ```
/// # use universe::prelude::*;
/// let word = text("gym", 24, BLACK);
/// assert_eq!((image_baseline(&word), image_height(&word)), (18.0, 25.0));
/// ```
pub fn image_baseline(image: &Image) -> f64 {
    image.layout().baseline.round_ties_even()
}
