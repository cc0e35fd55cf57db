//! Pinholes: marked points by which images can be lined up.

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::posn::Posn;

use super::lines::{add_cropped, line_part};
use super::stack::{Images, PinholeOf};
use crate::style::{Color, Paint, XPlace, YPlace};
use crate::tree::{Arrangement, Effect, Image, Layout, Parts};

const BY_PINHOLES: Arrangement = Arrangement::Overlay(XPlace::Pinhole, YPlace::Pinhole);

/// `image` with its pinhole at `x`, `y`. A picture shows its pinhole as a cross.
///
/// ```
/// let image = put_pinhole(15, 10, rectangle(60, 40, Solid, SALMON));
/// assert_eq!(pinhole_x(&image), Some(15.0));
#[doc = shown!(put_pinhole)]
#[track_caller]
pub fn put_pinhole(x: impl Number, y: impl Number, image: Image) -> Image {
    with_pinhole(Some(Arguments("put_pinhole").point(["x", "y"], x, y)), image)
}

/// `image` with its pinhole halfway across, and halfway down to its baseline.
///
/// ```
/// let image = center_pinhole(rectangle(60, 40, Solid, SALMON));
/// assert_eq!(pinhole_y(&image), Some(20.0));
#[doc = shown!(center_pinhole)]
pub fn center_pinhole(image: Image) -> Image {
    let Layout { size, baseline, .. } = image.layout();
    with_pinhole(Some(Posn { x: size.x, y: baseline } / 2.0), image)
}

/// `image` without a pinhole.
///
/// ```
/// let image = clear_pinhole(center_pinhole(square(40, Solid, SALMON)));
/// assert_eq!(image, square(40, Solid, SALMON));
#[doc = shown!(clear_pinhole)]
pub fn clear_pinhole(image: Image) -> Image {
    with_pinhole(None, image)
}

/// How far to the right the pinhole of `image` is, if it has one.
///
/// ```
/// # use universe::prelude::*;
/// let tile = square(40, Solid, RED);
/// assert_eq!(pinhole_x(&tile), None);
/// assert_eq!(pinhole_x(&put_pinhole(5, 8, tile)), Some(5.0));
/// ```
pub fn pinhole_x(image: &Image) -> Option<f64> {
    image.layout().pinhole.map(|pinhole| pinhole.x)
}

/// How far down the pinhole of `image` is, if it has one.
///
/// ```
/// # use universe::prelude::*;
/// let tile = square(40, Solid, RED);
/// assert_eq!(pinhole_y(&tile), None);
/// assert_eq!(pinhole_y(&put_pinhole(5, 8, tile)), Some(8.0));
/// ```
pub fn pinhole_y(image: &Image) -> Option<f64> {
    image.layout().pinhole.map(|pinhole| pinhole.y)
}

/// The `images` pinhole on pinhole, with the first on top. One that has none gets it in its centre.
///
/// ```
/// let hand = put_pinhole(3, 30, rectangle(6, 30, Solid, BLACK));
/// let dial = circle(35, Solid, WHEAT);
/// let image = clear_pinhole(overlay_pinhole([rotate(-60, hand), dial]));
/// assert_eq!((image_width(&image), image_height(&image)), (70.0, 70.0));
#[doc = shown!(overlay_pinhole)]
pub fn overlay_pinhole(images: impl IntoIterator<Item = Image>) -> Image {
    Images::of(images.into_iter().map(with_some_pinhole)).arrange(
        Arguments("overlay_pinhole"),
        BY_PINHOLES,
        PinholeOf::Top,
    )
}

/// Like [`overlay_pinhole`], with the first at the bottom.
///
/// ```
/// let hand = put_pinhole(3, 30, rectangle(6, 30, Solid, BLACK));
/// let dial = circle(35, Solid, WHEAT);
/// let image = underlay_pinhole([dial, hand]);
/// assert_eq!(pinhole_x(&image), Some(35.0));
#[doc = shown!(underlay_pinhole)]
pub fn underlay_pinhole(images: impl IntoIterator<Item = Image>) -> Image {
    Images::of(images.into_iter().map(with_some_pinhole)).arrange(
        Arguments("underlay_pinhole"),
        BY_PINHOLES,
        PinholeOf::Bottom,
    )
}

fn with_some_pinhole(image: Image) -> Image {
    if image.layout().pinhole.is_some() { image } else { center_pinhole(image) }
}

fn with_pinhole(pinhole: Option<Posn>, image: Image) -> Image {
    let layout = Layout { pinhole, ..image.layout() };
    Image::group(layout, Effect::Stack(Arrangement::Free), Parts::One([image.at(Posn::default())]))
}

/// What is drawn for a whole picture: a faint cross, half white and half black, marks its pinhole.
pub(crate) fn with_pinhole_shown(image: &Image) -> Image {
    let Layout { size, pinhole, .. } = image.layout();
    let Some(pinhole) = pinhole else { return image.clone() };
    let mut image = image.clone();
    for (grey, offset) in [(255, 0.5), (0, -0.5)] {
        let color = Color::rgba(grey, grey, grey, 128);
        let (x, y) = (pinhole.x + offset, pinhole.y + offset);
        image = on_top(image, Posn { x, y: 0.5 }, Posn { x, y: size.y - 0.5 }, color);
        image = on_top(image, Posn { x: 0.5, y }, Posn { x: size.x - 0.5, y }, color);
    }
    image
}

fn on_top(image: Image, start: Posn, end: Posn, color: Color) -> Image {
    add_cropped(image, line_part(start, end, Paint::of_line(color)))
}
