//! The generator that a program lends to `random` while one of its handlers runs.

use std::cell::Cell;

use universe_base::Generator;

thread_local! {
    static LENT: Cell<Option<Generator>> = const { Cell::new(None) };
}

/// Lends `generator` while `handler` runs, which must not unwind.
pub fn lend<T>(generator: &mut Generator, handler: impl FnOnce() -> T) -> T {
    let outer = LENT.replace(Some(*generator));
    let result = handler();
    *generator = LENT.replace(outer).unwrap_or(*generator);
    result
}

/// The generator of the program whose handler is running, if one is.
pub fn lent_generator() -> Option<Generator> {
    LENT.get()
}

/// Gives that program its generator back, after a draw.
pub fn return_generator(generator: Generator) {
    LENT.set(Some(generator));
}
