//! Tells the page what the program is about to do. After an overflow, or in an endless loop, it
//! could tell nothing, so the page's report is made of this.

use std::cell::{Cell, RefCell};
use std::panic;

use universe_base::plain_text::{escape, shorten};
use universe_engine::event::{Event, ProgramId};

use super::messages::ToPage;
use crate::program::HandlerName;
use crate::recording::RecordedLine;

/// A long rewind or a simulation calls handlers faster than the page could read their names.
const MOST_ANNOUNCEMENTS_IN_A_STEP: u32 = 2000;

/// Whose handlers run, and for which event, if for any.
#[derive(Default)]
struct Turn {
    program: ProgramId,
    name: String,
    event: String,
}

thread_local! {
    static ANNOUNCEMENTS: Cell<u32> = const { Cell::new(0) };
    static TURN: RefCell<Turn> = RefCell::default();
    static HANDLER: Cell<Option<HandlerName>> = const { Cell::new(None) };
}

pub(super) fn begin_step() {
    ANNOUNCEMENTS.set(0);
    TURN.take();
}

/// The program is about to handle `event`, or else to start or to draw.
pub(crate) fn begin_turn(program: ProgramId, name: &str, event: Option<&Event>) {
    let event = event.map(|event| RecordedLine::Event(event.clone()).to_string());
    let event = escape(&shorten(&event.unwrap_or_default(), 400));
    TURN.set(Turn { program, name: escape(name), event });
}

pub(crate) fn in_handler<T>(name: HandlerName, call: impl FnOnce() -> T) -> T {
    let count = ANNOUNCEMENTS.replace(ANNOUNCEMENTS.get().saturating_add(1));
    if count < MOST_ANNOUNCEMENTS_IN_A_STEP {
        announce(Some(name));
    } else if count == MOST_ANNOUNCEMENTS_IN_A_STEP {
        // What the page heard last would soon be wrong.
        TURN.take();
        announce(None);
    }
    let outer = HANDLER.replace(Some(name));
    let result = call();
    HANDLER.set(outer);
    result
}

fn announce(handler: Option<HandlerName>) {
    let handler = &handler.map(|name| name.to_string()).unwrap_or_default();
    TURN.with_borrow(|Turn { program, name, event }| {
        ToPage::Doing { program: *program, name, event, handler }.post();
    });
}

/// A panic cannot be caught in this target, so the hook has the last word.
pub(super) fn report_panics() {
    panic::set_hook(Box::new(|info| {
        announce(HANDLER.get());
        let location = info.location().map(ToString::to_string).unwrap_or_default();
        let message = shorten(info.payload_as_str().unwrap_or("no message"), 2000);
        let lines: Vec<String> = message.lines().map(escape).collect();
        ToPage::Panic(&format!("panicked at {location}: {}", lines.join("\n    "))).post();
    }));
}
