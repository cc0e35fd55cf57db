//! World programs: `big_bang`, its clauses, and its step.

mod any_world;
mod connection;
mod handlers;
mod options;
mod overlays;
mod package;
mod saved;
mod sounds;
mod step;

use std::fmt::Debug;
use std::marker::PhantomData;

pub(crate) use any_world::AnyWorld;
pub use connection::Disconnection;
pub use package::{HandlerResult, Package, make_package, play, stop_with};
pub(crate) use step::{Clause, WorldProgram};
use universe_engine::program::Machine;

/// The address of this machine, for [`register`](BigBang::register).
///
/// ```
/// assert_eq!(universe::LOCALHOST, "127.0.0.1");
/// ```
pub const LOCALHOST: &str = "127.0.0.1";

/// A world program that has not run yet: a first world and its clauses. [`big_bang`] makes one.
///
/// Give it handlers, and then [`run`](BigBang::run) it, or [`simulate`](crate::simulate) it in
/// a test. A clause that is given a second handler is refused.
#[must_use = "a world program does nothing until you call `.run()` on it"]
pub struct BigBang<W> {
    /// A `WorldProgram`. Behind `dyn`, a student's build needs no code to copy or drop it.
    pub(crate) machine: Box<dyn Machine>,
    world: PhantomData<W>,
}

/// Starts to describe a program whose first world is `world`.
///
/// A world is any value that can be cloned and printed. Each handler takes the world and returns
/// the next one, and `to_draw` shows it.
///
/// ```
/// use universe::prelude::*;
///
/// fn fall(height: f64) -> f64 {
///     height + 3.0
/// }
///
/// fn draw(height: &f64) -> Image {
///     place_image(circle(20, Solid, RED), 200, height, empty_scene(400, 400))
/// }
///
/// let program = big_bang(0.0).on_tick(fall).to_draw(draw);
///
/// // `program.run()` opens a window. A test needs none:
/// assert_eq!(simulate(program).ticks(10).state(), 30.0);
/// ```
pub fn big_bang<W>(world: W) -> BigBang<W>
where
    W: Clone + Debug + 'static, // write #[derive(Clone, Debug)] above your world's type
{
    BigBang { machine: WorldProgram::boxed(AnyWorld::new(world)), world: PhantomData }
}

impl<W> BigBang<W> {
    pub(crate) fn program(&mut self) -> &mut WorldProgram {
        WorldProgram::inside(&mut *self.machine)
    }
}

impl<W: Clone> Clone for BigBang<W> {
    fn clone(&self) -> Self {
        BigBang { machine: self.machine.boxed_clone(), world: PhantomData }
    }
}

impl<W: Debug + 'static> Debug for BigBang<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BigBang").field("world", &self.machine.state()).finish_non_exhaustive()
    }
}
