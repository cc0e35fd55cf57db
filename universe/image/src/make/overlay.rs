//! Images on top of each other, with the first on top.

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::stack::{Images, PinholeOf, aligned_pair, pair};
use crate::style::{XPlace, YPlace};
use crate::tree::{Arrangement, Image};

/// The `images` on top of each other, centre on centre, with the first on top.
///
/// ```
/// let image = overlay([circle(10, Solid, RED), square(40, Solid, GOLD)]);
/// assert_eq!((image_width(&image), image_height(&image)), (40.0, 40.0));
#[doc = shown!(overlay)]
pub fn overlay(
    images: impl IntoIterator<Item = Image>, // in brackets, with no &: overlay([dot.clone(), dot])
) -> Image {
    Images::of(images).arrange(
        Arguments("overlay"),
        Arrangement::Overlay(XPlace::Center, YPlace::Center),
        PinholeOf::Top,
    )
}

/// Like [`overlay`], with the images lined up by the two places.
///
/// ```
/// let (dot, tile) = (circle(10, Solid, RED), square(40, Solid, GOLD));
/// let image = overlay_align(XPlace::Left, YPlace::Bottom, [dot, tile]);
/// assert_eq!((image_width(&image), image_height(&image)), (40.0, 40.0));
#[doc = shown!(overlay_align)]
#[track_caller]
pub fn overlay_align(
    x_place: XPlace,
    y_place: YPlace,
    images: impl IntoIterator<Item = Image>,
) -> Image {
    let how = Arrangement::Overlay(x_place, y_place);
    Images::of(images).arrange(Arguments("overlay_align"), how, PinholeOf::Top)
}

/// `top` over `bottom`, which is moved `x` to the right and `y` down from the centre.
///
/// ```
/// let (dot, tile) = (circle(10, Solid, RED), square(40, Solid, GOLD));
/// let image = overlay_offset(dot, 20, 0, tile);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 40.0));
#[doc = shown!(overlay_offset)]
#[track_caller]
pub fn overlay_offset(top: Image, x: impl Number, y: impl Number, bottom: Image) -> Image {
    let args = Arguments("overlay_offset");
    let offset = args.point(["x", "y"], x, y);
    aligned_pair(args, (XPlace::Center, YPlace::Center), top, offset, bottom)
}

/// `top` over `bottom`, which is lined up by the places, then moved `x` to the right and `y` down.
///
/// ```
/// let (dot, tile) = (circle(10, Solid, RED), square(40, Solid, GOLD));
/// let image = overlay_align_offset(XPlace::Right, YPlace::Top, dot, -10, 10, tile);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 50.0));
#[doc = shown!(overlay_align_offset)]
#[track_caller]
pub fn overlay_align_offset(
    x_place: XPlace,
    y_place: YPlace,
    top: Image,
    x: impl Number,
    y: impl Number,
    bottom: Image,
) -> Image {
    let args = Arguments("overlay_align_offset");
    let offset = args.point(["x", "y"], x, y);
    aligned_pair(args, (x_place, y_place), top, offset, bottom)
}

/// `top` over `bottom`, whose top left corner is `x` to the right of `top`'s and `y` below it.
///
/// ```
/// let (dot, tile) = (circle(10, Solid, RED), square(40, Solid, GOLD));
/// let image = overlay_xy(dot, 10, 10, tile);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 50.0));
#[doc = shown!(overlay_xy)]
#[track_caller]
pub fn overlay_xy(top: Image, x: impl Number, y: impl Number, bottom: Image) -> Image {
    pair(top, Arguments("overlay_xy").point(["x", "y"], x, y), bottom, PinholeOf::Top)
}
