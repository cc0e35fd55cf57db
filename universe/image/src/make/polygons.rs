//! Polygons and stars.

use std::f64::consts::{FRAC_PI_2, TAU};

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::posn::Posn;

use crate::style::{AsMode, ColorOrPen, Paint};
use crate::tree::{Call, Geometry, Image, Layout, Polygon, PulledPoint, Rect};

/// The most sides or points that can be asked for by number.
const MOST_CORNERS: usize = 1_000_000;

/// The polygon through three or more `corners`, which are [`Posn`]s or [`PulledPoint`]s.
///
/// Only their places relative to each other matter.
///
/// ```
/// let corners = [make_posn(0, 0), make_posn(60, 20), make_posn(0, 40), make_posn(15, 20)];
/// let image = polygon(corners, Solid, PLUM);
/// assert_eq!((image_width(&image), image_height(&image)), (60.0, 40.0));
#[doc = shown!(polygon)]
#[track_caller]
pub fn polygon(
    corners: impl IntoIterator<Item = impl Into<PulledPoint>>, // write each as make_posn(x, y)
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("polygon");
    checked_polygon(
        args,
        corners.into_iter().map(Into::into).collect(),
        Paint::of_shape(args, mode, color),
    )
    .0
}

/// A diamond with four equal sides, and `angle` degrees at its top and bottom.
///
/// ```
/// let image = rhombus(40, 60, Solid, MAGENTA);
/// assert_eq!((image_width(&image), image_height(&image)), (40.0, 69.0));
#[doc = shown!(rhombus)]
#[track_caller]
pub fn rhombus(
    side: impl Number,
    angle: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("rhombus");
    let side = args.non_negative("side", side);
    let angle = args.finite("angle", angle);
    let [right, left] = spread(side, angle);
    polygon_through(
        Call::new(args, &[side, angle]),
        &[Posn::default(), right, left + right, left],
        Paint::of_shape(args, mode, color),
    )
}

/// A polygon with `side_count` equal sides and equal corners.
///
/// ```
/// let image = regular_polygon(25, 6, Solid, GOLDENROD);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 43.0));
#[doc = shown!(regular_polygon)]
#[track_caller]
pub fn regular_polygon(
    side: impl Number,
    side_count: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("regular_polygon");
    let side = args.non_negative("side", side);
    let count = args.whole("side_count", side_count.to_f64(), 3, MOST_CORNERS);
    star_of(
        Call::new(args, &[side, count as f64]),
        side,
        count,
        1,
        Paint::of_shape(args, mode, color),
    )
}

/// A regular polygon whose sides bulge: each corner has this `pull` and `angle`.
///
/// See [`PulledPoint`].
///
/// ```
/// let flower = pulled_regular_polygon(30, 5, 0.6, 80, Solid, HOT_PINK);
/// assert_eq!(image_width(&flower), image_width(&regular_polygon(30, 5, Solid, RED)));
/// let image = place_image(flower, 45, 45, empty_scene(90, 90));
#[doc = shown!(pulled_regular_polygon)]
#[track_caller]
pub fn pulled_regular_polygon(
    side: impl Number,
    side_count: impl Number,
    pull: impl Number,
    angle: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("pulled_regular_polygon");
    let side = args.non_negative("side", side);
    let count = args.whole("side_count", side_count.to_f64(), 3, MOST_CORNERS);
    let (pull, angle) = (args.finite("pull", pull), args.finite("angle", angle));
    let pulled = |Posn { x, y }| PulledPoint {
        lpull: pull,
        langle: angle,
        x,
        y,
        rpull: pull,
        rangle: -angle,
    };
    let corners = regular_corners(side, count).into_iter().map(pulled).collect();
    polygon_in_box(
        Call::new(args, &[side, count as f64, pull, angle]),
        corners,
        Paint::of_shape(args, mode, color),
    )
    .0
}

/// A star with five points, of which neighbours are `side` apart.
///
/// ```
/// let image = star(40, Solid, GOLD);
/// assert_eq!(image, star_polygon(40, 5, 2, Solid, GOLD));
#[doc = shown!(star)]
#[track_caller]
pub fn star(side: impl Number, mode: impl AsMode, color: impl ColorOrPen) -> Image {
    let args = Arguments("star");
    let side = args.non_negative("side", side);
    star_of(Call::new(args, &[side]), side, 5, 2, Paint::of_shape(args, mode, color))
}

