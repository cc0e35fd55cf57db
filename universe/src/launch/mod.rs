//! `run`, and its relatives.

mod shortcuts;

use std::fmt::Debug;

pub use shortcuts::{animate, run_movie, run_simulation, show_image};
use universe_engine::error::{Error, or_panic};

#[cfg(target_family = "wasm")]
use crate::browser::launch;
#[cfg(not(target_family = "wasm"))]
use crate::desktop::launch;
use crate::programs::{ProgramList, Programs};
use crate::server::Universe;
use crate::world::BigBang;

impl<W: Clone + Debug + 'static> BigBang<W> {
    /// Opens the window, runs the program until the window is closed, and returns the last world.
    ///
    /// If that goes wrong it panics, with the message of [`try_run`](Self::try_run)'s error.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let last = big_bang(3)
    ///     .on_tick(|n| n - 1)
    ///     .to_draw(|n| text(n.to_string(), 40, RED))
    ///     .stop_when(|n| *n == 0)
    ///     .headless(true) // leave this out to see it
    ///     .run();
    /// assert_eq!(last, 0);
    /// ```
    #[track_caller]
    pub fn run(self) -> W {
        or_panic(self.try_run())
    }

    /// Like [`run`](Self::run), but returns an error rather than panics.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let error = big_bang(0).try_run().unwrap_err();
    /// assert!(error.to_string().contains("no to_draw clause"));
    /// ```
    pub fn try_run(self) -> Result<W, Error> {
        try_launch_many_worlds(self)
    }
}

impl<U: Clone + Debug + 'static> Universe<U> {
    /// Serves worlds until a handler stops the server or Ctrl-C is pressed, and returns the last
    /// state.
    ///
    /// If that goes wrong it panics, with the message of [`try_run`](Self::try_run)'s error.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(universe(0).port(0).on_tick(|n| Bundle::stop(n + 1)).run(), 1);
    /// ```
    #[track_caller]
    pub fn run(self) -> U {
        or_panic(self.try_run())
    }

    /// Like [`run`](Self::run), but returns an error rather than panics.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let other_server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    /// let port = other_server.local_addr().unwrap().port();
    /// assert!(matches!(universe(0).port(port).try_run(), Err(universe::Error::PortInUse { .. })));
    /// ```
    pub fn try_run(self) -> Result<U, Error> {
        try_launch_many_worlds(self)
    }
}

/// Runs a tuple or a `Vec` of programs together, and returns their last states in the same shape.
///
/// Leave `.run()` off the programs. Windows open side by side, worlds register in order, and the
/// servers stop when the last world has ended. Worlds on this machine that name no port find a
/// server with `.port(0)` by themselves.
///
/// ```
/// use universe::prelude::*;
///
/// let server = universe(0).port(0).on_new(|n, world| Bundle::from(n + 1).send(world, n + 1));
/// let world = || {
///     big_bang(0)
///         .register(LOCALHOST)
///         .on_receive(|_, number: i32| stop_with(number))
///         .to_draw(|number| text(number.to_string(), 40, RED))
///         .headless(true) // leave this out to see them
/// };
/// assert_eq!(launch_many_worlds((server, world(), world())), (2, 1, 2));
/// ```
#[track_caller]
pub fn launch_many_worlds<P: Programs>(programs: P) -> P::States {
    or_panic(try_launch_many_worlds(programs))
}

/// Like [`launch_many_worlds`], but returns an error rather than panics.
///
/// ```
/// # use universe::prelude::*;
/// assert!(try_launch_many_worlds((universe(0), big_bang("no to_draw"))).is_err());
/// ```
pub fn try_launch_many_worlds<P: Programs>(programs: P) -> Result<P::States, Error> {
    let (programs, states) = ProgramList::of(programs);
    let mut last = None;
    launch(programs, &mut |session| last = Some(states.read(session)))?;
    Ok(last.expect("a launch that succeeds has come to its end"))
}
