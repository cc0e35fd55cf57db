//! Images at a [`Posn`]: placing them, and what they touch.

use universe_base::argument::Arguments;
use universe_base::posn::{Posn, make_posn};
use universe_image::api::{Image, clear_pinhole, crop, image_height, image_width, place_image};
use universe_image::drawn_pixels;

/// Two images are compared in squares of this side, so that large ones take little memory.
const SQUARE: usize = 256;

/// `scene` with the centre of `image` at `posn`: [`place_image`] for a [`Posn`].
///
/// ```
/// use universe::{game::*, prelude::*};
///
/// let (ball, field) = (circle(5, Solid, RED), empty_scene(60, 40));
/// let placed = place_at(ball.clone(), make_posn(10, 20), field.clone());
/// assert_eq!(placed, place_image(ball, 10, 20, field));
/// ```
#[track_caller]
pub fn place_at(image: Image, posn: Posn, scene: Image) -> Image {
    let Posn { x, y } = finite("place_at", "posn", posn);
    place_image(image, x, y, scene)
}

/// Whether two images, with their centres at the two posns, both draw on some pixel.
///
/// What is see-through doesn't count, such as the corners around a circle. To ask about an image's
/// whole box, pass a solid rectangle of its size. Boxes that only touch don't overlap.
///
/// ```
/// use universe::{game::*, prelude::*};
///
/// let ball = circle(10, Solid, RED);
/// assert!(overlaps(&ball, make_posn(0, 0), &ball, make_posn(18, 0)));
/// assert!(!overlaps(&ball, make_posn(0, 0), &ball, make_posn(18, 18)));
/// ```
#[doc(alias = "collide")]
#[track_caller]
pub fn overlaps(one: &Image, one_posn: Posn, other: &Image, other_posn: Posn) -> bool {
    let one_corner = finite("overlaps", "one_posn", one_posn) - size_of(one) / 2.0;
    let other_corner = finite("overlaps", "other_posn", other_posn) - size_of(other) / 2.0;
    let (one_end, other_end) = (one_corner + size_of(one), other_corner + size_of(other));
    let start = make_posn(one_corner.x.max(other_corner.x), one_corner.y.max(other_corner.y));
    let size = make_posn(one_end.x.min(other_end.x), one_end.y.min(other_end.y)) - start;
    if size.x <= 1e-9 || size.y <= 1e-9 {
        return false;
    }
    let (width, height) = (size.x.ceil() as usize, size.y.ceil() as usize);
    for y in (0..height).step_by(SQUARE) {
        for x in (0..width).step_by(SQUARE) {
            let (corner, size) = (start + make_posn(x, y), (width - x, height - y));
            let size = (size.0.min(SQUARE), size.1.min(SQUARE));
            let ones = drawn_in(one, corner - one_corner, size);
            let others = drawn_in(other, corner - other_corner, size);
            if ones.into_iter().zip(others).any(|(one, other)| one && other) {
                return true;
            }
        }
    }
    false
}

/// Whether `point`, such as the mouse, is on `image` when that has its centre at `posn`.
///
/// What is see-through doesn't count, so give a button a solid shape behind its words.
///
/// ```
/// use universe::{game::*, prelude::*};
///
/// let (ball, center) = (circle(10, Solid, RED), make_posn(50, 50));
/// assert!(is_on(make_posn(58, 50), &ball, center));
/// assert!(!is_on(make_posn(58, 58), &ball, center));
/// ```
#[doc(alias = "contains")]
#[track_caller]
pub fn is_on(point: Posn, image: &Image, posn: Posn) -> bool {
    let size = size_of(image);
    let Posn { x, y } =
        finite("is_on", "point", point) - finite("is_on", "posn", posn) + size / 2.0;
    let is_in_box = (0.0..size.x).contains(&x) && (0.0..size.y).contains(&y);
    is_in_box && drawn_in(image, make_posn(x.floor(), y.floor()), (1, 1))[0]
}

/// For each pixel of a part of `image`, whether anything is drawn there.
fn drawn_in(image: &Image, corner: Posn, (width, height): (usize, usize)) -> Vec<bool> {
    let part = clear_pinhole(crop(corner.x, corner.y, width, height, image.clone()));
    drawn_pixels(&part, width, height)
}

#[track_caller]
fn finite(function: &'static str, argument: &str, posn: Posn) -> Posn {
    if !(posn.x.is_finite() && posn.y.is_finite()) {
        Arguments(function).refuse(argument, "made of finite numbers", &posn);
    }
    posn
}

fn size_of(image: &Image) -> Posn {
    make_posn(image_width(image), image_height(image))
}
