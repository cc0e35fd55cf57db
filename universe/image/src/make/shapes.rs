//! Round shapes and rectangles.

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::posn::Posn;

use crate::style::constants::BLACK;
use crate::style::{AsMode, ColorOrPen, Paint};
use crate::tree::{Geometry, Image, Layout, Transform};

/// A circle. It is twice its `radius` wide.
///
/// ```
/// let image = circle(20, Solid, RED);
/// assert_eq!((image_width(&image), image_height(&image)), (40.0, 40.0));
#[doc = shown!(circle)]
#[track_caller]
pub fn circle(radius: impl Number, mode: impl AsMode, color: impl ColorOrPen) -> Image {
    let args = Arguments("circle");
    let diameter = 2.0 * args.non_negative("radius", radius);
    ellipse_of(Posn { x: diameter, y: diameter }, Paint::of_shape(args, mode, color))
}

/// An oval that is `width` wide and `height` high.
///
/// ```
/// let image = ellipse(80, 40, Outline, BLUE);
/// assert_eq!((image_width(&image), image_height(&image)), (80.0, 40.0));
#[doc = shown!(ellipse)]
#[track_caller]
pub fn ellipse(
    width: impl Number,
    height: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("ellipse");
    ellipse_of(args.size(width, height), Paint::of_shape(args, mode, color))
}

/// A slice of a circle, from its right end counterclockwise through `angle` degrees.
///
/// ```
/// let image = wedge(30, 300, Solid, GOLD);
/// assert_eq!((image_width(&image), image_height(&image)), (60.0, 60.0));
#[doc = shown!(wedge)]
#[track_caller]
pub fn wedge(
    radius: impl Number,
    angle: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("wedge");
    let (radius, angle) = (args.positive("radius", radius), angle.to_f64());
    let angle = args.check("angle", "above 0 and below 360", angle, 0.0 < angle && angle < 360.0);
    wedge_of(radius, angle, Paint::of_shape(args, mode, color))
}

/// A rectangle that is `width` wide and `height` high.
///
/// ```
/// let image = rectangle(80, 30, Solid, ORANGE);
/// assert_eq!((image_width(&image), image_height(&image)), (80.0, 30.0));
#[doc = shown!(rectangle)]
#[track_caller]
pub fn rectangle(
    width: impl Number,
    height: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("rectangle");
    rectangle_of(args.size(width, height), Paint::of_shape(args, mode, color))
}

/// A square whose sides are `side` long.
///
/// ```
/// let image = square(40, Solid, SLATE_BLUE);
/// assert_eq!(image, rectangle(40, 40, Solid, SLATE_BLUE));
#[doc = shown!(square)]
#[track_caller]
pub fn square(side: impl Number, mode: impl AsMode, color: impl ColorOrPen) -> Image {
    let args = Arguments("square");
    let side = args.non_negative("side", side);
    rectangle_of(Posn { x: side, y: side }, Paint::of_shape(args, mode, color))
}

/// The image with no width, no height and nothing in it.
///
/// ```
/// # use universe::prelude::*;
/// let dot = circle(5, Solid, RED);
/// assert_eq!(beside([dot.clone(), empty_image()]), dot);
/// ```
#[track_caller]
pub fn empty_image() -> Image {
    rectangle_of(Posn::default(), Paint::Fill(BLACK))
}

#[track_caller]
pub(super) fn rectangle_of(size: Posn, paint: Paint) -> Image {
    Image::shape(Layout::of_size(size), Geometry::Rectangle(size), paint)
}

#[track_caller]
fn ellipse_of(size: Posn, paint: Paint) -> Image {
    if size.x == 0.0 || size.y == 0.0 {
        return rectangle_of(size, paint);
    }
    Image::shape(Layout::of_size(size), Geometry::Ellipse(size), paint)
}

#[track_caller]
fn wedge_of(radius: f64, degrees: f64, paint: Paint) -> Image {
    let around = |center| Geometry::Wedge { center, radius, degrees };
    let bounds = around(Posn::default()).extent(Transform::IDENTITY.matrix);
    Image::shape(Layout::of_size(bounds.size()), around(-bounds.origin()), paint)
}
