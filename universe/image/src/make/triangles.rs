//! Triangles, by any three of their sides and angles.

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::posn::Posn;

use super::polygons::{polar, polygon_through, spread, star_of};
use crate::style::{AsMode, ColorOrPen, Paint};
use crate::tree::{Call, Image};

/// A triangle with three equal sides, pointing up.
///
/// ```
/// let image = triangle(50, Solid, FOREST_GREEN);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 43.0));
#[doc = shown!(triangle)]
#[track_caller]
pub fn triangle(side: impl Number, mode: impl AsMode, color: impl ColorOrPen) -> Image {
    let args = Arguments("triangle");
    let side = args.non_negative("side", side);
    star_of(Call::new(args, &[side]), side, 3, 1, Paint::of_shape(args, mode, color))
}

/// A triangle with a right angle at its bottom left.
///
/// ```
/// let image = right_triangle(60, 40, Solid, STEEL_BLUE);
/// assert_eq!((image_width(&image), image_height(&image)), (60.0, 40.0));
#[doc = shown!(right_triangle)]
#[track_caller]
pub fn right_triangle(
    width: impl Number,
    height: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("right_triangle");
    let Posn { x, y } = args.size(width, height);
    let corners = [Posn { x: 0.0, y: -y }, Posn::default(), Posn { x, y: 0.0 }];
    polygon_through(Call::new(args, &[x, y]), &corners, Paint::of_shape(args, mode, color))
}

/// A triangle with two equal sides, and `angle` degrees between them at the top.
///
/// ```
/// let image = isosceles_triangle(50, 120, Solid, SEA_GREEN);
/// assert_eq!((image_width(&image), image_height(&image)), (87.0, 25.0));
#[doc = shown!(isosceles_triangle)]
#[track_caller]
pub fn isosceles_triangle(
    side: impl Number,
    angle: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("isosceles_triangle");
    let side = args.non_negative("side", side);
    let angle = args.finite("angle", angle);
    let [right, left] = spread(side, angle);
    polygon_through(
        Call::new(args, &[side, angle]),
        &[Posn::default(), right, left],
        Paint::of_shape(args, mode, color),
    )
}

/// The triangle with these three sides.
///
/// Side c is the top edge. Corner A is its left end, B its right end, and C lies below.
/// Side a is opposite A, and side b is opposite B. Angles are in degrees.
///
/// ```
/// let image = triangle_sss(50, 40, 30, Solid, CORAL);
/// assert_eq!((image_width(&image), image_height(&image)), (30.0, 40.0));
#[doc = shown!(triangle_sss)]
#[track_caller]
pub fn triangle_sss(
    side_a: impl Number,
    side_b: impl Number,
    side_c: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("triangle_sss");
    let given @ [a, b, c] = [
        args.non_negative("side_a", side_a),
        args.non_negative("side_b", side_b),
        args.non_negative("side_c", side_c),
    ];
    for (name, side) in [("side_a", a), ("side_b", b), ("side_c", c)] {
        args.check(name, "at most the sum of the other two sides", side, 2.0 * side <= a + b + c);
    }
    let corner = third_corner(a, b, c);
    triangle_of(Call::new(args, &given), corner, c, Paint::of_shape(args, mode, color))
}

/// The triangle with this angle at A, and these sides b and c.
///
/// See [`triangle_sss`] for which is which.
///
/// ```
/// let image = triangle_ass(90, 40, 60, Solid, CORAL);
/// assert_eq!((image_width(&image), image_height(&image)), (60.0, 40.0));
#[doc = shown!(triangle_ass)]
#[track_caller]
pub fn triangle_ass(
    angle_a: impl Number,
    side_b: impl Number,
    side_c: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("triangle_ass");
    let given @ [at_a, b, c] = [
        args.finite("angle_a", angle_a),
        args.non_negative("side_b", side_b),
        args.non_negative("side_c", side_c),
    ];
    let corner = polar(b, radians(at_a));
    triangle_of(Call::new(args, &given), corner, c, Paint::of_shape(args, mode, color))
}

/// The triangle with this side a, angle at B and side c.
///
/// See [`triangle_sss`] for which is which.
///
/// ```
/// let image = triangle_sas(40, 90, 60, Solid, CORAL);
/// assert_eq!((image_width(&image), image_height(&image)), (60.0, 40.0));
#[doc = shown!(triangle_sas)]
#[track_caller]
pub fn triangle_sas(
    side_a: impl Number,
    angle_b: impl Number,
    side_c: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("triangle_sas");
    let given @ [a, at_b, c] = [
        args.non_negative("side_a", side_a),
        args.finite("angle_b", angle_b),
        args.non_negative("side_c", side_c),
    ];
    let corner = third_corner(a, third_side(a, c, at_b), c);
    triangle_of(Call::new(args, &given), corner, c, Paint::of_shape(args, mode, color))
}

