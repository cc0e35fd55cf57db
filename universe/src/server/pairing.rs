//! A ready-made universe that puts worlds in rooms, and gives each room a game of its own.

use std::fmt::{self, Debug};
use std::rc::Rc;

use universe_engine::program::{
    Checked, Handler, HandlerName, Reception, Seal, Settings, reception,
};
use universe_sexp::api::{FromSexp, Sexp, SexpError, ToSexp};

use super::seat::{BY_SEAT, SeatNames};
use super::{Bundle, Clause, Lobby, Seat, ServerResult, Universe, clause, universe};

/// A server with rooms that has not run yet, whose games are `G` and whose seats are `S`.
/// [`pairing`] makes one with rooms of two, and [`rooms`](crate::game::rooms) with any others.
#[must_use = "a pairing server does nothing until you call `.into_universe().run()` on it"]
pub struct Pairing<G, S = Seat> {
    pub(super) size: usize,
    /// A room with fewer ends.
    pub(super) fewest_worlds: usize,
    pub(super) seats: SeatNames<S>,
    pub(super) new_game: Handler<dyn Fn() -> G>,
    pub(super) on_start: Clause<G, (), S>,
    pub(super) on_msg: Reception<G, S, Bundle<G, S>>,
    pub(super) on_disconnect: Clause<G, S, S>,
    pub(super) on_tick: Clause<G, (), S>,
    pub(super) reply_while_waiting: Option<Sexp>,
    /// Only its list of handlers is used.
    pub(super) settings: Settings,
}

/// Starts to describe a server that pairs worlds as they come, and gives each pair the state
/// that `new_game` returns.
///
/// A pair's handlers are like a server's, but see only their own game, and address mail to a
/// [`Seat`]. A pair ends, and both its worlds are dropped, when either world leaves, or when one
/// of its handlers stops, drops a seat or panics. All other pairs play on.
///
/// With no `on_msg` it relays each message to the sender's partner. With one, it can referee:
///
/// ```
/// use universe::prelude::*;
///
/// /// Passes a number on, but only if it is the sender's turn.
/// fn referee(turn: Seat, from: Seat, number: i32) -> Bundle<Seat, Seat> {
///     if from == turn {
///         make_bundle(turn.other(), [make_mail(from.other(), number)], [])
///     } else {
///         turn.into()
///     }
/// }
///
/// let server = pairing(|| Seat::First).on_msg(referee).into_universe();
/// let world = || big_bang(0).register(LOCALHOST).on_receive(|_, number: i32| number);
///
/// let mut run = simulate((server, world(), world()));
/// let (_, _, second) = run.tick().send(1).send(2).tick().state();
/// assert_eq!(second, 1);
/// ```
pub fn pairing<G, F>(new_game: F) -> Pairing<G>
where
    G: Clone + Debug + 'static, // write #[derive(Clone, Debug)] above your game's type
    F: Fn() -> G + 'static,     // give the function itself: pairing(new_game), with no ()
{
    Pairing::new("pairing", 2, BY_SEAT, new_game)
}

impl<G: Clone + Debug + 'static, S: 'static> Pairing<G, S> {
    /// `function` is the one that the program called.
    pub(super) fn new(
        function: &'static str,
        size: usize,
        seats: SeatNames<S>,
        new_game: impl Fn() -> G + 'static,
    ) -> Self {
        let SeatNames { name, number } = seats;
        let relay = move |game, from: S, _: AnyMessage| {
            let from = number(from);
            let others = (0..size).filter(|seat| *seat != from);
            Bundle { passes_on_to: others.map(name).collect(), ..Bundle::from(game) }
        };
        Pairing {
            size,
            fewest_worlds: size,
            seats,
            new_game: Handler::new(HandlerName::of(function, &new_game), Rc::new(new_game)),
            on_start: None,
            on_msg: reception(HandlerName::of("on_msg", &relay), relay),
            on_disconnect: None,
            on_tick: None,
            reply_while_waiting: None,
            settings: Settings::default(),
        }
    }

    /// Calls `handler` with each new game, to tell its worlds that it has begun.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = pairing(|| ())
    ///     .on_start(|game| Bundle::from(game).send(Seat::First, 1).send(Seat::Second, 2));
    /// let worlds = vec![big_bang(0).register(LOCALHOST).on_receive(|_, n: i32| n); 3];
    /// assert_eq!(simulate((server.into_universe(), worlds)).tick().state().1, [1, 2, 0]);
    /// ```
    pub fn on_start<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(G) -> R + 'static, // write it as fn start(game: Game) -> Bundle<Game, Seat>
        R: ServerResult<G, S>,
    {
        let name = self.settings.name_handler("on_start", &handler);
        Pairing { on_start: clause(name, move |game, ()| handler(game)), ..self }
    }