/// A star that joins every `step_count`th corner of a regular polygon.
///
/// The two counts must have no common factor, so that the line reaches every corner.
///
/// ```
/// let image = star_polygon(30, 7, 3, Outline, DARK_RED);
/// assert_eq!(image_width(&image), 67.0);
#[doc = shown!(star_polygon)]
#[track_caller]
pub fn star_polygon(
    side: impl Number,
    side_count: impl Number,
    step_count: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("star_polygon");
    let side = args.non_negative("side", side);
    let count = args.whole("side_count", side_count.to_f64(), 3, MOST_CORNERS);
    let step = args.whole("step_count", step_count.to_f64(), 1, count - 1);
    if greatest_common_divisor(count, step) != 1 {
        args.refuse("step_count", &format!("without a factor in common with {count}"), &step);
    }
    star_of(
        Call::new(args, &[side, count as f64, step as f64]),
        side,
        count,
        step,
        Paint::of_shape(args, mode, color),
    )
}

/// A star with `point_count` points, whose corners lie on two circles in turn.
///
/// ```
/// let image = radial_star(12, 20, 36, Solid, ORANGE);
/// assert_eq!((image_width(&image), image_height(&image)), (68.0, 68.0));
#[doc = shown!(radial_star)]
#[track_caller]
pub fn radial_star(
    point_count: impl Number,
    inner_radius: impl Number,
    outer_radius: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("radial_star");
    let count = args.whole("point_count", point_count.to_f64(), 2, MOST_CORNERS);
    let inner = args.non_negative("inner_radius", inner_radius);
    let outer = args.non_negative("outer_radius", outer_radius);
    let call = Call::new(args, &[count as f64, inner, outer]);
    polygon_through(call, &radial_corners(count, inner, outer), Paint::of_shape(args, mode, color))
}

/// The polygon, and where its box starts among its corners.
#[track_caller]
pub(super) fn checked_polygon(
    args: Arguments,
    corners: Vec<PulledPoint>,
    paint: Paint,
) -> (Image, Posn) {
    if corners.len() < 3 {
        args.refuse("corners", "3 or more points", &format_args!("{} points", corners.len()));
    }
    if let Some(bad) = corners.iter().find(|corner| !corner.numbers().iter().all(|n| n.is_finite()))
    {
        let value = format_args!("a list with {}", bad.expression());
        args.refuse("corners", "made of finite numbers", &value);
    }
    polygon_in_box(Call::new(args, &[]), corners, paint)
}

#[track_caller]
fn polygon_in_box(call: Call, corners: Vec<PulledPoint>, paint: Paint) -> (Image, Posn) {
    let bounds = Rect::around(corners.iter().map(PulledPoint::posn));
    let polygon = Box::new(Polygon { corners, shift: -bounds.origin(), call });
    (
        Image::shape(Layout::of_size(bounds.size()), Geometry::Polygon(polygon), paint),
        bounds.origin(),
    )
}

#[track_caller]
pub(super) fn polygon_through(call: Call, corners: &[Posn], paint: Paint) -> Image {
    polygon_in_box(call, corners.iter().map(PulledPoint::from).collect(), paint).0
}

/// Joins every `step`th corner of a regular polygon.
#[track_caller]
pub(super) fn star_of(call: Call, side: f64, count: usize, step: usize, paint: Paint) -> Image {
    let corners = regular_corners(side, count);
    let order = std::iter::successors(Some(0), |index| Some((index + step) % count));
    polygon_in_box(call, order.take(count).map(|index| corners[index].into()).collect(), paint).0
}

pub(super) fn polar(length: f64, radians: f64) -> Posn {
    Posn { x: length * radians.cos(), y: length * radians.sin() }
}

/// The right and left ends of two sides that hang from the origin, `degrees` apart.
pub(super) fn spread(side: f64, degrees: f64) -> [Posn; 2] {
    let half = degrees.rem_euclid(360.0).to_radians() / 2.0;
    [polar(side, FRAC_PI_2 - half), polar(side, FRAC_PI_2 + half)]
}

fn regular_corners(side: f64, count: usize) -> Vec<Posn> {
    let walk = |corner: &mut Posn, index| {
        let next = *corner + polar(side, -TAU * (index as f64 / count as f64));
        Some(std::mem::replace(corner, next))
    };
    (0..count).scan(Posn::default(), walk).collect()
}

/// Racket takes one pixel off each radius.
fn radial_corners(count: usize, inner: f64, outer: f64) -> Vec<Posn> {
    let center = Posn { x: outer - 1.0, y: outer - 1.0 };
    let corner =
        |radius: f64, place: f64| center + polar(radius - 1.0, TAU * (place / count as f64));
    (0..count)
        .rev()
        .flat_map(|n| [corner(inner, n as f64), corner(outer, n as f64 - 0.5)])
        .collect()
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
