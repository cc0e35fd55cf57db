//! Words a crash report.

use universe_base::plain_text::{escape, shorten};

use super::{Engine, Run};
use crate::error::Error;
use crate::event::Event;
use crate::history::GOES_DIFFERENTLY;
use crate::program::{Failure, describe};
use crate::recording::RecordedLine;

/// After details as long as this, the first line may have scrolled away.
const LONG_LINES: usize = 12;
const LONG_BYTES: usize = 1000;

/// What ended a run.
pub(super) struct Crash {
    pub failure: Failure,
    /// `None` if it came in starting or drawing.
    pub event: Option<Event>,
}

impl Crash {
    /// The first lines of the report, which cost nothing to find.
    pub(super) fn cause(&self, program: &str) -> String {
        let mut cause = format!("{}: {}", escape(program), self.failure);
        if let Some(event) = &self.event {
            let event = RecordedLine::Event(event.clone()).to_string();
            cause += &labelled("the event", &shorten(&event, 400));
        }
        cause
    }
}

fn labelled(label: &str, text: &str) -> String {
    let lines: Vec<String> = text.lines().map(escape).collect();
    format!("\n  {label}: {}", lines.join("\n  "))
}

impl Engine {
    /// The run that crashed, if one did.
    pub fn crashed_run(&self) -> Option<&Run> {
        self.runs.iter().find(|run| run.crash.is_some())
    }

    /// Adds the state to the report of a crash. To find it, the latest events are handled again,
    /// so `print` gets the cause first. Any other error stays as it is.
    pub fn explain(&mut self, error: Error, print: fn(&str)) -> Error {
        match (error, self.crashed_run().map(|run| run.id)) {
            (Error::Crash { report, .. }, Some(id)) => {
                Error::Crash { report: report + &details(&mut self.runs[id.0], print) }
            }
            (error, _) => error,
        }
    }

    /// Gives each program that crashed the state from before its last event. The handler that
    /// panicked had that state, so it is found again in the history.
    pub fn undo_crashes(&mut self) -> Result<(), Error> {
        for run in &mut self.runs {
            let Some(history) = &run.history else { continue };
            if run.crash.take().is_some_and(|crash| crash.event.is_some()) {
                let moment = history.past.last() - 1;
                run.rewind(moment, history.past.program_at(moment), self.now)?;
            }
        }
        Ok(())
    }
}

fn details(run: &mut Run, print: fn(&str)) -> String {
    let noun = if run.is_world() { "the world" } else { "the state" };
    let Some(Crash { failure, event }) = &run.crash else { return String::new() };
    let mut details = match (event, &mut run.history) {
        (Some(_), Some(history)) => {
            let moment = history.past.last() - 1;
            if history.past.checkpoint_for(moment).moment < moment {
                // Without the second line, what handlers print now would seem to follow the crash.
                print(&format!("{}: {failure}", escape(&run.name)));
                print("(the events before it are handled again, for the whole report)");
            }
            match history.past.true_program_at(moment) {
                Some(before) => {
                    // The crash matters more than a file that can't be written.
                    let _ = history.check_before_crash(&before);
                    labelled(&format!("{noun} before it"), &describe(before.machine.state()))
                }
                None => labelled(&format!("{noun} before it"), GOES_DIFFERENTLY),
            }
        }
        (Some(_), None) => {
            labelled("note", "`.keep_history(true)` would show the state before it too")
        }
        (None, _) if matches!(failure, Failure::Panic(..)) => {
            labelled(noun, &describe(run.program.machine.state()))
        }
        (None, _) => String::new(),
    };
    if let Failure::Panic(_, panic) = failure
        && let Some(backtrace) = panic.backtrace.as_ref().filter(|frames| !frames.is_empty())
    {
        details += &labelled("backtrace", backtrace);
    }
    if details.len() > LONG_BYTES || details.lines().count() > LONG_LINES {
        details += &labelled("the cause again", &failure.to_string());
    }
    details
}
