//! One program or several, of any types, and the way back to their typed states.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;

use universe_base::stack::on_large_stack;
use universe_engine::error::Error;
use universe_engine::event::{Event, Key, MouseEvent};
use universe_engine::program::{Machine, State};
use universe_engine::session::Session;
use universe_sexp::api::Sexp;

use crate::server::{Hall, Universe};
use crate::world::BigBang;

/// Programs that have not run yet: a [`BigBang`], a [`Universe`], a
/// [`SharedWorld`](crate::shared::SharedWorld), or a tuple, an array or a `Vec` of programs.
///
/// Each has a *place*, which counts from 0 in the order in which they are written.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a program that is ready to run",
    label = "expected `big_bang(…)`, `universe(…)`, or a tuple or `Vec` of them",
    note = "leave `.run()` off each program, and end a pairing server with `.into_universe()`"
)]
pub trait Programs {
    /// Their states, in the same shape: `(server, world)` has `(state, world)`.
    type States: 'static;

    #[doc(hidden)]
    fn join(self, list: &mut ProgramList) -> StateReader<Self::States>;
}

/// Programs in their order, whatever the types of their states.
pub struct ProgramList(Vec<Box<dyn Machine>>);

/// It is given all programs' states, and the place of the one in focus.
type ReadStates<S> = dyn Fn(&[&dyn State], usize) -> S;

pub struct StateReader<S>(Box<ReadStates<S>>);

impl ProgramList {
    pub(crate) fn of<P: Programs>(programs: P) -> (ProgramList, StateReader<P::States>) {
        let mut list = ProgramList(Vec::new());
        let reader = programs.join(&mut list);
        (list, reader)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &dyn Machine> {
        self.0.iter().map(Box::as_ref)
    }

    /// Finds the clauses that are missing for a real run.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.iter().try_for_each(Machine::validate)
    }

    /// Whether time, a player or a message could change any of them.
    pub(crate) fn has_handlers(&self) -> bool {
        let events = [
            Event::Tick,
            Event::Key(Key::Left),
            Event::Release(Key::Left),
            Event::Mouse(MouseEvent::Move, 0.0, 0.0),
            Event::RightClick(0.0, 0.0),
            Event::Receive(Sexp::Bool(true)),
        ];
        let reacts = |it: &dyn Machine| events.iter().any(|event| it.handles(event));
        self.iter().any(|it| it.server_settings().is_some() || reacts(it))
    }

    pub(crate) fn copy(&self) -> ProgramList {
        ProgramList(self.iter().map(Machine::boxed_clone).collect())
    }

    pub(crate) fn into_machines(self) -> Vec<Box<dyn Machine>> {
        self.0
    }

    pub(crate) fn push(&mut self, machine: Box<dyn Machine>) {
        self.0.push(machine);
    }

    fn add<S: State + Clone>(&mut self, machine: Box<dyn Machine>) -> StateReader<S> {
        self.push(machine);
        StateReader::of_one_among(self.len() - 1..self.len())
    }
}

impl<S: State + Clone> StateReader<S> {
    /// Reads the state of the one of `places` that is in focus, or else of the first.
    pub(crate) fn of_one_among(Range { start, end }: Range<usize>) -> StateReader<S> {
        StateReader(Box::new(move |states, focus| {
            let state: &dyn Any = states[if start <= focus && focus < end { focus } else { start }];
            state.downcast_ref::<S>().expect("a program keeps its number and its type").clone()
        }))
    }
}

impl StateReader<()> {
    /// For one who wants no states.
    pub(crate) fn none() -> StateReader<()> {
        StateReader(Box::new(|_, _| ()))
    }
}

impl<S> StateReader<S> {
    pub(crate) fn read(&self, session: &Session) -> S {
        let states = session.states();
        on_large_stack(|| self.0(&states, session.focus().0))
    }
}

impl<W: Clone + Debug + 'static> Programs for BigBang<W> {
    type States = W;

    fn join(self, list: &mut ProgramList) -> StateReader<W> {
        list.add(self.machine)
    }
}

impl<U: Clone + Debug + 'static> Programs for Universe<U> {
    type States = U;

    fn join(self, list: &mut ProgramList) -> StateReader<U> {
        list.add(Hall::around(Box::new(self)))
    }
}

#[diagnostic::do_not_recommend]
impl<P: Programs> Programs for Vec<P> {
    type States = Vec<P::States>;

    fn join(self, list: &mut ProgramList) -> StateReader<Self::States> {
        let readers: Vec<_> = self.into_iter().map(|programs| programs.join(list)).collect();
        StateReader(Box::new(move |states, focus| {
            readers.iter().map(|reader| reader.0(states, focus)).collect()
        }))
    }
}

#[diagnostic::do_not_recommend]
impl<P: Programs, const N: usize> Programs for [P; N] {
    type States = [P::States; N];

    fn join(self, list: &mut ProgramList) -> StateReader<Self::States> {
        let readers = self.map(|programs| programs.join(list));
        StateReader(Box::new(move |states, focus| {
            readers.each_ref().map(|reader| reader.0(states, focus))
        }))
    }
}

macro_rules! tuples {
    ($(($($P:ident $index:tt),+))*) => {$(
        impl<$($P: Programs),+> Programs for ($($P,)+) {
            type States = ($($P::States,)+);

            fn join(self, list: &mut ProgramList) -> StateReader<Self::States> {
                let readers = ($(self.$index.join(list),)+);
                StateReader(Box::new(move |states, focus| ($((readers.$index.0)(states, focus),)+)))
            }
        }
    )*};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
