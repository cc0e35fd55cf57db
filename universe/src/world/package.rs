//! What a world's handler returns.

use universe_engine::program::Seal;
use universe_sexp::api::{Sexp, ToSexp};
use universe_sound::Sound;

/// A new world, with messages for the server, with sounds, or with the wish to stop.
///
/// [`make_package`], [`play`], [`stop_with`] and `world.into()` all make one, so the branches of a
/// handler can differ in what they do and still have the same type.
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
    pub(super) sounds: Vec<Sound>,
    pub(super) stops: bool,
}

/// Leaves out sounds if there are none. A world may hold a package, and recordings hash its text.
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

/// The world becomes `world`, and `sound` is heard.
///
/// ```
/// use universe::{prelude::*, sound::*};
///
/// fn fire(shots: u32, key: Key) -> Package<u32> {
///     match key {
///         Key::Space => play(shots + 1, slide(1800, 300, 0.2, Sawtooth)),
///         _ => shots.into(),
///     }
/// }
///
/// assert_eq!(fire(0, Key::Space), play(1, slide(1800, 300, 0.2, Sawtooth)));
/// ```
pub fn play<W>(world: W, sound: Sound) -> Package<W> {
    Package::from(world).play(sound)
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
        Package { world, messages: Vec::new(), sounds: Vec::new(), stops: false }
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

    /// Plays `sound` too, at the same time as the others.
    ///
    /// ```
    /// # use universe::{prelude::*, sound::*};
    /// assert_eq!(stop_with(0).play(noise(1)).sounds(), [noise(1)]);
    /// assert_eq!(stop_with(0).play(silence()), stop_with(0));
    /// ```
    pub fn play(mut self, sound: Sound) -> Self {
        if !sound.is_empty() {
            self.sounds.push(sound);
        }
        self
    }

    /// The same package around another world, for a handler that hands its work to another.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(make_package(3, "hi").map(Some), make_package(Some(3), "hi"));
    /// ```
    pub fn map<V>(self, wrap: impl FnOnce(W) -> V) -> Package<V> {
        let Package { world, messages, sounds, stops } = self;
        Package { world: wrap(world), messages, sounds, stops }
    }

    /// Hands the world on to `next`, and keeps the messages and sounds of both. It stops if
    /// either does.
    ///
    /// ```
    /// # use universe::{prelude::*, sound::*};
    /// let score = |points: u32| play(points + 10, noise(0.1));
    /// let report = |points: u32| make_package(points, points);
    /// assert_eq!(score(0).and_then(report), make_package(10, 10).play(noise(0.1)));
    /// ```
    pub fn and_then<V>(self, next: impl FnOnce(W) -> Package<V>) -> Package<V> {
        let Package { world, mut messages, mut sounds, stops } = self;
        let next = next(world);
        messages.extend(next.messages);
        sounds.extend(next.sounds);
        Package { world: next.world, messages, sounds, stops: stops || next.stops }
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

    /// The sounds that it plays.
    ///
    /// ```
    /// # use universe::sound::*;
    /// assert_eq!(play(3, noise(1)).sounds(), [noise(1)]);
    /// ```
    pub fn sounds(&self) -> &[Sound] {
        &self.sounds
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
