//! Images on top of each other, with the first at the bottom.

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::stack::{Images, PinholeOf, aligned_pair, pair};
use crate::style::{XPlace, YPlace};
use crate::tree::{Arrangement, Image};

/// The `images` on top of each other, centre on centre, with the first at the bottom.
///
/// ```
/// let (dot, tile) = (circle(10, Solid, RED), square(40, Solid, GOLD));
/// let image = underlay([tile.clone(), dot.clone()]);
/// assert_eq!(image, overlay([dot, tile]));
#[doc = shown!(underlay)]
pub fn underlay(
    images: impl IntoIterator<Item = Image>, // in brackets, with no &: underlay([dot.clone(), dot])
) -> Image {
    Images::of(images).arrange(
        Arguments("underlay"),
        Arrangement::Overlay(XPlace::Center, YPlace::Center),
        PinholeOf::Bottom,
    )
}

/// Like [`underlay`], with the images lined up by the two places.
///
/// ```
/// let (dot, tile) = (circle(10, Solid, RED), square(40, Solid, GOLD));
/// let image = underlay_align(XPlace::Right, YPlace::Top, [tile, dot]);
/// assert_eq!((image_width(&image), image_height(&image)), (40.0, 40.0));
#[doc = shown!(underlay_align)]
#[track_caller]
pub fn underlay_align(
    x_place: XPlace,
    y_place: YPlace,
    images: impl IntoIterator<Item = Image>,
) -> Image {
    let how = Arrangement::Overlay(x_place, y_place);
    Images::of(images).arrange(Arguments("underlay_align"), how, PinholeOf::Bottom)
}

/// `bottom` under `top`, which is moved `x` to the right and `y` down from the centre.
///
/// ```
/// let (dot, tile) = (circle(10, Solid, RED), square(40, Solid, GOLD));
/// let image = underlay_offset(tile, 20, 0, dot);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 40.0));
#[doc = shown!(underlay_offset)]
#[track_caller]
pub fn underlay_offset(bottom: Image, x: impl Number, y: impl Number, top: Image) -> Image {
    let args = Arguments("underlay_offset");
    let offset = args.point(["x", "y"], x, y);
    aligned_pair(args, (XPlace::Center, YPlace::Center), top, -offset, bottom)
}

/// `bottom` under `top`, which is lined up by the places, then moved `x` to the right and `y` down.
///
/// ```
/// let (dot, tile) = (circle(10, Solid, RED), square(40, Solid, GOLD));
/// let image = underlay_align_offset(XPlace::Right, YPlace::Top, tile, -5, 5, dot);
/// assert_eq!((image_width(&image), image_height(&image)), (40.0, 40.0));
#[doc = shown!(underlay_align_offset)]
#[track_caller]
pub fn underlay_align_offset(
    x_place: XPlace,
    y_place: YPlace,
    bottom: Image,
    x: impl Number,
    y: impl Number,
    top: Image,
) -> Image {
    let args = Arguments("underlay_align_offset");
    let offset = args.point(["x", "y"], x, y);
    aligned_pair(args, (x_place, y_place), top, -offset, bottom)
}

/// `bottom` under `top`, whose top left corner is `x` to the right of `bottom`'s and `y` below it.
///
/// ```
/// let (dot, tile) = (circle(10, Solid, RED), square(40, Solid, GOLD));
/// let image = underlay_xy(tile, 30, 30, dot);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 50.0));
#[doc = shown!(underlay_xy)]
#[track_caller]
pub fn underlay_xy(bottom: Image, x: impl Number, y: impl Number, top: Image) -> Image {
    pair(top, -Arguments("underlay_xy").point(["x", "y"], x, y), bottom, PinholeOf::Bottom)
}
