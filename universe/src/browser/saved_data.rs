//! Saved data in the browser's storage, which only the page can reach. It hands over all of it when
//! the program starts, is told of each change, and tells of those that other tabs make.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;

use universe_engine::saved::Slot;
use universe_engine::store::{Storage, Store};
use universe_sexp::api::Sexp;

use super::print_line;
use crate::environment::Environment;
use crate::worker::imports::look_up_text;
use crate::worker::messages::ToPage;

thread_local! {
    static STORE: RefCell<Store<PageStorage>> =
        RefCell::new(Store::new(PageStorage::default(), print_line));
}

pub(super) fn read(slot: &Slot) -> Option<Sexp> {
    STORE.with_borrow_mut(|store| store.read(slot))
}

/// After a replay even a live run saves nothing, as its values may come from the recording.
pub(super) fn save(slot: Slot, value: Sexp) {
    if Environment::read().is_ok_and(|environment| environment.replay.is_none()) {
        STORE.with_borrow_mut(|store| store.write([(slot, value)]));
    }
}

/// Another tab has stored `text`.
pub(super) fn note_change(key: String, text: String) {
    STORE.with_borrow_mut(|store| store.storage().changes.insert(key, Some(text)));
}

#[derive(Default)]
struct PageStorage {
    /// The text of each key that has changed since the start.
    changes: HashMap<String, Option<String>>,
}

impl PageStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.changes.get(key).cloned().unwrap_or_else(|| look_up_text("saved", key))
    }
}

fn key_of(name: &str) -> String {
    format!("saved/{name}")
}

/// The page itself warns of what goes wrong there.
impl Storage for PageStorage {
    fn read(&mut self, name: &str) -> io::Result<Option<String>> {
        Ok(self.get(&key_of(name)))
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        ToPage::Store { key: &key_of(name), text }.post();
        self.changes.insert(key_of(name), Some(text.to_owned()));
        Ok(())
    }

    fn set_aside(&mut self, name: &str) -> io::Result<String> {
        let mut keys = (1..).map(|number| format!("old-{number}/{name}"));
        let (from, to) =
            (key_of(name), keys.find(|key| self.get(key).is_none()).unwrap_or_default());
        ToPage::MoveStored { from: &from, to: &to }.post();
        self.changes.insert(to.clone(), self.get(&from));
        self.changes.insert(from, None);
        Ok(format!("{to:?}"))
    }

    fn place(&self, name: &str) -> String {
        format!("{:?} in the browser's storage", key_of(name))
    }
}
