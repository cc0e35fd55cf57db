//! World programs: `big_bang`, its clauses, and its step.

mod connection;
mod handlers;
mod options;
mod overlays;
mod package;
mod saved;
mod sounds;
mod step;

use std::fmt::Debug;

use connection::Connection;
pub use connection::Disconnection;
pub use package::{HandlerResult, Package, make_package, play, stop_with};
use saved::Best;
use sounds::{MusicClause, SoundClause};
use universe_engine::event::{Key, MouseEvent};
use universe_engine::program::{
    Checked, Handler, Memory, Predicate, Reaction, Reception, Settings, WorldSettings,
};
use universe_image::api::Image;

/// The address of this machine, for [`register`](BigBang::register).
///
/// ```
/// assert_eq!(universe::LOCALHOST, "127.0.0.1");
/// ```
pub const LOCALHOST: &str = "127.0.0.1";

type Clause<W, A> = Option<Reaction<W, A, Package<W>>>;
type Drawing<W> = Option<Handler<dyn Fn(&W) -> Image>>;

/// A world program that has not run yet: a first world and its clauses. [`big_bang`] makes one.
///
/// Give it handlers, and then [`run`](BigBang::run) it, or [`simulate`](crate::simulate) it in
/// a test. A clause that is given a second handler is refused.
#[derive(Clone)]
#[must_use = "a world program does nothing until you call `.run()` on it"]
pub struct BigBang<W> {
    world: Checked<W>,
    stopped: bool,
    /// What the window says about the network.
    notice: Option<String>,
    settings: Settings,
    world_settings: WorldSettings,
    on_tick: Clause<W, ()>,
    on_key: Clause<W, Key>,
    on_pad: Clause<W, Key>,
    on_release: Clause<W, Key>,
    on_mouse: Clause<W, (f64, f64, MouseEvent)>,
    on_right_click: Clause<W, (f64, f64)>,
    on_display_size: Clause<W, (f64, f64)>,
    connection: Connection<W>,
    on_receive: Option<Reception<W, (), Package<W>>>,
    to_draw: Drawing<W>,
    last_picture: Drawing<W>,
    stop_when: Option<Predicate<W>>,
    to_sound: SoundClause<W>,
    to_music: MusicClause<W>,
    memory: Memory<W>,
    best: Option<Best<W>>,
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
    BigBang {
        world: Checked::new(world),
        stopped: false,
        notice: None,
        settings: Settings { keep_history: true, ..Settings::default() },
        world_settings: WorldSettings::default(),
        on_tick: None,
        on_key: None,
        on_pad: None,
        on_release: None,
        on_mouse: None,
        on_right_click: None,
        on_display_size: None,
        connection: Connection::new(),
        on_receive: None,
        to_draw: None,
        last_picture: None,
        stop_when: None,
        to_sound: None,
        to_music: None,
        memory: Memory::new(),
        best: None,
    }
}

impl<W: Debug + 'static> Debug for BigBang<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BigBang").field("world", self.world.get()).finish_non_exhaustive()
    }
}
