//! Tells the page what the program is about to do. After an overflow, or in an endless loop, it
//! could tell nothing, so the page's report is made of this.

use std::cell::{Cell, RefCell};
use std::panic;

use universe_base::console::{Stream, take_held};
use universe_base::plain_text::{escape, shorten};
use universe_engine::event::ProgramId;
use universe_engine::program::{HandlerName, observe_calls};
use universe_engine::recording::RecordedLine;
use universe_engine::{Observer, Turn};

use crate::worker::messages::ToPage;

/// A long rewind or a simulation calls handlers faster than the page could read their names.
const MOST_ANNOUNCEMENTS_IN_A_STEP: u32 = 2000;

/// Whose handlers run, and for which event, if for any.
#[derive(Default)]
struct Doing {
    program: ProgramId,
    name: String,
    event: String,
}

thread_local! {
    static ANNOUNCEMENTS: Cell<u32> = const { Cell::new(0) };
    static TURN: RefCell<Doing> = RefCell::default();
    static HANDLER: Cell<Option<HandlerName>> = const { Cell::new(None) };
}

pub(super) fn begin_step() {
    ANNOUNCEMENTS.set(0);
    TURN.take();
}

/// Whether the step should end soon, so that no handler goes unnamed.
pub(super) fn has_said_much() -> bool {
    ANNOUNCEMENTS.get() > MOST_ANNOUNCEMENTS_IN_A_STEP / 2
}

pub(super) struct Informer;

impl Observer for Informer {
    fn begin_turn(&self, turn: Turn) {
        let event = turn.event.map(|event| RecordedLine::Event(event.clone()).to_string());
        let event = escape(&shorten(&event.unwrap_or_default(), 400));
        TURN.set(Doing { program: turn.program, name: escape(turn.name), event });
    }

    fn end_turn(&self) {}
}

fn notice_call(running: Option<HandlerName>) {
    HANDLER.set(running);
    if running.is_none() {
        return;
    }
    let count = ANNOUNCEMENTS.replace(ANNOUNCEMENTS.get().saturating_add(1));
    if count < MOST_ANNOUNCEMENTS_IN_A_STEP {
        announce(running);
    } else if count == MOST_ANNOUNCEMENTS_IN_A_STEP {
        // What the page heard last would soon be wrong.
        TURN.take();
        announce(None);
    }
}

fn announce(handler: Option<HandlerName>) {
    let handler = &handler.map(|name| name.to_string()).unwrap_or_default();
    TURN.with_borrow(|Doing { program, name, event }| {
        ToPage::Doing { program: *program, name, event, handler }.post();
    });
}

/// A panic cannot be caught in this target, so the hook has the last word.
pub(super) fn start() {
    observe_calls(notice_call);
    panic::set_hook(Box::new(|info| {
        announce(HANDLER.get());
        super::console::print(Stream::Output, &take_held());
        let location = info.location().map(ToString::to_string).unwrap_or_default();
        let message = shorten(info.payload_as_str().unwrap_or("no message"), 2000);
        let lines: Vec<String> = message.lines().map(escape).collect();
        ToPage::Panic(&format!("panicked at {location}: {}", lines.join("\n    "))).post();
    }));
}
