//! The program's side of `cargo universe watch --web`. `page/watch.js` keeps the journal.

use std::cell::RefCell;
use std::rc::Rc;

use universe_engine::error::Error;

use super::imports::look_up_text;
use super::messages::ToPage;
use super::print_line;
use crate::engine::{Engine, Journal, WatchSettings};
use crate::recording::Header;

thread_local! {
    static JOURNAL: Option<Rc<RefCell<Journal>>> = open_journal();
}

/// Puts `engine` under watch, if the page is.
pub(super) fn start(engine: &mut Engine) -> Result<(), Error> {
    let Some(journal) = JOURNAL.with(Clone::clone) else { return Ok(()) };
    let last_words = look_up_text("watch", "last-words");
    engine.watch(WatchSettings { journal, last_words, is_open_to_others: false, print: print_line })
}

/// The header that the call `run` had under the earlier builds, if they got that far.
pub(super) fn earlier_header(run: u64) -> Option<Header> {
    JOURNAL.with(|journal| journal.as_ref()?.borrow().header(run))
}

fn open_journal() -> Option<Rc<RefCell<Journal>>> {
    let store = |place: usize, text: &str| {
        ToPage::Journal { place, text }.post();
        Ok(())
    };
    Some(Rc::new(RefCell::new(Journal::new(look_up_text("watch", "journal")?, Box::new(store)))))
}
