//! What a server's handler returns.

use universe_engine::program::{Failure, Remark, Seal};
use universe_sexp::api::{Sexp, ToSexp};

use super::IWorld;

/// A message and its address: an [`IWorld`], or in a [`pairing`](crate::pairing) server a
/// [`Seat`](crate::Seat). [`make_mail`] makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Mail<To = IWorld> {
    pub(super) to: To,
    pub(super) message: Sexp,
}

/// Addresses `message` to one world.
///
/// ```
/// # use universe::prelude::*;
/// assert_ne!(make_mail(iworld1(), "go"), make_mail(iworld2(), "go"));
/// ```
pub fn make_mail<To>(to: To, message: impl ToSexp) -> Mail<To> {
    Mail { to, message: message.into_sexp() }
}

impl<To: Copy> Mail<To> {
    /// Where it goes.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(make_mail(iworld1(), "go").to(), iworld1());
    /// ```
    pub fn to(&self) -> To {
        self.to
    }

    /// What it says.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(*make_mail(iworld1(), "go").message(), "go".to_sexp());
    /// ```
    pub fn message(&self) -> &Sexp {
        &self.message
    }
}

/// A server's new state, with mail to send and worlds to drop.
///
/// [`make_bundle`], [`Bundle::stop`] and `state.into()` all make one.
///
/// ```
/// use universe::prelude::*;
///
/// fn on_new(guests: u32, world: IWorld) -> Bundle<u32> {
///     if guests < 2 {
///         (guests + 1).into()
///     } else {
///         make_bundle(guests, [make_mail(world, "full")], [world])
///     }
/// }
///
/// assert_eq!(on_new(0, iworld1()), 1.into());
/// assert_eq!(on_new(2, iworld3()).drops(), [iworld3()]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a bundle does nothing until a handler returns it"]
pub struct Bundle<U, To = IWorld> {
    pub(super) state: U,
    pub(super) mails: Vec<Mail<To>>,
    /// Who gets the message that is being handled.
    pub(super) passes_on_to: Vec<To>,
    pub(super) drops: Vec<To>,
    pub(super) log: Vec<Remark>,
    pub(super) stops: bool,
    /// A panic that ended one game of a pairing server.
    pub(super) survived: Option<Failure>,
}

/// The state becomes `state`, the `mails` go out in order, and then the worlds in `drops` are
/// disconnected. They still get their mail, and `on_disconnect` is not called for them.
///
/// ```
/// # use universe::prelude::*;
/// let worlds = [iworld1(), iworld2()];
/// let bundle = make_bundle(0, worlds.map(|world| make_mail(world, "go")), []);
/// assert_eq!(bundle.mails().len(), 2);
/// ```
pub fn make_bundle<U, To>(
    state: U,
    mails: impl IntoIterator<Item = Mail<To>>,
    drops: impl IntoIterator<Item = To>,
) -> Bundle<U, To> {
    Bundle {
        mails: mails.into_iter().collect(),
        drops: drops.into_iter().collect(),
        ..state.into()
    }
}

impl<U, To> From<U> for Bundle<U, To> {
    fn from(state: U) -> Self {
        Bundle {
            state,
            mails: Vec::new(),
            passes_on_to: Vec::new(),
            drops: Vec::new(),
            log: Vec::new(),
            stops: false,
            survived: None,
        }
    }
}

impl<U, To> Bundle<U, To> {
    /// The state becomes `state`, and the server stops. From a room's handler it ends that room.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(0).on_tick(|n| Bundle::stop(n + 1));
    /// assert_eq!(simulate(server).ticks(5).state(), 1);
    /// ```
    #[doc(alias = "stop-with")]
    pub fn stop(state: U) -> Self {
        Bundle { stops: true, ..state.into() }
    }

    /// Sends one more mail, after the others.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let bundle = Bundle::from(0).send(iworld1(), "go");
    /// assert_eq!(bundle, make_bundle(0, [make_mail(iworld1(), "go")], []));
    /// ```
    pub fn send(mut self, to: To, message: impl ToSexp) -> Self {
        self.mails.push(make_mail(to, message));
        self
    }

    /// From an `on_msg` handler, passes the message that it was given on to `to`, before any other
    /// mail. The message stays as it came, and is not copied, so this is the fastest way to relay.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = universe(()).on_msg(|(), world, _: u8| Bundle::from(()).pass_on(world));
    /// let world = big_bang(0).register(LOCALHOST).on_receive(|_, number: i32| number);
    /// assert_eq!(simulate((server, world)).send(7).send(-1).tick().state().1, 7);
    /// ```
    pub fn pass_on(mut self, to: To) -> Self {
        self.passes_on_to.push(to);
        self
    }

    /// Adds a line to the server's log. It is escaped, so it may quote what a world sent.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let bundle: Bundle<u32> = Bundle::from(3).log("round 3 begins");
    /// assert_eq!(*bundle.state(), 3);
    /// ```
    pub fn log(mut self, line: impl Into<String>) -> Self {
        self.log.push(Remark::Note(line.into()));
        self
    }

    /// The new state.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(*make_bundle(7, [], [iworld1()]).state(), 7);
    /// ```
    pub fn state(&self) -> &U {
        &self.state
    }

    /// The mail, in the order in which it goes out.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Bundle::from(0).send(iworld1(), 5).mails(), [make_mail(iworld1(), 5)]);
    /// ```
    pub fn mails(&self) -> &[Mail<To>] {
        &self.mails
    }

    /// The worlds to disconnect.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(make_bundle(7, [], [iworld1()]).drops(), [iworld1()]);
    /// ```
    pub fn drops(&self) -> &[To] {
        &self.drops
    }

    /// Whether the server stops after this.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert!(Bundle::stop(0).send(iworld1(), "bye").stops());
    /// ```
    pub fn stops(&self) -> bool {
        self.stops
    }
}

/// What the handler of a server with state `U` may return: a `U`, or a [`Bundle<U>`].
#[diagnostic::on_unimplemented(
    message = "this handler must return the server's next state, a `{U}`, but it returns `{Self}`",
    label = "returns `{Self}`",
    note = "if that is `()`, look for a missing `-> {U}` or a stray `;` after the last expression",
    note = "a handler that sends mail returns a `Bundle<{U}, {To}>`; packages are for worlds"
)]
pub trait ServerResult<U, To = IWorld> {
    #[doc(hidden)]
    fn into_bundle(self, _: Seal) -> Bundle<U, To>;
}

#[diagnostic::do_not_recommend]
impl<U, To> ServerResult<U, To> for U {
    fn into_bundle(self, _: Seal) -> Bundle<U, To> {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl<U, To> ServerResult<U, To> for Bundle<U, To> {
    fn into_bundle(self, _: Seal) -> Bundle<U, To> {
        self
    }
}
