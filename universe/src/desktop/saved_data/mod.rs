//! Saved data in the user's data folder. A thread writes it, so a slow disk holds up no handler.

mod folder;

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use folder::Folder;
use universe_engine::saved::Slot;
use universe_engine::store::Store;
use universe_sexp::api::Sexp;

use super::print_line;
use crate::environment::Environment;

/// How long a value waits for a newer one to take its place.
const DELAY: Duration = Duration::from_millis(200);

/// The latest value of each name, until it is written.
static WAITING: Mutex<BTreeMap<String, (Slot, Sexp)>> = Mutex::new(BTreeMap::new());
/// `None` for a test or the monkey. After a replay even a live run has none, as what it would
/// write may come from the recording.
static STORE: LazyLock<Option<Mutex<Store<Folder>>>> = LazyLock::new(|| {
    let environment =
        Environment::read().ok().filter(|it| it.replay.is_none() && it.monkey.is_none())?;
    let folder = environment.data.map(Folder::at).or_else(Folder::of_this_program)?;
    Some(Mutex::new(Store::new(folder, print_line)))
});

pub(super) fn read(slot: &Slot) -> Option<Sexp> {
    lock(STORE.as_ref()?).read(slot)
}

/// Has `value` written soon.
pub(super) fn save(slot: Slot, value: Sexp) {
    let mut waiting = lock(&WAITING);
    let has_writer = !waiting.is_empty();
    waiting.insert(slot.name.clone(), (slot, value));
    drop(waiting);
    let write_soon = || {
        thread::sleep(DELAY);
        flush();
    };
    if !has_writer && thread::Builder::new().spawn(write_soon).is_err() {
        flush();
    }
}

/// Returns once all values so far are written.
pub(super) fn flush() {
    // The store comes first, so that an older value cannot be written after a newer one.
    let mut store = STORE.as_ref().map(lock);
    let waiting = std::mem::take(&mut *lock(&WAITING));
    if let Some(store) = &mut store {
        waiting.into_values().for_each(|(slot, value)| store.write(&slot, value));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
