//! Which of the values that a program remembers are to be written.
//!
//! A program that has gone back in time is behind its saved data. So that a best score outlasts
//! that, a number is not written again until it has come as far as the saved one.

use std::collections::BTreeMap;

use universe_sexp::api::{FromSexp, Sexp};

use crate::saved::{SavedValues, Slot};

#[derive(Default)]
pub(super) struct Saving(BTreeMap<String, Remembered>);

struct Remembered {
    slot: Slot,
    first: Sexp,
    latest: Sexp,
    lag: Option<Lag>,
}

/// A number went from one value to another, which is saved.
#[derive(Clone, Copy)]
struct Lag {
    from: f64,
    to: f64,
}

impl Lag {
    fn new(from: &Sexp, to: &Sexp) -> Option<Lag> {
        Some(Lag { from: f64::from_sexp(from).ok()?, to: f64::from_sexp(to).ok()? })
    }

    fn holds_back(&self, value: &Sexp) -> bool {
        f64::from_sexp(value).is_ok_and(|number| (self.to - number) * (self.to - self.from) > 0.0)
    }
}

impl Saving {
    pub fn latest(&self, name: &str) -> Option<&Sexp> {
        Some(&self.0.get(name)?.latest)
    }

    pub fn all_latest(&self) -> SavedValues {
        self.0.iter().map(|(name, known)| (name.clone(), known.latest.clone())).collect()
    }

    /// Takes a program's present value, and gives what is to be written.
    pub fn follow(&mut self, slot: &Slot, value: Sexp) -> Option<(Slot, Sexp)> {
        let Some(known) = self.0.get_mut(&slot.name) else {
            let (first, latest) = (value.clone(), value.clone());
            let new = Remembered { slot: slot.clone(), first, latest, lag: None };
            self.0.insert(slot.name.clone(), new);
            return Some((Slot { is_first_value: true, ..slot.clone() }, value));
        };
        if known.latest == value {
            return None;
        }
        known.latest = value.clone();
        known.lag = known.lag.filter(|lag| lag.holds_back(&value));
        known.lag.is_none().then(|| (slot.clone(), value))
    }

    /// Takes the value of the moment that a program has gone back to.
    pub fn go_back(&mut self, slot: &Slot, value: Sexp) {
        if let Some(known) = self.0.get_mut(&slot.name).filter(|known| known.latest != value) {
            known.lag = known.lag.or(Lag::new(&value, &known.latest));
            known.latest = value;
        }
    }

    /// What is to be written once a new build has caught up, given what is `stored`.
    pub fn after_catching_up(&mut self, stored: &SavedValues) -> Vec<(Slot, Sexp)> {
        let mut values = Vec::new();
        for (name, known) in &mut self.0 {
            let lag = stored.get(name).and_then(|stored| Lag::new(&known.first, stored));
            known.lag = lag.filter(|lag| lag.holds_back(&known.latest));
            if known.lag.is_none() {
                let slot = Slot { is_first_value: true, ..known.slot.clone() };
                values.push((slot, known.latest.clone()));
            }
        }
        values
    }
}
