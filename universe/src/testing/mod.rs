//! Comparisons for tests where `==` is too strict.
//!
//! ```
//! use universe::{prelude::*, testing::*};
//!
//! assert_within(0.1 + 0.2, 0.3, 0.0001);
//! assert!(image_distance(circle(50, Solid, RED), regular_polygon(3.14, 100, Solid, RED)) < 0.02);
//! ```

mod within;

use std::borrow::Borrow;
use std::fmt::Debug;

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_image::api::Image;
use universe_image::mean_difference;

/// Fails a test unless two values are the same, but for numbers and posns that are at most
/// `tolerance` apart.
///
/// Sums of `f64` are rarely exact, so `assert_eq!` fails on them where it should not. This takes a
/// whole world too, and compares all that its `Debug` shows.
///
/// ```
/// use universe::{prelude::*, testing::*};
///
/// assert_within(2.0_f64.sqrt(), 1.414, 0.001);
/// assert_within(make_posn(3, 4.01), make_posn(3, 4), 0.1);
///
/// #[derive(Debug)]
/// struct Ball {
///     heights: Vec<f64>,
///     is_rising: bool,
/// }
/// let ball = Ball { heights: vec![0.1 + 0.2], is_rising: true };
/// assert_within(ball, Ball { heights: vec![0.3], is_rising: true }, 0.001);
/// ```
///
/// ```should_panic
/// # use universe::testing::*;
/// assert_within(1.5, 1, 0.1); // 1.5 is not within 0.1 of 1: they are 0.5 apart
/// ```
#[doc(alias = "check-within")]
#[track_caller]
pub fn assert_within(actual: impl Debug, expected: impl Debug, tolerance: impl Number) {
    let tolerance = Arguments("assert_within").non_negative("tolerance", tolerance);
    if let Some(difference) = within::difference(&actual, &expected, tolerance) {
        panic!("{difference}");
    }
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
