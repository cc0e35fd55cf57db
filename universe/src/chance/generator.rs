//! Which generator `random` draws from.

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};

use universe_base::Generator;
use universe_engine::program::{lent_generator, return_generator};

use crate::environment::Environment;
use crate::files::read_recording;

/// The chance of a thread, for all times when no handler runs.
#[derive(Clone, Copy)]
struct ThreadChance {
    seed: u64,
    generator: Generator,
    /// How many of the seeds before this one went to simulations.
    simulations: u64,
}

impl ThreadChance {
    fn new(seed: u64) -> ThreadChance {
        ThreadChance { seed, generator: Generator::new(seed), simulations: 0 }
    }

    fn get() -> ThreadChance {
        if let Some(chance) = THREAD.get() {
            return chance;
        }
        let seed = asked_seed().unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
        THREAD.set(Some(ThreadChance::new(seed)));
        ThreadChance::new(seed)
    }
}

thread_local! {
    static THREAD: Cell<Option<ThreadChance>> = const { Cell::new(None) };
}

/// A bad variable or recording is passed over here: `run` meets it again, and reports it.
fn asked_seed() -> Option<u64> {
    let environment = Environment::read().ok()?;
    let recording = environment.replay.and_then(|path| read_recording(&path).ok());
    recording.and_then(|recording| recording.header.first_seed()).or(environment.seed)
}

/// The seed from which the first world of the run that now begins was built, and how many earlier
/// seeds went to simulations. The thread goes on with the next seed, so each run differs.
pub(crate) fn take_seed_for_run() -> (u64, u64) {
    let ThreadChance { seed, simulations, .. } = ThreadChance::get();
    THREAD.set(Some(ThreadChance { simulations, ..ThreadChance::new(seed.wrapping_add(1)) }));
    (seed, simulations)
}

pub(crate) fn take_seed_for_simulation() -> u64 {
    let (seed, simulations) = take_seed_for_run();
    THREAD.set(Some(ThreadChance { simulations: simulations + 1, ..ThreadChance::get() }));
    seed
}

/// Makes the thread draw as it did from its start, for a page that runs `main` again.
#[cfg(target_family = "wasm")]
pub(crate) fn restart_thread_chance() {
    THREAD.set(None);
}

pub(super) fn reseed(seed: u64) {
    match lent_generator() {
        Some(_) => return_generator(Generator::new(seed)),
        None => THREAD.set(Some(ThreadChance::new(seed))),
    }
}

/// Draws from the running program's generator, or else from the thread's.
pub(super) fn draw<T>(from: impl FnOnce(&mut Generator) -> T) -> T {
    if let Some(mut generator) = lent_generator() {
        let value = from(&mut generator);
        return_generator(generator);
        return value;
    }
    let mut chance = ThreadChance::get();
    let value = from(&mut chance.generator);
    THREAD.set(Some(chance));
    value
}
