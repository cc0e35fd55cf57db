//! What a world knows of its connection: when it begins, why it ended, and whether to try again.

use std::fmt::{self, Debug};

use universe_engine::program::{Effects, Failure};
use universe_rooms::greeting::plain_code;

use super::step::{Clause, View};
use super::{BigBang, HandlerResult, WorldProgram, overlays};

/// Why a world has no server. It prints as words that a player can act on.
///
/// ```
/// use universe::game::Disconnection;
///
/// assert_eq!(Disconnection::ClosedByServer.to_string(), "the server closed the connection");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Disconnection {
    /// The server could not be reached, or did not let the world in.
    Unreachable(String),
    /// The server dropped the world, stopped or was killed. On the wire these look alike, so a
    /// server that has a reason should send it first.
    ClosedByServer,
    /// The network failed, or the server sent a bad message or passed a limit.
    Broken(String),
}

impl fmt::Display for Disconnection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Disconnection::Unreachable(why) if why.is_empty() => {
                f.write_str("the server cannot be reached")
            }
            Disconnection::Unreachable(why) | Disconnection::Broken(why) => f.write_str(why),
            Disconnection::ClosedByServer => f.write_str("the server closed the connection"),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Connection {
    on_connect: Clause<()>,
    pub on_disconnect: Clause<Disconnection>,
    keep_trying_while: View<bool>,
    /// Why it has no server now.
    lost: Option<Disconnection>,
    /// Whether it has lost its server, and wants it back.
    pub keeps_trying: bool,
}

impl Connection {
    /// Whether registering would change anything.
    pub fn awaits_server(&self) -> bool {
        self.on_connect.is_some() || self.lost.is_some()
    }
}

impl<W: Clone + Debug + 'static> BigBang<W> {
    /// Plays only with those who give the same `code`. They get a copy of the server for themselves.
    ///
    /// Only the first 40 letters and digits count, in any letter case. With none, it plays with anyone.
    /// A server that [saves data](crate::Universe::remember) has no rooms, and turns the world away.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_new(|count, world| Bundle::from(count + 1).send(world, count + 1));
    /// let world = |code| big_bang(0).register(LOCALHOST).room(code).on_receive(|_, count: i32| count);
    /// let (_, counts) = simulate((server, ["owls", "", "OWLS"].map(world))).tick().state();
    /// assert_eq!(counts, [1, 1, 2]);
    /// ```
    pub fn room(mut self, code: impl AsRef<str>) -> Self {
        let code = plain_code(code.as_ref());
        self.program().world_settings.room = Some(code).filter(|code| !code.is_empty());
        self
    }

    /// Calls `handler` each time the server has let this world in.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(String::new()).on_msg(|_, _, word: String| word);
    /// let world = big_bang(()).register(LOCALHOST).on_connect(|()| make_package((), "hello"));
    /// assert_eq!(simulate((server, world)).tick().state().0, "hello");
    /// ```
    pub fn on_connect<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W) -> R + 'static, // write it as fn connect(world: World) -> World
        R: HandlerResult<W>,
    {
        self.program().connection.on_connect =
            self.clause("on_connect", handler, |f, world, ()| f(world));
        self
    }

    /// Takes the place of [`on_disconnect`](Self::on_disconnect), and also tells `handler` why.
    ///
    /// ```
    /// # use universe::{game::*, prelude::*};
    /// let program = big_bang(None).on_disconnect_with_reason(|_, why| Some(why));
    /// assert_eq!(simulate(program).disconnect().state(), Some(Disconnection::ClosedByServer));
    /// ```
    pub fn on_disconnect_with_reason<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, Disconnection) -> R + 'static, // the world, then the reason
        R: HandlerResult<W>,
    {
        self.program().connection.on_disconnect =
            self.clause("on_disconnect_with_reason", handler, |f, world, why| f(world, why));
        self
    }

    /// While the world has no server and `wants_server` holds for it, tries to register once a
    /// second. So it joins a server that starts later, or comes back.
    ///
    /// The world does not stop meanwhile, its window says that it is trying, and what it sends is
    /// lost. `on_disconnect` is called once, not for each try, and then
    /// [`on_connect`](Self::on_connect) when a try succeeds. To the server it is a new world.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_new(|visits, _| visits + 1);
    /// let world = big_bang(()).register(LOCALHOST).keep_trying_while(|_| true);
    /// assert_eq!(simulate((server, world)).tick().disconnect().wait(2).state().0, 2);
    /// ```
    pub fn keep_trying_while<F>(mut self, wants_server: F) -> Self
    where
        F: Fn(&W) -> bool + 'static, // it only borrows: fn is_waiting(world: &World) -> bool
    {
        self.program().connection.keep_trying_while = self.view("keep_trying_while", wants_server);
        self
    }
}

impl WorldProgram {
    pub(super) fn gain_server(&mut self, out: &mut Effects) -> Result<(), Failure> {
        self.connection.lost = None;
        self.connection.keeps_trying = false;
        self.notice = None;
        self.react(self.connection.on_connect.clone(), (), out)
    }

    pub(super) fn lose_server(
        &mut self,
        why: Disconnection,
        out: &mut Effects,
    ) -> Result<(), Failure> {
        self.connection.lost = Some(why.clone());
        self.react(self.connection.on_disconnect.clone(), why.clone(), out)?;
        self.ask_whether_to_try()?;
        if let Disconnection::Unreachable(_) = why {
            self.notice = Some(overlays::notice("Off-line", &why.to_string()));
        } else if self.connection.on_disconnect.is_none() && !self.connection.keeps_trying {
            self.notice = Some(overlays::notice("Stopped", &why.to_string()));
            self.stopped = true;
        }
        Ok(())
    }

    /// The answer may change with each new world.
    pub(super) fn ask_whether_to_try(&mut self) -> Result<(), Failure> {
        if let Connection { lost: Some(_), keep_trying_while: Some(test), .. } = &self.connection {
            self.connection.keeps_trying =
                test.call(|wants_server| wants_server(self.world.get()))?;
        }
        Ok(())
    }

    /// What the window says about the network.
    pub(super) fn network_notice(&self) -> Option<String> {
        match &self.connection.lost {
            Some(_) if self.connection.keeps_trying && !self.stopped => {
                Some("Off-line. Trying again…".to_owned())
            }
            _ => self.notice.clone(),
        }
    }
}
