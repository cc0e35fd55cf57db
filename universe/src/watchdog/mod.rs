//! A thread that reports a handler that does not return, or that overflows the stack.
//!
//! Neither can be stopped from outside, so the watchdog may have to end the process.

mod activity;
mod report;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, Instant};
use std::{process, thread};

use activity::{Activity, CALLS, Calls, Informer, notice_call};
pub(crate) use activity::{SaveRecording, WatchdogSettings};
use report::{print, report, save_of_simulation};
use universe_base::stack::has_overflowed;
use universe_engine::error::Error;
use universe_engine::program::{HandlerName, lock, observe_calls};
use universe_engine::{Observer, RunSettings};

use crate::environment;

/// The time between two looks. It counts looks, so time in a debugger or asleep does not count.
const INTERVAL: Duration = Duration::from_millis(100);
const LOOKS_UNTIL_REPORT: u32 = 30;
/// The seconds after which a handler ends a simulation, unless UNIVERSE_TIME_LIMIT says otherwise.
const SIMULATION_LIMIT: f64 = 30.0;
/// How a shell reports a process that Ctrl-C ended.
pub(crate) const EXIT_BY_INTERRUPT: i32 = 130;

/// The observer that has a launch on this thread watched.
pub(crate) fn observer(settings: WatchdogSettings) -> Rc<dyn Observer> {
    watch_this_thread();
    Rc::new(Informer(Arc::new(settings)))
}

pub(crate) fn for_simulation(runs: RunSettings) -> Result<RunSettings, Error> {
    let observer = observer(WatchdogSettings {
        time_limit: environment::time_limit()?.or(Some(SIMULATION_LIMIT)),
        is_interrupted: || false,
        save: Box::new(save_of_simulation),
    });
    Ok(RunSettings { stopwatch: Some(stopwatch), observer: Some(observer), ..runs })
}

/// Seconds since its first call.
pub(crate) fn stopwatch() -> f64 {
    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed().as_secs_f64()
}

/// Wakes a watchdog when the thread that it watches ends, so that it ends too.
struct Watchdog(thread::Thread);

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.0.unpark();
    }
}

fn watch_this_thread() {
    thread_local!(static WATCHDOG: OnceCell<Option<Watchdog>> = const { OnceCell::new() });
    let start = || {
        observe_calls(notice_call);
        let calls = CALLS.with(Arc::downgrade);
        let thread = thread::Builder::new().name("watchdog".to_owned());
        let started = thread.spawn(move || watch(&calls)).ok()?;
        Some(Watchdog(started.thread().clone()))
    };
    WATCHDOG.with(|watchdog| _ = watchdog.get_or_init(start));
}

fn watch(calls: &Weak<Mutex<Calls>>) {
    let (mut last_count, mut looks) = (0, 0);
    loop {
        thread::sleep(INTERVAL);
        let Some(shared) = calls.upgrade() else { return };
        let mut calls = lock(&shared);
        let Calls { count, running, stack_id, .. } = *calls;
        let is_idle = running.is_none() && count == last_count;
        if is_idle {
            calls.sleeper = Some(thread::current());
        }
        let activity = calls.activities.last().cloned();
        drop(calls);
        drop(shared);

        looks = if count == last_count { looks + 1 } else { 0 };
        last_count = count;
        match running {
            Some(handler) if has_overflowed(stack_id) => end_overflow(handler, activity.as_ref()),
            Some(handler) => check_duration(handler, activity.as_ref(), looks),
            None if is_idle => thread::park(),
            None => {}
        }
    }
}

fn end_overflow(handler: HandlerName, activity: Option<&Activity>) -> ! {
    let cause = format!("{handler} has overflowed the stack");
    let cure =
        "a function that calls itself needs a base case, and each call must come nearer to it";
    print(&report(&cause, cure, activity));
    process::exit(1);
}

/// Deals with a call that has been seen running `looks` times more than once.
fn check_duration(handler: HandlerName, activity: Option<&Activity>, looks: u32) {
    let seconds = (INTERVAL * looks).as_secs_f64();
    let settings = activity.map(|activity| &activity.settings);
    let is_past_limit = settings.and_then(|it| it.time_limit).is_some_and(|limit| seconds >= limit);
    if looks == LOOKS_UNTIL_REPORT || (is_past_limit && looks < LOOKS_UNTIL_REPORT) {
        let cause = format!("{handler} has been running for {seconds} s");
        let cure = "look for a loop that never ends; Ctrl-C ends the program";
        print(&report(&cause, cure, activity));
    }
    if is_past_limit {
        print(&format!(
            "ended after {seconds} s in {handler}; UNIVERSE_TIME_LIMIT sets that limit"
        ));
        process::exit(1);
    }
    if looks >= LOOKS_UNTIL_REPORT && settings.is_some_and(|it| (it.is_interrupted)()) {
        process::exit(EXIT_BY_INTERRUPT);
    }
}
