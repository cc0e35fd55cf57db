//! What the watchdog makes of one call of a handler, look by look.

use std::process;
use std::sync::atomic::{AtomicUsize, Ordering};

use universe_base::stack::Fault;
use universe_base::status::Status;
use universe_engine::program::HandlerName;

use super::activity::Activity;
use super::report::{about, print, report};
use super::{EXIT_BY_INTERRUPT, INTERVAL};
use crate::protocol::Fact;

const LOOKS_UNTIL_REPORT: u32 = 30;
const GROWTH_CURE: &str = "look for a list, a text or a picture that grows without end";

/// The system may kill a process without a word, so one that passes this is reported beforehand.
/// Each report moves it to twice what was in use.
static MEMORY_MARK: AtomicUsize = AtomicUsize::new(1 << 30);

/// What one look has found running.
pub(super) struct Look<'a> {
    pub handler: HandlerName,
    pub activity: Option<&'a Activity>,
    pub status: &'a Status,
}

/// What the earlier looks at the same call have found.
#[derive(Default)]
pub(super) struct Call {
    looks: u32,
    looks_at_decoding: u32,
    has_passed_memory_mark: bool,
    /// The line that names its recording, once a report has saved one.
    recording: Option<String>,
}

impl Call {
    pub fn end_by(&mut self, fault: Fault, look: &Look) -> ! {
        let (cause, cure) = match fault {
            Fault::Overflow => (
                "has overflowed the stack",
                "a function that calls itself needs a base case, and each call must come nearer to it",
            ),
            Fault::Abort => ("has run out of memory, or has aborted", GROWTH_CURE),
        };
        self.report(cause, cure, look);
        fail(cause, look);
    }

    pub fn check_memory(&mut self, look: &Look) {
        let bytes = memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem);
        if bytes < MEMORY_MARK.load(Ordering::Relaxed) {
            return;
        }
        MEMORY_MARK.store(bytes.saturating_mul(2), Ordering::Relaxed);
        if !std::mem::replace(&mut self.has_passed_memory_mark, true) {
            let cause = format!("is running with {} MiB of memory in use", bytes >> 20);
            self.report(&cause, &format!("unless it needs so much, {GROWTH_CURE}"), look);
        }
    }

    /// If it reports the call as slow, it gives the line to print should the call finish.
    pub fn check_duration(&mut self, look: &Look) -> Option<String> {
        let (looks, handler) = (self.looks, look.handler);
        self.looks += 1;
        self.looks_at_decoding += u32::from(look.status.is_decoding());
        let seconds = (INTERVAL * looks).as_secs_f64();
        let settings = look.activity.map(|activity| &activity.settings);
        let limit = settings.and_then(|settings| settings.time_limit);
        let is_past_limit = limit.is_some_and(|limit| seconds >= limit);
        let is_due = looks == LOOKS_UNTIL_REPORT || (is_past_limit && looks < LOOKS_UNTIL_REPORT);
        if is_due {
            self.report_duration(seconds, look);
        }
        if is_past_limit {
            print(&format!(
                "ended after {seconds} s in {handler}; UNIVERSE_TIME_LIMIT sets that limit"
            ));
            fail(&format!("has been running for {seconds} s"), look);
        }
        if looks >= LOOKS_UNTIL_REPORT && settings.is_some_and(|it| (it.is_interrupted)()) {
            process::exit(EXIT_BY_INTERRUPT);
        }
        is_due.then(|| about(look, "has finished after all"))
    }

    fn report_duration(&mut self, seconds: f64, look: &Look) {
        let mut cause = format!("has been running for {seconds} s");
        let cure = if self.looks_at_decoding * 2 > self.looks {
            cause += ", mostly to decode sounds or pictures";
            "load them in `main`, before the program starts, or use smaller files"
        } else {
            "unless its work takes so long, look for a loop that never ends; Ctrl-C ends the program"
        };
        self.report(&cause, cure, look);
    }

    fn report(&mut self, cause: &str, cure: &str, look: &Look) {
        let report = report(look, cause, cure);
        let recording = self.recording.get_or_insert_with(|| {
            look.activity.and_then(Activity::save_recording).unwrap_or_default()
        });
        print(&(report + recording));
    }
}

fn fail(cause: &str, look: &Look) -> ! {
    Fact::Cause(&about(look, cause)).tell();
    process::exit(1);
}
