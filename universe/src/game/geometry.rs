//! Images at a [`Posn`]: placing them, and what they touch.

use std::borrow::Borrow;

use universe_base::argument::Arguments;
use universe_base::posn::Posn;
use universe_image::api::{Image, place_image};
use universe_image::{draws_at, overlap};

/// `scene` with the centre of `image` at `posn`: [`place_image`] for a [`Posn`].
///
/// ```
/// use universe::{game::*, prelude::*};
///
/// let (ball, field) = (circle(5, Solid, RED), empty_scene(60, 40));
/// let placed = place_at(ball.clone(), make_posn(10, 20), field.clone());
/// assert_eq!(placed, place_image(ball.clone(), 10, 20, field.clone()));
/// assert_eq!(placed, place_at(ball, &make_posn(10, 20), field));
/// ```
#[track_caller]
pub fn place_at(
    image: Image,
    posn: impl Borrow<Posn>, // write it as make_posn(x, y)
    scene: Image,
) -> Image {
    let Posn { x, y } = finite("place_at", "posn", *posn.borrow());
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
/// assert!(!overlaps(&ball, make_posn(0, 0), &ball, &make_posn(18, 18)));
/// ```
#[doc(alias = "collide")]
#[track_caller]
pub fn overlaps(
    one: &Image,
    one_posn: impl Borrow<Posn>,
    other: &Image,
    other_posn: impl Borrow<Posn>,
) -> bool {
    let one_posn = finite("overlaps", "one_posn", *one_posn.borrow());
    overlap(one, one_posn, other, finite("overlaps", "other_posn", *other_posn.borrow()))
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
/// assert!(!is_on(make_posn(58, 58), &ball, &center));
/// ```
#[doc(alias = "contains")]
#[track_caller]
pub fn is_on(point: impl Borrow<Posn>, image: &Image, posn: impl Borrow<Posn>) -> bool {
    let point = finite("is_on", "point", *point.borrow());
    draws_at(point, image, finite("is_on", "posn", *posn.borrow()))
}

#[track_caller]
fn finite(function: &'static str, argument: &str, posn: Posn) -> Posn {
    if !(posn.x.is_finite() && posn.y.is_finite()) {
        Arguments(function).refuse(argument, "made of finite numbers", &posn);
    }
    posn
}
