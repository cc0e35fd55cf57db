//! Turning, scaling, flipping, cropping and framing.

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::posn::Posn;

use super::lines::add_cropped;
use super::scene::border;
use crate::checks::ImageArguments;
use crate::style::constants::BLACK;
use crate::style::{AsColor, XPlace, YPlace};
use crate::tree::{
    BitmapView, Content, Effect, Image, Layout, Parts, Rect, Transform, TransformStep, extent,
    with_lone_bitmap,
};

/// `image` turned counterclockwise by `angle` degrees, in a box that just holds its shapes.
///
/// ```
/// let image = rotate(45, square(40, Solid, ORCHID));
/// assert_eq!((image_width(&image), image_height(&image)), (57.0, 57.0));
#[doc = shown!(rotate)]
#[track_caller]
pub fn rotate(angle: impl Number, image: Image) -> Image {
    turn(TransformStep::Rotate(Arguments("rotate").finite("angle", angle)), image)
}

/// `image` made `factor` times as wide and as high.
///
/// ```
/// let image = scale(2, circle(10, Solid, BLUE));
/// assert_eq!(image, circle(20, Solid, BLUE));
#[doc = shown!(scale)]
#[track_caller]
pub fn scale(factor: impl Number, image: Image) -> Image {
    let args = Arguments("scale");
    let factor = args.positive("factor", factor);
    stretch(factor, factor, image)
}

/// `image` made `x_factor` times as wide and `y_factor` times as high.
///
/// ```
/// let image = scale_xy(4, 2, circle(10, Solid, BLUE));
/// assert_eq!(image, ellipse(80, 40, Solid, BLUE));
#[doc = shown!(scale_xy)]
#[track_caller]
pub fn scale_xy(x_factor: impl Number, y_factor: impl Number, image: Image) -> Image {
    let args = Arguments("scale_xy");
    stretch(args.positive("x_factor", x_factor), args.positive("y_factor", y_factor), image)
}

/// `image` with left and right swapped.
///
/// ```
/// let flag = right_triangle(50, 30, Solid, CRIMSON);
/// let image = beside([flip_horizontal(flag.clone()), flag]);
/// assert_eq!((image_width(&image), image_height(&image)), (100.0, 30.0));
#[doc = shown!(flip_horizontal)]
pub fn flip_horizontal(image: Image) -> Image {
    turn(TransformStep::FlipHorizontal, image)
}

/// `image` with top and bottom swapped.
///
/// ```
/// let flag = right_triangle(50, 30, Solid, CRIMSON);
/// let image = above([flag.clone(), flip_vertical(flag)]);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 60.0));
#[doc = shown!(flip_vertical)]
pub fn flip_vertical(image: Image) -> Image {
    turn(TransformStep::FlipVertical, image)
}

/// The part of `image` that starts at `x`, `y` and is `width` wide and `height` high.
///
/// ```
/// let image = crop(0, 0, 60, 30, circle(30, Solid, CHOCOLATE));
/// assert_eq!((image_width(&image), image_height(&image)), (60.0, 30.0));
#[doc = shown!(crop)]
#[track_caller]
pub fn crop(
    x: impl Number,
    y: impl Number,
    width: impl Number,
    height: impl Number,
    image: Image,
) -> Image {
    let args = Arguments("crop");
    cut(args.point(["x", "y"], x, y), args.size(width, height), image)
}

/// The part of `image` at the two places that is `width` wide and `height` high.
///
/// ```
/// let ball = circle(40, Solid, CHOCOLATE);
/// let image = crop_align(XPlace::Right, YPlace::Top, 40, 40, ball.clone());
/// assert_eq!(image, crop(40, 0, 40, 40, ball));
#[doc = shown!(crop_align)]
#[track_caller]
pub fn crop_align(
    x_place: XPlace,
    y_place: YPlace,
    width: impl Number,
    height: impl Number,
    image: Image,
) -> Image {
    let args = Arguments("crop_align");
    let size = args.size(width, height);
    let window = Layout { pinhole: Some(size / 2.0), ..Layout::of_size(size) };
    cut(
        args.point_at(&image.layout(), x_place, y_place) - args.point_at(&window, x_place, y_place),
        size,
        image,
    )
}

/// `image` with a black line along the inside of its box, which shows where the box is.
///
/// ```
/// let image = frame(ellipse(70, 40, Solid, LIGHT_BLUE));
/// assert_eq!((image_width(&image), image_height(&image)), (70.0, 40.0));
#[doc = shown!(frame)]
#[track_caller]
pub fn frame(image: Image) -> Image {
    color_frame(BLACK, image)
}

/// Like [`frame`], in another colour.
///
/// ```
/// let image = color_frame(RED, ellipse(70, 40, Solid, LIGHT_BLUE));
/// assert_eq!((image_width(&image), image_height(&image)), (70.0, 40.0));
#[doc = shown!(color_frame)]
#[track_caller]
pub fn color_frame(color: impl AsColor, image: Image) -> Image {
    let border = border(image.size(), color.to_color());
    add_cropped(image, border.at(Posn::default()))
}

fn turn(step: TransformStep, image: Image) -> Image {
    let matrix = step.matrix();
    let bounds = extent(&image, matrix);
    let pinhole = image.layout().pinhole.map(|it| matrix.apply(it) - bounds.origin());
    let layout = Layout { pinhole, ..Layout::of_size(bounds.size()) };
    match turned_at_once(step, &image) {
        Some((step, image)) => {
            let at = -extent(&image, step.matrix()).origin();
            Image::group(layout, Effect::Transform(step), Parts::One([image.at(at)]))
        }
        None => {
            Image::group(layout, Effect::Transform(step), Parts::One([image.at(-bounds.origin())]))
        }
    }
}

/// A long run of turns and flips as one of each, or a picture that is turned on every tick would
/// take ever longer to measure.
fn turned_at_once(step: TransformStep, mut image: &Image) -> Option<(TransformStep, Image)> {
    const LONGEST_RUN: usize = 3;
    let (mut transform, mut run) = (Transform::IDENTITY.with(step), 1);
    while let Content::Group(Effect::Transform(step), Parts::One([part])) = &image.0.content
        && !matches!(step, TransformStep::Scale(..))
    {
        transform = transform.with(*step);
        run += 1;
        image = &part.image;
    }
    (run > LONGEST_RUN).then(|| {
        let is_mirrored = transform.handedness < 0.0;
        let image = if is_mirrored { flip_vertical(image.clone()) } else { image.clone() };
        (TransformStep::Rotate(transform.turn), image)
    })
}

fn stretch(x: f64, y: f64, image: Image) -> Image {
    let Layout { size, baseline, pinhole } = image.layout();
    let scaled = |it: Posn| Posn { x: it.x * x, y: it.y * y };
    let layout =
        Layout { size: scaled(size), baseline: baseline * y, pinhole: pinhole.map(scaled) };
    Image::group(
        layout,
        Effect::Transform(TransformStep::Scale(x, y)),
        Parts::One([image.at(Posn::default())]),
    )
}

fn cut(corner: Posn, size: Posn, image: Image) -> Image {
    let Layout { baseline, pinhole, .. } = image.layout();
    let layout =
        Layout { size, baseline: baseline.min(size.y), pinhole: pinhole.map(|it| it - corner) };
    // When the crop is scaled or turned, a bitmap's pixels outside it must not blend into its edge.
    let kept = Rect::of_size(size).shifted(corner);
    let image = with_lone_bitmap(&image, kept, &BitmapView::within).unwrap_or(image);
    Image::group(layout, Effect::Crop, Parts::One([image.at(-corner)]))
}