/// The triangle with these sides a and b, and this angle at C.
///
/// See [`triangle_sss`] for which is which.
///
/// ```
/// let image = triangle_ssa(30, 40, 90, Solid, CORAL);
/// assert_eq!((image_width(&image), image_height(&image)), (50.0, 24.0));
#[doc = shown!(triangle_ssa)]
#[track_caller]
pub fn triangle_ssa(
    side_a: impl Number,
    side_b: impl Number,
    angle_c: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("triangle_ssa");
    let given @ [a, b, at_c] = [
        args.non_negative("side_a", side_a),
        args.non_negative("side_b", side_b),
        args.finite("angle_c", angle_c),
    ];
    let c = third_side(a, b, at_c);
    let corner = third_corner(a, b, c);
    triangle_of(Call::new(args, &given), corner, c, Paint::of_shape(args, mode, color))
}

/// The triangle with these angles at A and B, and this side c.
///
/// See [`triangle_sss`] for which is which.
///
/// ```
/// let image = triangle_aas(45, 45, 60, Solid, CORAL);
/// assert_eq!((image_width(&image), image_height(&image)), (60.0, 30.0));
#[doc = shown!(triangle_aas)]
#[track_caller]
pub fn triangle_aas(
    angle_a: impl Number,
    angle_b: impl Number,
    side_c: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("triangle_aas");
    let given @ [at_a, at_b, c] = [
        args.finite("angle_a", angle_a),
        args.finite("angle_b", angle_b),
        args.non_negative("side_c", side_c),
    ];
    let at_c = third_angle(args, at_a, "angle_b", at_b);
    let corner = polar(c * sine_ratio(at_b, at_c), radians(at_a));
    triangle_of(Call::new(args, &given), corner, c, Paint::of_shape(args, mode, color))
}

/// The triangle with this angle at A, side b and angle at C.
///
/// See [`triangle_sss`] for which is which.
///
/// ```
/// let image = triangle_asa(90, 40, 45, Solid, CORAL);
/// assert_eq!((image_width(&image), image_height(&image)), (40.0, 40.0));
#[doc = shown!(triangle_asa)]
#[track_caller]
pub fn triangle_asa(
    angle_a: impl Number,
    side_b: impl Number,
    angle_c: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("triangle_asa");
    let given @ [at_a, b, at_c] = [
        args.finite("angle_a", angle_a),
        args.non_negative("side_b", side_b),
        args.finite("angle_c", angle_c),
    ];
    let at_b = third_angle(args, at_a, "angle_c", at_c);
    let (corner, c) = (polar(b, radians(at_a)), b * sine_ratio(at_c, at_b));
    triangle_of(Call::new(args, &given), corner, c, Paint::of_shape(args, mode, color))
}

/// The triangle with this side a, and these angles at B and C.
///
/// See [`triangle_sss`] for which is which.
///
/// ```
/// let image = triangle_saa(40, 90, 45, Solid, CORAL);
/// assert_eq!((image_width(&image), image_height(&image)), (40.0, 40.0));
#[doc = shown!(triangle_saa)]
#[track_caller]
pub fn triangle_saa(
    side_a: impl Number,
    angle_b: impl Number,
    angle_c: impl Number,
    mode: impl AsMode,
    color: impl ColorOrPen,
) -> Image {
    let args = Arguments("triangle_saa");
    let given @ [a, at_b, at_c] = [
        args.non_negative("side_a", side_a),
        args.finite("angle_b", angle_b),
        args.finite("angle_c", angle_c),
    ];
    let at_a = third_angle(args, at_b, "angle_c", at_c);
    let corner = polar(a * sine_ratio(at_b, at_a), radians(at_a));
    let c = a * sine_ratio(at_c, at_a);
    triangle_of(Call::new(args, &given), corner, c, Paint::of_shape(args, mode, color))
}

/// The triangle from A at the origin, along side `c` to B, and on to `corner` C.
#[track_caller]
fn triangle_of(call: Call, corner: Posn, c: f64, paint: Paint) -> Image {
    polygon_through(call, &[Posn::default(), Posn { x: c, y: 0.0 }, corner], paint)
}

fn radians(degrees: f64) -> f64 {
    degrees.rem_euclid(360.0) / 180.0 * std::f64::consts::PI
}

/// Corner C, by the law of cosines.
fn third_corner(a: f64, b: f64, c: f64) -> Posn {
    let cosine = if b * c == 0.0 { 0.0 } else { (b * b + c * c - a * a) / (2.0 * b * c) };
    polar(b, cosine.clamp(-1.0, 1.0).acos())
}

fn third_side(one: f64, other: f64, between: f64) -> f64 {
    (one * one + other * other - 2.0 * one * other * radians(between).cos()).max(0.0).sqrt()
}

#[track_caller]
fn third_angle(args: Arguments, first: f64, name: &str, second: f64) -> f64 {
    let third = 180.0 - first - second;
    // As in Racket, an angle outside this range mirrors the triangle.
    let are_inner = [first, second].iter().all(|angle| (0.0..=180.0).contains(angle));
    let meet = radians(third).sin().abs() > 1e-12 && !(are_inner && third < 0.0);
    let rule = format!("below {}, to leave room for a third angle", 180.0 - first);
    args.check(name, &rule, second, meet);
    third
}

/// Two sides are to each other as the sines of the opposite angles.
fn sine_ratio(one: f64, other: f64) -> f64 {
    radians(one).sin() / radians(other).sin()
}
