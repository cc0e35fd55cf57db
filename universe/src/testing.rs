//! Comparisons for tests where `==` is too strict.
//!
//! ```
//! use universe::{prelude::*, testing::*};
//!
//! assert_within(0.1 + 0.2, 0.3, 0.0001);
//! assert!(image_distance(circle(50, Solid, RED), regular_polygon(3.14, 100, Solid, RED)) < 0.02);
//! ```

use std::borrow::Borrow;
use std::fmt::Debug;

use universe_base::argument::Arguments;
use universe_base::distance::Distance;
use universe_base::number::Number;
use universe_image::api::Image;
use universe_image::mean_difference;

/// Fails a test unless two numbers, or two posns, are at most `tolerance` apart.
///
/// Sums of `f64` are rarely exact, so `assert_eq!` fails on them where it should not.
///
/// ```
/// use universe::{prelude::*, testing::*};
///
/// assert_within(2.0_f64.sqrt(), 1.414, 0.001);
/// assert_within(make_posn(3, 4.01), make_posn(3, 4), 0.1);
/// ```
///
/// ```should_panic
/// # use universe::testing::*;
/// assert_within(1.5, 1, 0.1); // 1.5 is not within 0.1 of 1: they are 0.5 apart
/// ```
#[doc(alias = "check-within")]
#[track_caller]
pub fn assert_within<A: Distance<E>, E: Debug>(actual: A, expected: E, tolerance: impl Number) {
    let tolerance = Arguments("assert_within").non_negative("tolerance", tolerance);
    let distance = actual.distance_to(&expected);
    let is_within = distance <= tolerance;
    assert!(
        is_within,
        "{actual:?} is not within {tolerance} of {expected:?}: they are {distance} apart"
    );
}

/// How far two images differ, from 0 if they look the same to 1 if each pixel is as unlike as
/// black and white.
///
/// They lie with their top left corners together. Where only one reaches, the other is transparent.
///
/// ```
/// use universe::{prelude::*, testing::*};
///
/// let white = square(10, Solid, WHITE);
/// let with_a_black_half = place_image(rectangle(10, 5, Solid, BLACK), 5, 2.5, white.clone());
/// assert_eq!(image_distance(&white, &white), 0.0);
/// assert_eq!(image_distance(&white, with_a_black_half), 0.5);
/// ```
#[track_caller]
pub fn image_distance(one: impl Borrow<Image>, other: impl Borrow<Image>) -> f64 {
    mean_difference(one.borrow(), other.borrow())
}
