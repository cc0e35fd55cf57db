//! Scenes: images that keep their size, whatever is placed on them.

use std::borrow::Borrow;

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::posn::Posn;

use super::shapes::rectangle_of;
use super::stack::{PinholeOf, join};
use crate::checks::ImageArguments;
use crate::style::constants::{BLACK, WHITE};
use crate::style::{AsColor, Color, Paint, Pen, PenJoin, XPlace, YPlace};
use crate::tree::{Effect, Image, Layout, Parts};

const CENTER: (XPlace, YPlace) = (XPlace::Center, YPlace::Center);

/// A white rectangle with a thin black border, to place images on.
///
/// ```
/// let image = empty_scene(120, 60);
/// assert_eq!((image_width(&image), image_height(&image)), (120.0, 60.0));
#[doc = shown!(empty_scene)]
#[track_caller]
pub fn empty_scene(width: impl Number, height: impl Number) -> Image {
    bordered(Arguments("empty_scene").size(width, height), WHITE)
}

/// An [`empty_scene`] of another colour.
///
/// ```
/// let image = empty_scene_color(120, 60, SKY_BLUE);
/// assert_eq!(empty_scene_color(120, 60, WHITE), empty_scene(120, 60));
#[doc = shown!(empty_scene_color)]
#[track_caller]
pub fn empty_scene_color(width: impl Number, height: impl Number, color: impl AsColor) -> Image {
    bordered(Arguments("empty_scene_color").size(width, height), color.to_color())
}

/// `scene` with the centre of `image` at `x`, `y`. What sticks out is cut off.
///
/// `x` counts from the scene's left edge, and `y` down from its top.
///
/// ```
/// let image = place_image(circle(20, Solid, RED), 110, 25, empty_scene(120, 60));
/// assert_eq!((image_width(&image), image_height(&image)), (120.0, 60.0));
#[doc = shown!(place_image)]
#[track_caller]
pub fn place_image(
    image: Image,
    x: impl Number, // a Posn goes in as two numbers: place_image(image, posn.x, posn.y, scene)
    y: impl Number,
    scene: Image,
) -> Image {
    let args = Arguments("place_image");
    place(args, image, args.point(["x", "y"], x, y), CENTER, scene)
}

/// Like [`place_image`], but puts the given places of `image` at `x`, `y`.
///
/// ```
/// let (post, field) = (rectangle(10, 40, Solid, BROWN), empty_scene(120, 60));
/// let image = place_image_align(post.clone(), 20, 60, XPlace::Left, YPlace::Bottom, field.clone());
/// assert_eq!(image, place_image(post, 25, 40, field));
#[doc = shown!(place_image_align)]
#[track_caller]
pub fn place_image_align(
    image: Image,
    x: impl Number,
    y: impl Number,
    x_place: XPlace,
    y_place: YPlace,
    scene: Image,
) -> Image {
    let args = Arguments("place_image_align");
    place(args, image, args.point(["x", "y"], x, y), (x_place, y_place), scene)
}

/// Like [`place_image`], but `y` counts up from the bottom of the scene.
///
/// ```
/// let (ball, field) = (circle(10, Solid, RED), empty_scene(120, 60));
/// let image = put_image(ball.clone(), 30, 10, field.clone());
/// assert_eq!(image, place_image(ball, 30, 50, field));
#[doc = shown!(put_image)]
#[track_caller]
pub fn put_image(image: Image, x: impl Number, y: impl Number, scene: Image) -> Image {
    let args = Arguments("put_image");
    let Posn { x, y } = args.point(["x", "y"], x, y);
    place(args, image, Posn { x, y: scene.size().y.round_ties_even() - y }, CENTER, scene)
}

/// `scene` with each of the `images` centred on the matching one of the `posns`, the first on top.
///
/// ```
/// let balls = [RED, GOLD].map(|color| circle(15, Solid, color));
/// let image = place_images(balls, [make_posn(50, 25), make_posn(68, 35)], empty_scene(120, 60));
/// assert_eq!((image_width(&image), image_height(&image)), (120.0, 60.0));
#[doc = shown!(place_images)]
#[track_caller]
pub fn place_images(
    images: impl IntoIterator<Item = Image>,
    posns: impl IntoIterator<Item = impl Borrow<Posn>>, // write each as make_posn(x, y)
    scene: Image,
) -> Image {
    let posns = posns.into_iter().map(|posn| *posn.borrow()).collect();
    place_all(Arguments("place_images"), images.into_iter().collect(), posns, CENTER, scene)
}

/// Like [`place_images`], but puts the given places of each image at its posn.
///
/// ```
/// let trees = [30, 50].map(|side| triangle(side, Solid, DARK_GREEN));
/// let feet = [make_posn(30, 55), make_posn(80, 55)];
/// let image = place_images_align(trees, feet, XPlace::Center, YPlace::Bottom, empty_scene(120, 60));
/// assert_eq!((image_width(&image), image_height(&image)), (120.0, 60.0));
#[doc = shown!(place_images_align)]
#[track_caller]
pub fn place_images_align(
    images: impl IntoIterator<Item = Image>,
    posns: impl IntoIterator<Item = impl Borrow<Posn>>, // write each as make_posn(x, y)
    x_place: XPlace,
    y_place: YPlace,
    scene: Image,
) -> Image {
    let posns = posns.into_iter().map(|posn| *posn.borrow()).collect();
    place_all(
        Arguments("place_images_align"),
        images.into_iter().collect(),
        posns,
        (x_place, y_place),
        scene,
    )
}

/// Once the outer half is cut off, this is a line one pixel wide just inside a box.
#[track_caller]
pub(crate) fn border(size: Posn, color: Color) -> Image {
    rectangle_of(size, Paint::Stroke(Pen { width: 2.0, join: PenJoin::Miter, ..Pen::thin(color) }))
}

#[track_caller]
fn bordered(size: Posn, color: Color) -> Image {
    let parts = [rectangle_of(size, Paint::Fill(color)), border(size, BLACK)];
    Image::group(
        Layout::of_size(size),
        Effect::Crop,
        Parts::Two(parts.map(|part| part.at(Posn::default()))),
    )
}

#[track_caller]
fn place(args: Arguments, image: Image, at: Posn, places: (XPlace, YPlace), scene: Image) -> Image {
    let corner = at - args.point_at(&image.layout(), places.0, places.1);
    let uncut = join(&image.layout(), -corner, &scene.layout(), PinholeOf::Bottom).layout;
    let layout = Layout { baseline: uncut.baseline.min(scene.size().y), ..scene.layout() };
    Image::group(layout, Effect::Crop, Parts::Two([scene.at(Posn::default()), image.at(corner)]))
}

#[track_caller]
fn place_all(
    args: Arguments,
    images: Vec<Image>,
    posns: Vec<Posn>,
    places: (XPlace, YPlace),
    mut scene: Image,
) -> Image {
    if images.len() != posns.len() {
        let rule = format!("as many as the images ({})", images.len());
        args.refuse("posns", &rule, &format_args!("{} long", posns.len()));
    }
    for (image, posn) in images.into_iter().zip(posns).rev() {
        if !(posn.x.is_finite() && posn.y.is_finite()) {
            args.refuse("posns", "made of finite numbers", &format_args!("a list with {posn:?}"));
        }
        scene = place(args, image, posn, places, scene);
    }
    scene
}
