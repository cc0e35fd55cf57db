//! Images side by side, or one above another.

use universe_base::argument::Arguments;

use super::stack::{Images, PinholeOf};
use crate::style::{XPlace, YPlace};
use crate::tree::{Arrangement, Image};

/// The `images` in a row from left to right, with their centres level.
///
/// ```
/// let image = beside((1..=4).map(|n| circle(5 * n, Solid, TOMATO)));
/// assert_eq!((image_width(&image), image_height(&image)), (100.0, 40.0));
#[doc = shown!(beside)]
pub fn beside(
    images: impl IntoIterator<Item = Image>, // in brackets, with no &: beside([dot.clone(), dot])
) -> Image {
    beside_align(YPlace::Center, images)
}

/// The `images` in a row from left to right, lined up by `y_place`.
///
/// ```
/// let bars = [20, 50, 35].map(|height| rectangle(15, height, Solid, STEEL_BLUE));
/// let image = beside_align(YPlace::Bottom, bars);
/// assert_eq!((image_width(&image), image_height(&image)), (45.0, 50.0));
#[doc = shown!(beside_align)]
#[track_caller]
pub fn beside_align(y_place: YPlace, images: impl IntoIterator<Item = Image>) -> Image {
    Images::of(images).arrange(
        Arguments("beside_align"),
        Arrangement::Beside(y_place),
        PinholeOf::Top,
    )
}

/// The `images` in a column from top to bottom, centred.
///
/// ```
/// let image = above([triangle(50, Solid, FIREBRICK), rectangle(40, 30, Solid, TAN)]);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 73.0));
#[doc = shown!(above)]
pub fn above(
    images: impl IntoIterator<Item = Image>, // in brackets, with no &: above([dot.clone(), dot])
) -> Image {
    above_align(XPlace::Center, images)
}

/// The `images` in a column from top to bottom, lined up by `x_place`.
///
/// ```
/// let steps = [20, 40, 60].map(|width| rectangle(width, 15, Solid, PERU));
/// let image = above_align(XPlace::Left, steps);
/// assert_eq!((image_width(&image), image_height(&image)), (60.0, 45.0));
#[doc = shown!(above_align)]
#[track_caller]
pub fn above_align(x_place: XPlace, images: impl IntoIterator<Item = Image>) -> Image {
    Images::of(images).arrange(
        Arguments("above_align"),
        Arrangement::Above(x_place),
        PinholeOf::Top,
    )
}
