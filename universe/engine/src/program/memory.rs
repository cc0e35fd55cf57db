//! The `remember` clauses of a world or a server.

use std::rc::Rc;

use universe_base::argument::Arguments;
use universe_sexp::api::{FromSexp, Sexp, ToSexp};

use super::{Failure, Handler, HandlerName};
use crate::saved::{Slot, to_saved};

type Picker<S> = Handler<dyn Fn(&S) -> Sexp>;

#[derive(Clone)]
pub struct Memory<S>(Vec<(Slot, Picker<S>)>);

impl<S> Memory<S> {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Memory<S> {
        Memory(Vec::new())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[track_caller]
    pub fn add<T: ToSexp + FromSexp>(
        &mut self,
        name: &str,
        handler: HandlerName,
        pick: impl Fn(&S) -> T + 'static,
    ) {
        let slot = Slot::new::<T>("remember", name);
        if self.0.iter().any(|(other, _)| other.name == name) {
            Arguments("remember").refuse("name", "one that no other `remember` has", &name);
        }
        self.0.push((slot, Handler::new(handler, Rc::new(move |state| to_saved(pick(state))))));
    }

    /// What each clause picks from `state`.
    pub fn values(&self, state: &S) -> Result<Vec<(&Slot, Sexp)>, Failure> {
        self.0.iter().map(|(slot, pick)| Ok((slot, pick.call(|pick| pick(state))?))).collect()
    }
}
