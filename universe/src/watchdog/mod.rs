//! A thread that reports a handler that does not return, or that fills the stack or the memory.
//!
//! No handler can be stopped from outside, so the watchdog may have to end the process.

mod activity;
mod call;
mod report;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use activity::{CALLS, Calls, Informer, notice_call};
pub(crate) use activity::{SaveRecording, WatchdogSettings};
use call::{Call, Look};
use report::{print, save_of_simulation};
use universe_base::stack;
use universe_base::status::Status;
use universe_engine::error::Error;
use universe_engine::program::{lock, observe_calls};
use universe_engine::{Observer, RunSettings};

use crate::environment;

/// The time between two looks. It counts looks, so time in a debugger or asleep does not count.
const INTERVAL: Duration = Duration::from_millis(100);
/// The seconds after which a handler ends a simulation or a server that nobody is there to end,
/// unless UNIVERSE_TIME_LIMIT says otherwise.
pub(crate) const UNATTENDED_LIMIT: f64 = 30.0;
/// How a shell reports a process that Ctrl-C ended.
pub(crate) const EXIT_BY_INTERRUPT: i32 = 130;

/// The observer that has a launch on this thread watched.
pub(crate) fn observer(settings: WatchdogSettings) -> Rc<dyn Observer> {
    watch_this_thread();
    Rc::new(Informer(Arc::new(settings)))
}

pub(crate) fn for_simulation(runs: RunSettings) -> Result<RunSettings, Error> {
    let observer = observer(WatchdogSettings {
        time_limit: environment::time_limit()?.or(Some(UNATTENDED_LIMIT)),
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
        let (calls, status) = (CALLS.with(Arc::downgrade), Status::of_this_thread());
        let thread = thread::Builder::new().name("watchdog".to_owned());
        let started = thread.spawn(move || watch(&calls, &status)).ok()?;
        Some(Watchdog(started.thread().clone()))
    };
    WATCHDOG.with(|watchdog| _ = watchdog.get_or_init(start));
}

fn watch(calls: &Weak<Mutex<Calls>>, status: &Status) {
    let (mut last_count, mut call) = (0, Call::default());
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

        if count != last_count {
            (last_count, call) = (count, Call::default());
        }
        if let Some(handler) = running {
            let look = Look { handler, activity: activity.as_ref(), status };
            if let Some(fault) = stack::fault(stack_id) {
                call.end_by(fault, &look);
            }
            call.check_memory(&look);
            if let Some(line) = call.check_duration(&look) {
                print_when_finished(line, count, &shared);
            }
        } else if is_idle {
            drop(shared);
            thread::park();
        }
    }
}

/// The watched thread prints it, since the program may be over before the next look.
fn print_when_finished(line: String, count: u64, calls: &Mutex<Calls>) {
    let mut calls = lock(calls);
    if calls.count == count && calls.running.is_some() {
        calls.line_when_finished = Some(line);
    } else {
        drop(calls);
        print(&line);
    }
}
