//! The clauses of `universe` that take a function.

use std::fmt::Debug;
use std::rc::Rc;

use universe_engine::program::{Handler, HandlerName, Seal, predicate, reception};
use universe_sexp::api::{FromSexp, ToSexp};

use super::{IWorld, ServerResult, Universe, clause};

impl<U: Clone + Debug + 'static> Universe<U> {
    /// Calls `handler` when a world has registered.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(()).on_new(|(), world| Bundle::from(()).send(world, "welcome"));
    /// let world = big_bang(String::new()).register(LOCALHOST).on_receive(|_, text: String| text);
    /// assert_eq!(simulate((server, world)).tick().state().1, "welcome");
    /// ```
    #[doc(alias = "on-new")]
    pub fn on_new<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(U, IWorld) -> R + 'static, // write it as fn arrive(state: State, world: IWorld)
        R: ServerResult<U>,
    {
        Universe { on_new: clause(self.settings.name_handler("on_new", &handler), handler), ..self }
    }

    /// Calls `handler` with each message, and the world that sent it.
    ///
    /// The handler's third parameter says what a message must be. Any other is skipped, with a
    /// warning; a [`Sexp`](crate::Sexp) takes them all.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_msg(|best, _world, score: u32| score.max(best));
    /// let mut run = simulate((server, big_bang(()).register(LOCALHOST)));
    /// assert_eq!(run.send(9).send(4).tick().state().0, 9);
    /// ```
    #[doc(alias = "on-msg")]
    pub fn on_msg<F, M, R>(mut self, handler: F) -> Self
    where
        F: Fn(U, IWorld, M) -> R + 'static, // the state, then the sender, then the message
        M: FromSexp,
        R: ServerResult<U>,
    {
        let name = self.settings.name_handler("on_msg", &handler);
        let receive = move |state, world, message| handler(state, world, message).into_bundle(Seal);
        Universe { on_msg: Some(reception(name, receive)), ..self }
    }

    /// Calls `handler` once for each world that leaves, vanishes or breaks a limit. As in
    /// Racket, it is not called for a world that a [`Bundle`](crate::Bundle) drops.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_new(|n, _| n + 1).on_disconnect(|n, _| n - 1);
    /// let mut run = simulate((server, big_bang(()).register(LOCALHOST)));
    /// assert_eq!(run.tick().state().0, 1);
    /// assert_eq!(run.disconnect().tick().state().0, 0);
    /// ```
    #[doc(alias = "on-disconnect")]
    pub fn on_disconnect<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(U, IWorld) -> R + 'static, // write it as fn leave(state: State, world: IWorld)
        R: ServerResult<U>,
    {
        Universe {
            on_disconnect: clause(self.settings.name_handler("on_disconnect", &handler), handler),
            ..self
        }
    }

    /// Calls `handler` at each tick of the server's clock, 28 times a second.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(simulate(universe(0).on_tick(|n| n + 1)).wait(1).state(), 28);
    /// ```
    #[doc(alias = "on-tick")]
    pub fn on_tick<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(U) -> R + 'static, // it takes the state, with no &: fn tick(state: State) -> State
        R: ServerResult<U>,
    {
        let name = self.settings.name_handler("on_tick", &handler);
        Universe { on_tick: clause(name, move |state, ()| handler(state)), ..self }
    }

    /// Logs what `describe` says of each new state, on standard error.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_tick(|n| n + 1).to_string(|n| format!("{n} ticks so far"));
    /// assert_eq!(simulate(server).tick().log(), ["1 ticks so far"]);
    /// ```
    #[doc(alias = "to-string")]
    pub fn to_string<F>(mut self, describe: F) -> Self
    where
        F: Fn(&U) -> String + 'static, // it only borrows: fn describe(state: &State) -> String
    {
        let name = self.settings.name_handler("to_string", &describe);
        Universe { to_string: Some(Handler::new(name, Rc::new(describe) as Rc<_>)), ..self }
    }

    /// Ends the server with a report as soon as `is_valid` does not hold for its state.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(-1).port(0).check_with(|n| *n >= 0);
    /// let report = server.try_run().unwrap_err().to_string();
    /// assert!(report.contains("check_with refused the initial state: -1"));
    /// ```
    #[doc(alias = "check-with")]
    pub fn check_with<F>(mut self, is_valid: F) -> Self
    where
        F: Fn(&U) -> bool + 'static, // it only borrows: fn is_valid(state: &State) -> bool
    {
        self.state.check_with =
            Some(predicate(self.settings.name_handler("check_with", &is_valid), is_valid));
        self
    }

    /// Saves under `name` what `pick` takes from the state, as a
    /// [world's clause](crate::BigBang::remember) does.
    ///
    /// ```
    /// use universe::{game::*, prelude::*};
    ///
    /// let server = universe(remembered("visits", 0))
    ///     .on_new(|visits, _world| visits + 1)
    ///     .remember("visits", |visits| *visits);
    /// let mut run = simulate((server, big_bang(()).register(LOCALHOST)));
    /// assert_eq!(run.tick().focus(0).saved("visits"), Some(1));
    /// ```
    #[track_caller]
    pub fn remember<F, T>(mut self, name: impl AsRef<str>, pick: F) -> Self
    where
        F: Fn(&U) -> T + 'static, // it only borrows: fn table(state: &State) -> Vec<Entry>
        T: ToSexp + FromSexp,     // write #[derive(Message)] above your own type
    {
        self.memory.add(name.as_ref(), HandlerName::of("remember", &pick), pick);
        self.server_settings.saves = true;
        self
    }
}
