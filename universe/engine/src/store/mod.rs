//! The text of a saved value, and the rule that one which was not read is never overwritten.

#[cfg(test)]
mod tests;

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::io;

use universe_base::plain_text::escape;
use universe_sexp::api::Sexp;
use universe_sexp::{MOST_BYTES, read_line};

use crate::program::encode;
use crate::saved::{Slot, Unwritten};

/// The latest format. This release reads it and every earlier one.
const VERSION: i64 = 2;
const FORMAT: &str = "saved-data";

/// Where a host keeps one text for each name.
pub trait Storage {
    /// Keeps other copies of the program from writing, while the result lives.
    fn take_turn(&mut self) -> Box<dyn Any> {
        Box::new(())
    }
    fn read(&mut self, name: &str) -> io::Result<Option<String>>;
    /// Replaces the whole text, or leaves it as it was.
    fn write(&mut self, name: &str, text: &str) -> io::Result<()>;
    /// Moves the text to a place that nothing has, and tells that place.
    fn set_aside(&mut self, name: &str) -> io::Result<String>;
    /// Where a person finds the text.
    fn place(&self, name: &str) -> String;
}

pub struct Store<S> {
    storage: S,
    print: fn(&str),
    known: HashMap<String, Stored>,
    unwritten: Unwritten,
    /// The names whose latest write failed, which has been said.
    failing: HashSet<String>,
}

/// What was last found under a name, or put there.
enum Stored {
    Nothing,
    Value(Sexp),
    /// A value that the program has not asked for.
    Unread(Sexp),
    /// It can be neither read nor set aside.
    Stuck,
}

impl<S: Storage> Store<S> {
    /// Warnings go to `print`.
    pub fn new(storage: S, print: fn(&str)) -> Store<S> {
        let (known, unwritten, failing) = Default::default();
        Store { storage, print, known, unwritten, failing }
    }

    pub fn storage(&mut self) -> &mut S {
        &mut self.storage
    }

    pub fn read(&mut self, slot: &Slot) -> Option<Sexp> {
        let stored = match self.try_read(slot) {
            Ok(value) => value.map_or(Stored::Nothing, Stored::Value),
            Err(problem) => self.set_aside(&slot.name, &problem),
        };
        let value = if let Stored::Value(value) = &stored { Some(value.clone()) } else { None };
        self.known.insert(slot.name.clone(), stored);
        value
    }

    /// Writes `values`, and those whose write has failed before.
    pub fn write(&mut self, values: impl IntoIterator<Item = (Slot, Sexp)>) {
        values.into_iter().for_each(|(slot, value)| self.unwritten.add(slot, value));
        for (slot, value) in self.unwritten.take() {
            let _turn = self.storage.take_turn();
            if !self.make_way(&slot, &value) {
                continue;
            }
            if let Err(problem) = self.try_write(&slot.name, &value) {
                if self.failing.insert(slot.name.clone()) {
                    let (name, place) = (&slot.name, self.storage.place(&slot.name));
                    self.warn(&format!("{name:?} is not saved in {place}: {problem}"));
                }
                self.unwritten.add(slot, value);
            } else {
                self.failing.remove(&slot.name);
                self.known.insert(slot.name, Stored::Value(value));
            }
        }
    }

    /// Whether `value` is to be written. What it must not replace is set aside.
    fn make_way(&mut self, slot: &Slot, value: &Sexp) -> bool {
        let name = &slot.name;
        match self.known.get(name) {
            Some(Stored::Stuck) => {}
            // Another copy of the program may have done better since.
            _ if slot.beats.is_some() => _ = self.read(slot),
            Some(_) => {}
            None => {
                if let Some(unread) = self.read(slot) {
                    self.known.insert(name.clone(), Stored::Unread(unread));
                }
            }
        }
        match &self.known[name] {
            Stored::Nothing => true,
            Stored::Stuck => false,
            Stored::Value(old) => old != value && slot.prefers(value, old),
            Stored::Unread(old) if old == value || slot.is_first_value => false,
            Stored::Unread(_) => {
                let problem = format!("the program saves it, but has no `remembered({name:?}, …)`");
                let stored = self.set_aside(name, &problem);
                self.known.insert(name.clone(), stored);
                self.make_way(slot, value)
            }
        }
    }

    fn try_read(&mut self, slot: &Slot) -> Result<Option<Sexp>, String> {
        let text = self.storage.read(&slot.name).map_err(|error| error.to_string())?;
        let Some(text) = text else { return Ok(None) };
        let value = parse(&text)?;
        (slot.check)(&value).map_err(|error| format!("it does not fit the type: {error}"))?;
        Ok(Some(value))
    }

    fn try_write(&mut self, name: &str, value: &Sexp) -> Result<(), String> {
        let line = encode(value, MOST_BYTES)?;
        let text = format!("({FORMAT} {VERSION})\n{}", String::from_utf8_lossy(&line));
        self.storage.write(name, &text).map_err(|error| error.to_string())
    }

    fn set_aside(&mut self, name: &str, problem: &str) -> Stored {
        let (stored, outcome) = match self.storage.set_aside(name) {
            Ok(place) => (Stored::Nothing, format!("it is set aside as {place}")),
            Err(_) => (Stored::Stuck, format!("it is left alone, and {name:?} will not be saved")),
        };
        self.warn(&format!("cannot use {} ({problem}); {outcome}", self.storage.place(name)));
        stored
    }

    fn warn(&self, text: &str) {
        (self.print)(&format!("warning: {}", escape(text)));
    }
}

fn parse(text: &str) -> Result<Sexp, String> {
    let data = read_line(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
    match (data.first().and_then(version_of), data.as_slice()) {
        (Some(1..=VERSION), [_, value]) => Ok(value.clone()),
        (Some(version), _) if version > VERSION => {
            Err(format!("it is format version {version}, from a newer release of universe"))
        }
        _ => Err(format!("expected ({FORMAT} {VERSION}) and then one value")),
    }
}

fn version_of(header: &Sexp) -> Option<i64> {
    let Sexp::List(items) = header else { return None };
    let [format, Sexp::Integer(version)] = items.as_slice() else { return None };
    format.as_symbol()?.eq_ignore_ascii_case(FORMAT).then_some(*version)
}
