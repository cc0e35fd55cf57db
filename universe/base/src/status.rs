//! What a thread is busy with, for the report that another thread writes if it gets stuck.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Words one line of a report. It is called only if there is a report.
type Detail<'a> = &'a (dyn Fn() -> String + Sync);

#[derive(Default)]
pub struct Status {
    decoders: AtomicU32,
    /// They are only borrowed, so none may be used without this lock.
    details: Mutex<Vec<Detail<'static>>>,
}

thread_local!(static STATUS: Arc<Status> = Arc::default());

impl Status {
    pub fn of_this_thread() -> Arc<Status> {
        STATUS.with(Arc::clone)
    }

    pub fn is_decoding(&self) -> bool {
        self.decoders.load(Relaxed) > 0
    }

    /// The outermost comes first.
    pub fn details(&self) -> Vec<String> {
        self.lock().iter().map(|detail| detail()).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Detail<'static>>> {
        self.details.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Does `work`, which decodes a picture or a sound.
pub fn decoding<T>(work: impl FnOnce() -> T) -> T {
    change(|status| _ = status.decoders.fetch_add(1, Relaxed));
    let _undo = Undo(|status| _ = status.decoders.fetch_sub(1, Relaxed));
    work()
}

/// Does `work`, during which a report has the line `detail`.
#[allow(unsafe_code)]
pub fn with_detail<T>(detail: Detail<'_>, work: impl FnOnce() -> T) -> T {
    // SAFETY: `_undo` takes it back before the borrow ends, and waits for the lock to do so.
    let detail = unsafe { std::mem::transmute::<Detail<'_>, Detail<'static>>(detail) };
    change(|status| status.lock().push(detail));
    let _undo = Undo(|status| _ = status.lock().pop());
    work()
}

/// A thread that is ending has no status any more.
fn change(change: impl FnOnce(&Status)) {
    let _ = STATUS.try_with(|status| change(status));
}

/// Changes the status back, after a panic too.
struct Undo(fn(&Status));

impl Drop for Undo {
    fn drop(&mut self) {
        change(self.0);
    }
}
