//! The state of a server with rooms: who waits, and who sits in which room.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};

use foldhash::HashMap;
use universe_engine::event::WorldId;
use universe_engine::program::Company;

use super::IWorld;

/// The id of the world in a room's first seat, which it keeps if that world leaves.
pub(super) type RoomId = WorldId;

/// The state of a [`pairing`](crate::pairing) or [`rooms`](crate::game::rooms) server, where each
/// room has a game `G`.
///
/// Handlers move it rather than copy it, so a message costs no more when there are many games.
#[derive(Clone, PartialEq)]
pub struct Lobby<G> {
    size: usize,
    waiting: Vec<IWorld>,
    chairs: HashMap<WorldId, Chair>,
    rooms: HashMap<RoomId, Room<G>>,
}

/// Where a world sits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Chair {
    pub room: RoomId,
    pub seat: usize,
}

#[derive(Clone, PartialEq)]
pub(super) struct Room<G> {
    /// By their seats, also those that have gone.
    pub worlds: Vec<IWorld>,
    /// How many of them are still there.
    pub present: usize,
    /// `None` while a handler has it.
    pub game: Option<G>,
}

impl<G> Lobby<G> {
    pub(super) fn new(size: usize) -> Self {
        Lobby { size, waiting: Vec::new(), chairs: HashMap::default(), rooms: HashMap::default() }
    }

    /// The world that has waited longest for its room to fill.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let world = big_bang(()).name("Early").register(LOCALHOST);
    /// let (lobby, ()) = simulate((pairing(|| ()).into_universe(), world)).tick().state();
    /// assert_eq!(lobby.waiting().unwrap().name(), "Early");
    /// ```
    pub fn waiting(&self) -> Option<IWorld> {
        self.waiting.first().copied()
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
        self.room_ids().into_iter().filter_map(|id| self.rooms[&id].game.as_ref())
    }

    /// Lets `world` wait. If that fills a room, it opens, as yet with no game.
    pub(super) fn admit(&mut self, world: IWorld) -> Option<RoomId> {
        self.waiting.push(world);
        if self.waiting.len() < self.size {
            return None;
        }
        let worlds: Vec<IWorld> = self.waiting.drain(..).collect();
        let room = worlds[0].id;
        for (seat, world) in worlds.iter().enumerate() {
            self.chairs.insert(world.id, Chair { room, seat });
        }
        self.rooms.insert(room, Room { worlds, present: self.size, game: None });
        Some(room)
    }

    pub(super) fn chair_of(&self, world: &IWorld) -> Option<Chair> {
        self.chairs.get(&world.id).copied()
    }

    pub(super) fn company_of(&self, world: WorldId) -> Company {
        let ids = |worlds: &[IWorld]| worlds.iter().map(|world| world.id).collect();
        match self.chairs.get(&world) {
            Some(chair) => Company::Playing(ids(&self.rooms[&chair.room].worlds)),
            None => Company::Waiting(ids(&self.waiting)),
        }
    }

    /// The oldest first.
    pub(super) fn room_ids(&self) -> Vec<RoomId> {
        let mut ids: Vec<RoomId> = self.rooms.keys().copied().collect();
        ids.sort_unstable();
        ids
    }

    pub(super) fn room(&mut self, id: RoomId) -> &mut Room<G> {
        self.rooms.get_mut(&id).expect("a room is open while anyone sits in it")
    }

    pub(super) fn take_game(&mut self, id: RoomId) -> G {
        self.room(id).game.take().expect("a handler gives its game back, or its room closes")
    }

    /// Forgets `world`, and says where it sat.
    pub(super) fn remove(&mut self, world: &IWorld) -> Option<Chair> {
        let Some(chair) = self.chairs.remove(&world.id) else {
            self.waiting.retain(|waiting| waiting != world);
            return None;
        };
        self.room(chair.room).present -= 1;
        Some(chair)
    }

    /// Forgets a room, and gives its worlds.
    pub(super) fn close(&mut self, id: RoomId) -> Vec<IWorld> {
        let worlds = self.rooms.remove(&id).map(|room| room.worlds).unwrap_or_default();
        for world in &worlds {
            self.chairs.remove(&world.id);
        }
        worlds
    }
}

/// Each room is named for the world in its first seat.
impl<G: Debug> Debug for Lobby<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut seated, mut games) = (BTreeMap::new(), BTreeMap::new());
        for room in self.rooms.values() {
            let present = room.worlds.iter().filter(|world| self.chairs.contains_key(&world.id));
            seated.insert(room.worlds[0], present.collect::<Vec<_>>());
            games.extend(room.game.as_ref().map(|game| (room.worlds[0], game)));
        }
        let mut lobby = f.debug_struct("Lobby");
        lobby
            .field("waiting", &self.waiting)
            .field("rooms", &seated)
            .field("games", &games)
            .finish()
    }
}
