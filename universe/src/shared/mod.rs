//! One world for several players, with no server to write.
//!
//! A shared world is a [`big_bang`] whose handlers are told whose event it is.
//! `cargo run` opens a window for each of two players, and `cargo universe host` serves the game to
//! friends.
//!
//! ```
//! use universe::{prelude::*, shared::*};
//!
//! /// How often each player has pressed a key.
//! type Scores = BTreeMap<Player, u32>;
//!
//! fn join(mut scores: Scores, player: Player) -> Scores {
//!     scores.insert(player, 0);
//!     scores
//! }
//!
//! fn press(mut scores: Scores, player: Player, _key: Key) -> Scores {
//!     scores.insert(player, scores[&player] + 1);
//!     scores
//! }
//!
//! fn draw(scores: &Scores, me: Player) -> Image {
//!     text(format!("{} has {}", me.name(), scores[&me]), 40, RED)
//! }
//!
//! let game = shared_world(Scores::new()).on_join(join).on_key(press).to_draw(draw);
//!
//! // `game.run()` opens the windows. A test has two players too, numbered from 0:
//! let scores = simulate(game).tap('a').focus(1).tap('a').tap('b').state();
//! assert_eq!(scores[&Player::sample(1)], 2);
//! ```
//!
//! Each player's computer runs the handlers for all events, in one order. So a handler may use
//! [`random`](crate::random), but nothing that differs between computers: a clock, a file, a
//! `static`, or the order of a `HashMap`. If the worlds come to differ, the windows say so.

mod action;
mod game;
mod handlers;
mod options;
mod own_events;
mod player;
mod relay;
mod replica;

use std::fmt::{self, Debug};

use game::PlayerClauses;
pub use player::Player;
use relay::RelayProgram;
use replica::Replica;
use universe_engine::error::{Error, or_panic};

use crate::environment::Environment;
use crate::launch::try_launch_many_worlds;
use crate::programs::{ProgramList, Programs, StateReader};
use crate::world::{BigBang, WorldProgram, big_bang};

const USUAL_PLAYERS: usize = 2;
const USUAL_MOST_PLAYERS: usize = 8;

/// A shared world that has not run yet: a first world and its clauses. [`shared_world`] makes one.
#[derive(Clone)]
#[must_use = "a shared world does nothing until you call `.run()` on it"]
pub struct SharedWorld<W> {
    /// Has the clauses that are told of no player.
    common: BigBang<W>,
    clauses: PlayerClauses,
    players: usize,
    most_players: Option<usize>,
}

/// Starts to describe a game for several, whose first world is `world`. That has no players yet:
/// [`on_join`](SharedWorld::on_join) adds each.
///
/// ```
/// # use universe::{prelude::*, shared::*};
/// let game = shared_world(0).on_join(|count, _| count + 1);
/// assert_eq!(simulate(game).state(), 2);
/// ```
pub fn shared_world<W>(world: W) -> SharedWorld<W>
where
    W: Clone + Debug + 'static, // write #[derive(Clone, Debug)] above your world's type
{
    let (common, clauses) = (big_bang(world), PlayerClauses::default());
    SharedWorld { common, clauses, players: USUAL_PLAYERS, most_players: None }
}

impl<W: Clone + Debug + 'static> SharedWorld<W> {
    /// Opens a window for each player, plays until all are closed, and returns the last world.
    ///
    /// ```no_run
    /// # use universe::{prelude::*, shared::*};
    /// shared_world(()).to_draw(|(), me| text(me.name(), 40, RED)).run();
    /// ```
    #[track_caller]
    pub fn run(self) -> W {
        or_panic(self.try_run())
    }

    /// Like [`run`](Self::run), but returns an error rather than panics.
    ///
    /// ```
    /// # use universe::shared::*;
    /// assert!(shared_world(0).try_run().unwrap_err().to_string().contains("no to_draw clause"));
    /// ```
    pub fn try_run(self) -> Result<W, Error> {
        try_launch_many_worlds(self)
    }
}

/// Its programs are the players and then their relay. Its state is the world of the player in focus.
impl<W: Clone + Debug + 'static> Programs for SharedWorld<W> {
    type States = W;

    fn join(mut self, list: &mut ProgramList) -> StateReader<W> {
        let first = list.len();
        add_programs(self.common.program(), self.clauses, self.players, self.most_players, list);
        StateReader::of_one_among(first..list.len() - 1)
    }
}

fn add_programs(
    common: &WorldProgram,
    clauses: PlayerClauses,
    players: usize,
    most_players: Option<usize>,
    list: &mut ProgramList,
) {
    let most_players = most_players.unwrap_or(USUAL_MOST_PLAYERS.max(players));
    let is_visitor = Environment::read().is_ok_and(|it| it.visitor.is_some());
    let players = if is_visitor { 1 } else { players.min(most_players) };
    for number in 0..players {
        let me = Player::sample(number);
        let title = match &common.world_settings.name {
            Some(game) if players > 1 => format!("{game}: {}", me.name()),
            Some(game) => game.clone(),
            None if players > 1 => me.name().to_owned(),
            None => "World".to_owned(),
        };
        list.push(Box::new(Replica::new(common.clone(), clauses.clone(), me, title, most_players)));
    }
    list.push(Box::new(RelayProgram::new(common.settings.tick_period)));
}

impl<W: Debug + 'static> Debug for SharedWorld<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let world = self.common.machine.state();
        f.debug_struct("SharedWorld").field("world", &world).finish_non_exhaustive()
    }
}
