//! Reads saved data before a run.

use universe_engine::program::lent_generator;
use universe_engine::saved::{Slot, from_saved, value_of};
use universe_sexp::api::FromSexp;

#[cfg(target_family = "wasm")]
use crate::browser::read_saved;
#[cfg(not(target_family = "wasm"))]
use crate::desktop::read_saved;

/// The value that [`remember`](crate::BigBang::remember) saved under `name` when this program
/// last ran, or else `default`.
///
/// Call it to build the first world; a handler may not. A replay gets what its recording got, and
/// a test gets `default`. A saved value that is broken or of another type is set aside, with a
/// warning.
///
/// ```
/// use universe::{game::*, prelude::*};
///
/// let program = || big_bang(remembered("presses", 0)).on_key(|n, _key| n + 1);
/// assert_eq!(simulate(program()).tap('a').state(), 1);
///
/// // To give a test a saved value, write it as a recording does:
/// assert_eq!(simulate_recording("(remembered \"presses\" 40)", program).tap('a').state(), 41);
/// ```
#[track_caller]
pub fn remembered<T: FromSexp>(name: impl AsRef<str>, default: T) -> T {
    let slot = Slot::new::<T>("remembered", name.as_ref());
    if lent_generator().is_some() {
        panic!(
            "remembered: a handler may not read saved data, but this one reads {:?}; \
             call `remembered` before `run`, and keep the value in the world",
            slot.name
        );
    }
    let value = value_of(&slot, read_saved);
    value.and_then(|value| from_saved(&value).ok()).unwrap_or(default)
}