    /// Calls `handler` with each message in a room, and the seat of the connection that it came
    /// through. A message that does not fit the third parameter is skipped, with a warning.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = pairing(|| 0).on_msg(|total, _from, points: u32| total + points);
    /// let worlds = vec![big_bang(()).register(LOCALHOST); 4];
    /// let (lobby, _) = simulate((server.into_universe(), worlds)).tick().send(5).tick().state();
    /// assert!(lobby.games().eq(&[5, 0]));
    /// ```
    pub fn on_msg<F, M, R>(mut self, handler: F) -> Self
    where
        F: Fn(G, S, M) -> R + 'static, // the game, then the sender's seat, then the message
        M: FromSexp,
        R: ServerResult<G, S>,
    {
        let name = self.settings.name_handler("on_msg", &handler);
        let receive = move |game, from, message| handler(game, from, message).into_bundle(Seal);
        Pairing { on_msg: reception(name, receive), ..self }
    }

    /// Calls `handler` with the seat of a world that left, for a last word to the others.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = pairing(|| ()).on_disconnect(|(), left| Bundle::from(()).send(left.other(), 1));
    /// let worlds = vec![big_bang(0).register(LOCALHOST).on_receive(|_, wins: i32| wins); 2];
    /// let mut run = simulate((server.into_universe(), worlds));
    /// assert_eq!(run.tick().disconnect().tick().state().1, [0, 1]);
    /// ```
    pub fn on_disconnect<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(G, S) -> R + 'static, // write it as fn leave(game: Game, seat: Seat)
        R: ServerResult<G, S>,
    {
        Pairing {
            on_disconnect: clause(self.settings.name_handler("on_disconnect", &handler), handler),
            ..self
        }
    }

    /// Calls `handler` with each game at each tick of the server's clock.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = pairing(|| 0).on_tick(|age| age + 1).into_universe();
    /// let (lobby, _) = simulate((server, vec![big_bang(()).register(LOCALHOST); 2])).wait(1).state();
    /// assert!(lobby.games().eq(&[28]));
    /// ```
    pub fn on_tick<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(G) -> R + 'static, // it takes the game, with no &: fn tick(game: Game) -> Game
        R: ServerResult<G, S>,
    {
        let name = self.settings.name_handler("on_tick", &handler);
        Pairing { on_tick: clause(name, move |game, ()| handler(game)), ..self }
    }

    /// Answers each message of a world that still waits with `reply`, rather than silence.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = pairing(|| ()).reply_while_waiting("not yet").into_universe();
    /// let world = big_bang(String::new()).register(LOCALHOST).on_receive(|_, text: String| text);
    /// assert_eq!(simulate((server, world)).send("go").tick().state().1, "not yet");
    /// ```
    pub fn reply_while_waiting(self, reply: impl ToSexp) -> Self {
        Pairing { reply_while_waiting: Some(reply.to_sexp()), ..self }
    }

    /// The server itself, to be given a port and run like any other.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let lobby = pairing(|| ()).into_universe().port(0).tick_limit(1).run();
    /// assert_eq!(lobby.waiting(), None);
    /// ```
    pub fn into_universe(self) -> Universe<Lobby<G>> {
        let rules = Rc::new(self);
        let (for_new, for_msg, for_leave) = (rules.clone(), rules.clone(), rules.clone());
        // The message stays an `Sexp` here, so that a panic in decoding it ends only its room.
        let receive = move |lobby: &mut Checked<_>, world, message: &Sexp| {
            Ok(for_msg.receive(lobby.take(), world, message))
        };
        let on_msg = Some(Handler::new(rules.on_msg.name, Rc::new(receive) as Rc<_>));
        let server = universe(Lobby::new(rules.size));
        let mut server = Universe { on_msg, company_of: Lobby::company_of, ..server }
            .on_new(move |lobby, world| for_new.arrive(lobby, world))
            .on_disconnect(move |lobby, world| for_leave.leave(lobby, world));
        let given = rules.settings.handlers.clone();
        // A server with no clock uses no processor time while it is idle.
        if rules.on_tick.is_some() {
            server = server.on_tick(move |lobby| rules.tick(lobby));
        }
        // The student's handlers stand for those here that call them.
        let handlers = &mut server.settings.handlers;
        handlers.retain(|own| given.iter().all(|given| given.clause() != own.clause()));
        handlers.extend(given);
        server
    }
}

/// Every message fits this, and none is copied into it.
struct AnyMessage;

impl FromSexp for AnyMessage {
    fn from_sexp(_: &Sexp) -> Result<AnyMessage, SexpError> {
        Ok(AnyMessage)
    }
}

impl<G, S> Debug for Pairing<G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pairing").finish_non_exhaustive()
    }
}
