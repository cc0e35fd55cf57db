//! Which function of which program a thread is running, for its watchdog on another thread.

use std::sync::{Arc, Mutex};
use std::thread::Thread;

use universe_base::stack;
use universe_engine::history::EventList;
use universe_engine::program::{HandlerName, lock};
use universe_engine::{Observer, Turn};

use super::report::print;

/// Keeps the recording of a program, and gives the line of a report that says how to replay it.
pub(crate) type SaveRecording = dyn Fn(&EventList) -> String + Send + Sync;

/// What a host wants done about a handler that does not return.
pub(crate) struct WatchdogSettings {
    /// After this many seconds the process ends.
    pub time_limit: Option<f64>,
    /// Whether the user has asked for the run to end.
    pub is_interrupted: fn() -> bool,
    pub save: Box<SaveRecording>,
}

/// The parts of a `Turn` that another thread can read.
#[derive(Clone)]
pub(super) struct Activity {
    pub settings: Arc<WatchdogSettings>,
    pub name: Arc<str>,
    /// The kind of the event that is being handled, if one is.
    pub event: Option<&'static str>,
    pub events: Option<Arc<Mutex<EventList>>>,
}

impl Activity {
    /// Gives the line of a report that says how to replay it.
    pub fn save_recording(&self) -> Option<String> {
        Some((self.settings.save)(&lock(self.events.as_ref()?)))
    }
}

#[derive(Default)]
pub(super) struct Calls {
    /// How many have begun, not counting those inside another.
    pub count: u64,
    pub running: Option<HandlerName>,
    pub stack_id: usize,
    /// The innermost comes last.
    pub activities: Vec<Activity>,
    /// Set while a call runs that was reported as slow.
    pub line_when_finished: Option<String>,
    /// A watchdog that sleeps until the next call.
    pub sleeper: Option<Thread>,
}

thread_local! {
    pub(super) static CALLS: Arc<Mutex<Calls>> = Arc::default();
}

/// A thread that is ending has no watchdog any more.
fn change_calls(change: impl FnOnce(&mut Calls)) {
    let _ = CALLS.try_with(|calls| change(&mut lock(calls)));
}

pub(super) fn notice_call(running: Option<HandlerName>) {
    change_calls(|calls| {
        calls.count += u64::from(calls.running.is_none());
        (calls.running, calls.stack_id) = (running, stack::id());
        if let Some(line) = calls.line_when_finished.take_if(|_| running.is_none()) {
            print(&line);
        }
        if let Some(watchdog) = calls.sleeper.take() {
            watchdog.unpark();
        }
    });
}

/// Tells this thread's watchdog of the turns of one launch.
pub(super) struct Informer(pub Arc<WatchdogSettings>);

impl Observer for Informer {
    fn begin_turn(&self, turn: Turn) {
        let activity = Activity {
            settings: self.0.clone(),
            name: turn.name.clone(),
            event: turn.event.map(|event| event.kind()),
            events: turn.events.cloned(),
        };
        change_calls(|calls| calls.activities.push(activity));
    }

    fn end_turn(&self) {
        change_calls(|calls| drop(calls.activities.pop()));
    }
}
