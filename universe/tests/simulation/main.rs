//! Worlds and servers on the virtual clock, through the public API.

mod crashes;
mod gifs;
mod keep_trying;
mod monkey;
mod recordings;
mod rooms;
mod servers;
mod shared;
mod warnings;
mod worlds;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// The message with which `action` panics.
fn complaint<T>(action: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).err().expect("it should panic");
    *payload.downcast().expect("the panic has a message")
}
