//! Which of a student's functions is running, for the watchdog, and how long each takes.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::Thread;

use universe_base::stack;

use super::HandlerName;

/// Tells real seconds. It measures what code costs, and never decides what a program does.
pub type Stopwatch = fn() -> f64;

/// The seconds that each call of a handler took.
pub type Times = Vec<(HandlerName, f64)>;

#[derive(Default)]
pub struct Calls {
    /// How many have begun, not counting those inside another.
    pub count: u64,
    pub running: Option<HandlerName>,
    pub stack_id: usize,
    /// A watchdog that sleeps until the next call.
    pub sleeper: Option<Thread>,
}

thread_local! {
    pub static CALLS: Arc<Mutex<Calls>> = Arc::default();
    static TIMING: RefCell<Option<(Stopwatch, Times)>> = const { RefCell::new(None) };
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes `call`, which must not panic, known as a call of `name`.
pub(super) fn announce<T>(name: HandlerName, call: impl FnOnce() -> T) -> T {
    let outer = CALLS.with(|calls| {
        let mut calls = lock(calls);
        calls.count += u64::from(calls.running.is_none());
        calls.stack_id = stack::id();
        if let Some(watchdog) = calls.sleeper.take() {
            watchdog.unpark();
        }
        calls.running.replace(name)
    });
    let start = TIMING.with_borrow(|timing| timing.as_ref().map(|(stopwatch, _)| stopwatch()));
    let result = call();
    TIMING.with_borrow_mut(|timing| {
        if let (Some(start), Some((stopwatch, times))) = (start, timing) {
            times.push((name, stopwatch() - start));
        }
    });
    CALLS.with(|calls| lock(calls).running = outer);
    result
}

/// Does `work`, and adds each call of a handler in it to `times`.
pub fn time_handlers<T>(stopwatch: Stopwatch, times: &mut Times, work: impl FnOnce() -> T) -> T {
    let outer = TIMING.replace(Some((stopwatch, Vec::new())));
    let result = work();
    times.extend(TIMING.replace(outer).into_iter().flat_map(|(_, times)| times));
    result
}
