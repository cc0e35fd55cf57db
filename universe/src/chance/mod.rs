//! Random numbers that a replay draws again.

mod generator;

use std::fmt::Debug;

#[cfg(target_family = "wasm")]
pub(crate) use generator::restart_thread_chance;
pub(crate) use generator::{take_seed_for_run, take_seed_for_simulation};
use universe_base::Generator;
use universe_base::argument::Arguments;

/// A number type that [`random`] can draw: `f32`, `f64`, or an integer of up to 64 bits.
#[diagnostic::on_unimplemented(
    message = "`random` draws numbers, but this is a `{Self}`",
    label = "not a number",
    note = "to pick one item of a list, use `random_choice(&list)`"
)]
pub trait RandomNumber: Copy + Debug + Default + PartialOrd + Sealed {}

#[diagnostic::on_unimplemented(message = "`random` draws numbers, but this is a `{Self}`")]
pub trait Sealed: Sized {
    /// `None` if no number lies from `low` up to `high`.
    fn draw(low: Self, high: Self) -> Option<Self>;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl RandomNumber for $integer {}

        impl Sealed for $integer {
            fn draw(low: Self, high: Self) -> Option<Self> {
                let span = (low < high).then(|| (high as i128 - low as i128) as u64)?;
                Some((low as i128 + i128::from(generator::draw(|g| g.below(span)))) as Self)
            }
        }
    )*};
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl RandomNumber for $float {}

        impl Sealed for $float {
            fn draw(low: Self, high: Self) -> Option<Self> {
                let span = (low < high && (high - low).is_finite()).then_some(high - low)?;
                let drawn = low + span * generator::draw(Generator::fraction) as Self;
                Some(drawn.min(high.next_down()))
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
floats!(f32 f64);

/// A random number from 0 up to, but not including, `bound`, and of the same type.
///
/// `random(6)` is one of 0 to 5, and `random(1.0)` is any fraction. Use this rather than another
/// crate's generator: a replay draws the same numbers again.
///
/// ```
/// use universe::prelude::*;
///
/// let die = 1 + random(6);
/// assert!((1..=6).contains(&die));
/// ```
#[track_caller]
pub fn random<N: RandomNumber>(bound: N) -> N {
    match N::draw(N::default(), bound) {
        Some(drawn) => drawn,
        None => Arguments("random").refuse("bound", "a finite number above 0", &bound),
    }
}

/// A random number from `low` up to, but not including, `high`.
///
/// ```
/// # use universe::prelude::*;
/// let speed: f64 = random_between(-3.0, 3.0);
/// assert!(speed.abs() <= 3.0);
/// ```
#[track_caller]
pub fn random_between<N: RandomNumber>(low: N, high: N) -> N {
    let Some(drawn) = N::draw(low, high) else {
        let rule = format!("a finite number above `low` ({low:?})");
        Arguments("random_between").refuse("high", &rule, &high)
    };
    drawn
}

/// One of `items`, each as likely as the others.
///
/// ```
/// # use universe::prelude::*;
/// let color = random_choice(&[RED, BLUE]);
/// assert!(color == RED || color == BLUE);
/// ```
#[track_caller]
pub fn random_choice<T: Clone>(items: &[T]) -> T {
    if items.is_empty() {
        Arguments("random_choice").refuse("items", "one item or more", &format_args!("empty"));
    }
    items[random(items.len())].clone()
}

/// The same items in a random order.
///
/// ```
/// # use universe::prelude::*;
/// let mut cards = shuffle(1..=4);
/// cards.sort();
/// assert_eq!(cards, [1, 2, 3, 4]);
/// ```
pub fn shuffle<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    for last in (1..items.len()).rev() {
        items.swap(last, random(last + 1));
    }
    items
}

/// Fixes what [`random`] draws from here on, also in the programs that start afterwards.
///
/// Begin a test with it, and the test goes the same way each time.
///
/// ```
/// # use universe::prelude::*;
/// random_seed(7);
/// let first = random(1000);
/// random_seed(7);
/// assert_eq!(random(1000), first);
/// ```
pub fn random_seed(seed: u64) {
    generator::reseed(seed);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_reach_both_ends_and_stay_inside() {
        random_seed(1);
        let drawn: std::collections::BTreeSet<i8> =
            (0..5000).map(|_| random_between(i8::MIN, i8::MAX)).collect();
        assert!(drawn.into_iter().eq(i8::MIN..i8::MAX));
        assert_eq!(random_between(1.0_f32, 1.0_f32.next_up()), 1.0);
    }

    #[test]
    #[should_panic = "random: `bound` must be a finite number above 0, but it is 0"]
    fn an_empty_range_is_refused() {
        random(0);
    }
}
