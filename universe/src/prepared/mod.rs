//! What a student's code calls once `cargo universe` has prepared it, to run its tests or to try an
//! expression. The command's `prepare/macros.txt` has the calls.

mod trying;

use std::fmt::Debug;
use std::panic::{self, Location};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

pub use trying::{ShowAnything, ShowDebug, Tried};
use universe_engine::program::describe;
use universe_image::api::Image;
use universe_image::{Difference, observe_differences};

use crate::protocol::Fact;
use crate::system;

/// Tells of a piece of code, the first time that it runs.
pub fn reach(is_reached: &AtomicBool, piece: u64) {
    if !is_reached.load(Ordering::Relaxed) {
        is_reached.store(true, Ordering::Relaxed);
        Fact::Reached(piece).tell();
    }
}

/// The name of the test that a page is to run, in place of its game.
pub fn test_to_run() -> Option<String> {
    system::var_os("UNIVERSE_TEST")?.into_string().ok()
}

/// The first call of each test. From now on a failure is told as data.
pub fn begin_test() {
    static BEGUN: Once = Once::new();
    BEGUN.call_once(|| {
        observe_differences(tell_pictures);
        panic::set_hook(Box::new(|info| {
            let place = info.location().unwrap_or(Location::caller());
            let place = format!("{}:{}", place.file(), place.line());
            Fact::Panic { place: &place, message: info.payload_as_str().unwrap_or("") }.tell();
        }));
    });
}

/// The two sides of an `assert_eq!` that has failed. Rust prefers the method for two images.
pub struct Unequal<'a, A: ?Sized, B: ?Sized>(pub &'a A, pub &'a B);

impl Unequal<'_, Image, Image> {
    /// Tells their expressions and their pictures.
    pub fn tell(&self) {
        tell_pictures(&Difference::of(self.0, self.1));
    }
}

/// What [`Unequal`] does for all other values.
pub trait TellValues {
    /// Tells how both print.
    fn tell(&self);
}

impl<A: Debug + ?Sized, B: Debug + ?Sized> TellValues for Unequal<'_, A, B> {
    fn tell(&self) {
        tell_values(&self.0, &self.1);
    }
}

fn tell_values(got: &dyn Debug, expected: &dyn Debug) {
    Fact::Got(&describe(got)).tell();
    Fact::Expected(&describe(expected)).tell();
}

fn tell_pictures(difference: &Difference) {
    tell_values(difference.actual, difference.expected);
    for (index, png) in difference.pictures().iter().flatten().enumerate() {
        Fact::Picture(index, png).tell();
    }
}
