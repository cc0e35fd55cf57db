//! Tells a host which of a student's functions is running, and times each.

use std::cell::{Cell, RefCell};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::HandlerName;

/// Tells real seconds. It measures what code costs, and never decides what a program does.
pub type Stopwatch = fn() -> f64;

/// The seconds that each call of a handler took.
pub type Times = Vec<(HandlerName, f64)>;

thread_local! {
    static OBSERVER: Cell<fn(Option<HandlerName>)> = const { Cell::new(|_| {}) };
    static RUNNING: Cell<Option<HandlerName>> = const { Cell::new(None) };
    static TIMING: RefCell<Option<(Stopwatch, Times)>> = const { RefCell::new(None) };
}

/// From now on `observer` hears which function runs on this thread, whenever that changes.
pub fn observe_calls(observer: fn(Option<HandlerName>)) {
    OBSERVER.set(observer);
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes `call`, which must not panic, known as a call of `name`.
pub(super) fn announce<T>(name: HandlerName, call: impl FnOnce() -> T) -> T {
    let outer = RUNNING.replace(Some(name));
    OBSERVER.get()(Some(name));
    let start = TIMING.with_borrow(|timing| timing.as_ref().map(|(stopwatch, _)| stopwatch()));
    let result = call();
    TIMING.with_borrow_mut(|timing| {
        if let (Some(start), Some((stopwatch, times))) = (start, timing) {
            times.push((name, stopwatch() - start));
        }
    });
    RUNNING.set(outer);
    OBSERVER.get()(outer);
    result
}

/// Does `work`, and adds each call of a handler in it to `times`.
pub fn time_handlers<T>(stopwatch: Stopwatch, times: &mut Times, work: impl FnOnce() -> T) -> T {
    let outer = TIMING.replace(Some((stopwatch, Vec::new())));
    let result = work();
    times.extend(TIMING.replace(outer).into_iter().flat_map(|(_, times)| times));
    result
}
