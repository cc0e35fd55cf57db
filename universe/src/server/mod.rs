//! Servers: `universe`, its clauses, its step, and the ready-made server with rooms.

mod bundle;
mod hall;
mod handlers;
mod iworld;
mod lobby;
mod options;
mod pairing;
mod room_step;
mod rooms;
mod seat;
mod step;

use std::fmt::Debug;
use std::rc::Rc;

pub use bundle::{Bundle, Mail, ServerResult, make_bundle, make_mail};
use foldhash::HashMap;
pub(crate) use hall::Hall;
pub use iworld::{IWorld, iworld1, iworld2, iworld3};
pub use lobby::Lobby;
pub use pairing::{Pairing, pairing};
pub use rooms::{Rooms, rooms};
pub use seat::Seat;
use universe_engine::event::WorldId;
use universe_engine::program::{
    Checked, Company, Handler, HandlerName, Memory, Reaction, Reception, Seal, ServerSettings,
    Settings,
};

type Clause<U, A, To = IWorld> = Option<Reaction<U, A, Bundle<U, To>>>;
type Describer<U> = Handler<dyn Fn(&U) -> String>;

fn clause<U, A, To, R: ServerResult<U, To>>(
    name: HandlerName,
    handler: impl Fn(U, A) -> R + 'static,
) -> Clause<U, A, To> {
    Some(Handler::new(name, Rc::new(move |state, data| handler(state, data).into_bundle(Seal))))
}

/// A server that has not run yet: a first state and its clauses. [`universe()`] makes one.
#[derive(Clone)]
#[must_use = "a server does nothing until you call `.run()` on it"]
pub struct Universe<U> {
    state: Checked<U>,
    /// The state to start again from, if `restart_when_empty` asks for that.
    initial: Option<Rc<U>>,
    worlds: HashMap<WorldId, IWorld>,
    stopped: bool,
    settings: Settings,
    server_settings: ServerSettings,
    on_new: Clause<U, IWorld>,
    on_msg: Option<Reception<U, IWorld, Bundle<U>>>,
    on_disconnect: Clause<U, IWorld>,
    on_tick: Clause<U, ()>,
    to_string: Option<Describer<U>>,
    memory: Memory<U>,
    company_of: fn(&U, WorldId) -> Company,
}

/// Starts to describe a server whose first state is `state`.
///
/// Worlds [`register`](crate::BigBang::register) with it and send it messages. Each of its
/// handlers returns the next state, or a [`Bundle`] of that state and mail for the worlds.
///
/// ```
/// use universe::prelude::*;
///
/// /// Adds a world's number to the total, and tells it the new total.
/// fn add(total: i64, world: IWorld, number: i64) -> Bundle<i64> {
///     make_bundle(total + number, [make_mail(world, total + number)], [])
/// }
///
/// let server = universe(100).on_msg(add);
/// let world = big_bang(0)
///     .register(LOCALHOST)
///     .on_key(|total, _key| make_package(total, 5))
///     .on_receive(|_, total: i64| total);
///
/// // `launch_many_worlds((server, world))` runs both for real. A test needs no sockets:
/// assert_eq!(simulate((server, world)).tap('+').tick().state(), (105, 105));
/// ```
pub fn universe<U>(state: U) -> Universe<U>
where
    U: Clone + Debug + 'static, // write #[derive(Clone, Debug)] above your state's type
{
    Universe {
        state: Checked::new(state),
        initial: None,
        worlds: HashMap::default(),
        stopped: false,
        settings: Settings::default(),
        server_settings: ServerSettings::default(),
        on_new: None,
        on_msg: None,
        on_disconnect: None,
        on_tick: None,
        to_string: None,
        memory: Memory::new(),
        company_of: |_, _| Company::Everyone,
    }
}

impl<U: Debug + 'static> Debug for Universe<U> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Universe").field("state", self.state.get()).finish_non_exhaustive()
    }
}
