//! Saved data in a folder. A thread writes it, so a slow disk holds up no handler.

mod folder;
mod place;

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use folder::Folder;
use universe_engine::saved::{Slot, Unwritten};
use universe_engine::store::Store;
use universe_sexp::api::Sexp;

use super::print_line;
use crate::environment::Environment;

/// How long a value waits for a newer one to take its place.
const DELAY: Duration = Duration::from_millis(200);

static WAITING: Mutex<Unwritten> = Mutex::new(Unwritten::new());
static STORE: OnceLock<Option<Mutex<Store<Folder>>>> = OnceLock::new();

/// `None` for a test or the monkey. After a replay even a live run has none, as what it would
/// write may come from the recording.
fn store() -> Option<&'static Mutex<Store<Folder>>> {
    let open = || {
        let environment =
            Environment::read().ok().filter(|it| it.replay.is_none() && it.monkey.is_none())?;
        let folder = environment.data.map(Ok).or_else(place::of_this_program)?;
        Some(Mutex::new(Store::new(Folder(folder), print_line)))
    };
    STORE.get_or_init(open).as_ref()
}

pub(super) fn read(slot: &Slot) -> Option<Sexp> {
    lock(store()?).read(slot)
}

/// Has `value` written soon.
pub(super) fn save(slot: Slot, value: Sexp) {
    if store().is_none() {
        return;
    }
    let mut waiting = lock(&WAITING);
    let has_writer = !waiting.is_empty();
    waiting.add(slot, value);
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
    if let Some(Some(store)) = STORE.get() {
        // The store comes first, so that an older value cannot be written after a newer one.
        let mut store = lock(store);
        let waiting = lock(&WAITING).take();
        store.write(waiting);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
