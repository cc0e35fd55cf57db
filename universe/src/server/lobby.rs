//! The state of a pairing server: who waits, and who plays whom.

use std::collections::BTreeMap;

use super::{Bundle, IWorld, Mail};
use crate::program::Failure;

/// One of the two places at a game of a [`pairing`](crate::pairing) server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    /// The world that came first, and waited.
    First,
    /// The world that completed the pair.
    Second,
}

impl Seat {
    /// The partner's seat.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Seat::First.other(), Seat::Second);
    /// ```
    #[must_use]
    pub fn other(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

/// The worlds in the first and the second seat.
pub(super) type Pair = [IWorld; 2];

/// What came of one pair's handler.
pub(super) type Turn<G> = Result<Bundle<G, Seat>, Failure>;

/// The state of a [`pairing`](crate::pairing) server, where each pair has a game `G`.
///
/// Handlers move it rather than copy it, so a message costs no more when there are many games.
#[derive(Clone, Debug, PartialEq)]
pub struct Lobby<G> {
    pub(super) waiting: Option<IWorld>,
    pairs: BTreeMap<IWorld, Pair>,
    /// By the world in the first seat.
    games: BTreeMap<IWorld, G>,
}

impl<G> Lobby<G> {
    pub(super) fn new() -> Self {
        Lobby { waiting: None, pairs: BTreeMap::new(), games: BTreeMap::new() }
    }

    /// The world that has no partner yet.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let world = big_bang(()).name("Early").register(LOCALHOST);
    /// let (lobby, ()) = simulate((pairing(|| ()).into_universe(), world)).tick().state();
    /// assert_eq!(lobby.waiting().unwrap().name(), "Early");
    /// ```
    pub fn waiting(&self) -> Option<IWorld> {
        self.waiting
    }

    /// The games that are being played, the oldest first.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let worlds = vec![big_bang(()).register(LOCALHOST); 5];
    /// let (lobby, _) = simulate((pairing(|| "new").into_universe(), worlds)).tick().state();
    /// assert!(lobby.games().eq(&["new", "new"]));
    /// ```
    pub fn games(&self) -> impl Iterator<Item = &G> {
        self.games.values()
    }

    pub(super) fn seat(&mut self, pair: Pair) {
        self.pairs.extend(pair.map(|world| (world, pair)));
    }

    pub(super) fn first_seats(&self) -> Vec<IWorld> {
        self.games.keys().copied().collect()
    }

    /// Takes out the game of `world` for a handler. `Bundle::settle` puts it back.
    pub(super) fn take_game(&mut self, world: IWorld) -> Option<(Pair, Seat, G)> {
        let pair = *self.pairs.get(&world)?;
        let seat = if pair[0] == world { Seat::First } else { Seat::Second };
        Some((pair, seat, self.games.remove(&pair[0])?))
    }
}

impl<G> Bundle<Lobby<G>> {
    /// Adds what one pair's handler did. If it stopped, dropped a seat or panicked, the pair ends.
    pub(super) fn settle(mut self, pair: Pair, turn: Turn<G>) -> Self {
        match turn {
            Ok(turn) => {
                let address =
                    |Mail { to, message }: Mail<Seat>| Mail { to: pair[to as usize], message };
                self.mails.extend(turn.mails.into_iter().map(address));
                self.log.extend(turn.log);
                if !turn.stops && turn.drops.is_empty() {
                    self.state.games.insert(pair[0], turn.state);
                    return self;
                }
            }
            Err(failure) => {
                self = self.log(format!("the game of {} and {} ends: {failure}", pair[0], pair[1]));
                self.survived = Some(failure);
            }
        }
        for world in pair {
            self.state.pairs.remove(&world);
            self.drops.push(world);
        }
        self
    }
}
