//! What a world's handler returns.

use crate::program::Seal;
use crate::sexp::api::{Sexp, ToSexp};

/// A new world, with messages for the server, or with the wish to stop.
///
/// [`make_package`], [`stop_with`] and `world.into()` all make one, so the branches of a handler
/// can differ in what they do and still have the same type.
///
/// ```
/// use universe::prelude::*;
///
/// fn on_key(presses: u32, key: Key) -> Package<u32> {
///     match key {
///         Key::Enter => make_package(0, presses),
///         Key::Escape => stop_with(presses),
///         _ => (presses + 1).into(),
///     }
/// }
///
/// assert_eq!(on_key(3, Key::Enter), make_package(0, 3));
/// assert_eq!(on_key(3, Key::Space), 4.into());
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a package does nothing until a handler returns it"]
pub struct Package<W> {
    pub(super) world: W,
    pub(super) messages: Vec<Sexp>,
    pub(super) stops: bool,
}

/// The world becomes `world`, and `message` goes to the server.
///
/// ```
/// # use universe::prelude::*;
/// let package = make_package(0, "ready");
/// assert_eq!(package.messages()[0].to_string(), "\"ready\"");
/// ```
pub fn make_package<W>(world: W, message: impl ToSexp) -> Package<W> {
    Package::from(world).send(message)
}

/// The world becomes `world`, and the program stops.
///
/// ```
/// # use universe::prelude::*;
/// let mut run = simulate(big_bang(1).on_key(|n, _key| stop_with(n * 2)));
/// run.tap(Key::Space).tap(Key::Space);
/// assert_eq!(run.state(), 2);
/// ```
pub fn stop_with<W>(world: W) -> Package<W> {
    Package { stops: true, ..world.into() }
}

impl<W> From<W> for Package<W> {
    fn from(world: W) -> Self {
        Package { world, messages: Vec::new(), stops: false }
    }
}

impl<W> Package<W> {
    /// Sends `message` too, after the others.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(stop_with(0).send("good").send("bye").messages().len(), 2);
    /// ```
    pub fn send(mut self, message: impl ToSexp) -> Self {
        self.messages.push(message.into_sexp());
        self
    }

    /// The same package around another world, for a handler that hands its work to another.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(make_package(3, "hi").map(Some), make_package(Some(3), "hi"));
    /// ```
    pub fn map<V>(self, wrap: impl FnOnce(W) -> V) -> Package<V> {
        Package { world: wrap(self.world), messages: self.messages, stops: self.stops }
    }

    /// The new world.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(*make_package(3, "hi").world(), 3);
    /// ```
    pub fn world(&self) -> &W {
        &self.world
    }

    /// The messages, in the order in which they go out.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(make_package(3, "hi").messages(), ["hi".to_sexp()]);
    /// ```
    pub fn messages(&self) -> &[Sexp] {
        &self.messages
    }

    /// Whether the program stops after this.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert!(stop_with(3).stops());
    /// ```
    pub fn stops(&self) -> bool {
        self.stops
    }
}

/// What the handler of a world `W` may return: a `W`, or a [`Package<W>`].
#[diagnostic::on_unimplemented(
    message = "this handler must return the next world, a `{W}`, but it returns `{Self}`",
    label = "returns `{Self}`",
    note = "if that is `()`, look for a missing `-> {W}` or a stray `;` after the last expression",
    note = "a handler that sends messages or stops returns a `Package<{W}>`"
)]
pub trait HandlerResult<W> {
    #[doc(hidden)]
    fn into_package(self, _: Seal) -> Package<W>;
}

#[diagnostic::do_not_recommend]
impl<W> HandlerResult<W> for W {
    fn into_package(self, _: Seal) -> Package<W> {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl<W> HandlerResult<W> for Package<W> {
    fn into_package(self, _: Seal) -> Package<W> {
        self
    }
}
