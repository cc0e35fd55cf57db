//! Tells a host what a program is about to do. If a handler never returns, that is all it knows.

use std::rc::Rc;
use std::sync::{Arc, Mutex};

use crate::event::{Event, ProgramId};
use crate::history::EventList;

pub struct Turn<'a> {
    pub program: ProgramId,
    pub name: &'a Arc<str>,
    /// `None` while it starts or draws.
    pub event: Option<&'a Event>,
    /// Its history, which another thread may read.
    pub events: Option<&'a Arc<Mutex<EventList>>>,
}

/// One turn may lie inside another.
pub trait Observer {
    fn begin_turn(&self, turn: Turn);
    fn end_turn(&self);
}

/// The turn lasts while this lives.
pub(super) struct InTurn(Rc<dyn Observer>);

impl InTurn {
    pub fn begin(observer: Rc<dyn Observer>, turn: Turn) -> InTurn {
        observer.begin_turn(turn);
        InTurn(observer)
    }
}

impl Drop for InTurn {
    fn drop(&mut self) {
        self.0.end_turn();
    }
}
