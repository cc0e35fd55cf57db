//! Saved data: values that a program keeps from one run to the next.
//!
//! `remembered` reads before a run, and what it read goes into that run's recording. The engine
//! asks its host to write whatever a `remember` clause gives anew.

use std::cell::RefCell;
use std::collections::BTreeMap;

use universe_base::argument::Arguments;
use universe_sexp::api::{FromSexp, Sexp, SexpError, ToSexp};
use universe_sexp::by_name;

const MOST_NAME_BYTES: usize = 60;

/// Saved values by their names.
pub type SavedValues = BTreeMap<String, Sexp>;

/// A name under which values of one type are saved.
#[derive(Clone, Debug)]
pub struct Slot {
    pub name: String,
    /// Tells why a value is not of that type.
    pub check: fn(&Sexp) -> Result<(), SexpError>,
    /// For a best score, tells whether the first value is better than the second.
    pub beats: Option<fn(&Sexp, &Sexp) -> bool>,
    /// Whether the value that goes with it is only what a program began with.
    pub is_first_value: bool,
}

/// A value as it is saved: as a message, but with the names of its fields.
pub fn to_saved(value: impl ToSexp) -> Sexp {
    by_name(|| value.into_sexp())
}

/// Fields that were saved without names go by their order.
pub fn from_saved<T: FromSexp>(value: &Sexp) -> Result<T, SexpError> {
    by_name(|| T::from_sexp(value))
}

impl Slot {
    #[track_caller]
    pub fn new<T: FromSexp>(function: &'static str, name: &str) -> Slot {
        if !(1..=MOST_NAME_BYTES).contains(&name.len()) {
            let rule = format!("1 to {MOST_NAME_BYTES} bytes long");
            Arguments(function).refuse("name", &rule, &name);
        }
        let check = |value: &Sexp| from_saved::<T>(value).map(drop);
        Slot { name: name.to_owned(), check, beats: None, is_first_value: false }
    }

    /// One whose value only ever gets higher.
    #[track_caller]
    pub fn of_best<T: FromSexp + PartialOrd>(function: &'static str, name: &str) -> Slot {
        let beats = |new: &Sexp, old: &Sexp| from_saved::<T>(new).ok() > from_saved(old).ok();
        Slot { beats: Some(beats), ..Slot::new::<T>(function, name) }
    }

    /// Whether `new` may take the place of `old`.
    pub fn prefers(&self, new: &Sexp, old: &Sexp) -> bool {
        self.beats.is_none_or(|beats| beats(new, old))
    }
}

/// The values that are yet to be written, one for each name.
#[derive(Default)]
pub struct Unwritten(BTreeMap<String, (Slot, Sexp)>);

impl Unwritten {
    pub const fn new() -> Unwritten {
        Unwritten(BTreeMap::new())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, slot: Slot, value: Sexp) {
        if self.0.get(&slot.name).is_none_or(|(_, old)| slot.prefers(&value, old)) {
            self.0.insert(slot.name.clone(), (slot, value));
        }
    }

    pub fn take(&mut self) -> impl Iterator<Item = (Slot, Sexp)> + use<> {
        std::mem::take(&mut self.0).into_values()
    }
}

thread_local! {
    /// What has been read for the next run, and the names under which nothing was found.
    static READ: RefCell<BTreeMap<String, Option<Sexp>>> = const { RefCell::new(BTreeMap::new()) };
    /// What stands in for all saved data while a test builds its programs.
    static GIVEN: RefCell<Option<SavedValues>> = const { RefCell::new(None) };
}

/// Reads a slot from where a host keeps it.
pub type ReadSaved = fn(&Slot) -> Option<Sexp>;

/// What a test has given for `slot`, or else what is saved.
pub fn value_of(slot: &Slot, read_saved: ReadSaved) -> Option<Sexp> {
    match GIVEN.with_borrow(Clone::clone) {
        Some(mut given) => given.remove(&slot.name),
        None => read_once(slot, read_saved),
    }
}

/// A recording has one value for each name, so until the next run a name gives the same.
fn read_once(slot: &Slot, read_saved: ReadSaved) -> Option<Sexp> {
    let known = READ.with_borrow(|read| read.get(&slot.name).cloned());
    let value = known.unwrap_or_else(|| read_saved(slot));
    READ.with_borrow_mut(|read| read.insert(slot.name.clone(), value.clone()));
    value
}

/// What the programs that start now may have been built from.
pub fn read_so_far() -> SavedValues {
    if let Some(given) = GIVEN.with_borrow(Clone::clone) {
        return given;
    }
    let found = |(name, value): (String, Option<Sexp>)| Some((name, value?));
    READ.with_borrow(Clone::clone).into_iter().filter_map(found).collect()
}

/// All that was read for the run that now begins, with `slots` too. The next run reads afresh.
pub fn take_for_run<'a>(
    slots: impl Iterator<Item = &'a Slot>,
    read_saved: ReadSaved,
) -> SavedValues {
    for slot in slots {
        read_once(slot, read_saved);
    }
    let values = read_so_far();
    READ.take();
    values
}

/// Calls `build` as if `values` were all the saved data.
pub fn with_saved<T>(values: SavedValues, build: impl FnOnce() -> T) -> T {
    struct Restore(Option<SavedValues>);

    impl Drop for Restore {
        fn drop(&mut self) {
            GIVEN.set(self.0.take());
        }
    }

    let _restore = Restore(GIVEN.replace(Some(values)));
    build()
}
