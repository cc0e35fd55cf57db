//! Connections in memory. Each keeps its order, and carries the same bytes as a real one.

use std::collections::BTreeMap;

use universe_base::Generator;
use universe_rooms::greeting::greeting;

use super::Run;
use super::agenda::{Agenda, AgendaKey};
use crate::event::{Event, ProgramId, WorldId};
use crate::program::{SERVER, decode};
use crate::reasons;

/// Without it, two programs that answer each other would keep the clock from moving.
pub(crate) const LEAST_DELAY: f64 = 0.001;

/// A program, and its number for the peer: a world's id, or `SERVER`.
pub(super) type Address = (ProgramId, WorldId);

/// One end of a connection.
struct End {
    peer: Address,
    most_bytes: usize,
    /// When the last thing that was sent to it arrives.
    last_arrival: f64,
    is_open: bool,
}

pub(super) struct MemoryNetwork {
    pub most_delay: f64,
    /// Scripts depend on each draw from it, also for what a closed connection never delivers.
    chance: Generator,
    ends: BTreeMap<Address, End>,
    /// The event that tells its server of each world.
    arrivals: BTreeMap<ProgramId, AgendaKey>,
}

impl MemoryNetwork {
    pub fn new(chance: Generator) -> MemoryNetwork {
        MemoryNetwork { most_delay: 0.0, chance, ends: BTreeMap::new(), arrivals: BTreeMap::new() }
    }

    pub fn connect(&mut self, world: &Run, server: &Run, now: f64, agenda: &mut Agenda) {
        let id = self.addresses_of(server.id).last().map_or(1, |(_, last)| last + 1);
        let (at_world, at_server) = ((world.id, SERVER), (server.id, id));
        for (run, address, peer) in [(world, at_world, at_server), (server, at_server, at_world)] {
            let most_bytes = run.settings().message_limit();
            self.ends.insert(address, End { peer, most_bytes, last_arrival: 0.0, is_open: true });
        }
        let arrival = Event::New(id, world.name.to_string());
        let room = world.world_settings().and_then(|settings| settings.room.as_deref());
        let key = match room.and_then(|room| greeting("", Some(room)).parse().ok()) {
            // As on a real connection, a greeting that asks for a room comes just before.
            Some(knock) => {
                self.post(at_server, Event::Msg(id, knock), now, agenda);
                Some(agenda.add(self.ends[&at_server].last_arrival, server.id, arrival))
            }
            None => self.post(at_server, arrival, now, agenda),
        };
        self.arrivals.extend(key.map(|key| (world.id, key)));
    }

    /// Keeps `world` from its server, unless it has arrived there already.
    pub fn cancel_arrival(&mut self, world: ProgramId, agenda: &mut Agenda) {
        if let Some(key) = self.arrivals.remove(&world) {
            agenda.remove(key);
        }
    }

    /// The ends of all connections that `program` has had.
    pub fn addresses_of(&self, program: ProgramId) -> Vec<Address> {
        self.ends.range((program, 0)..=(program, WorldId::MAX)).map(|(at, _)| *at).collect()
    }

    pub fn send(&mut self, from: Address, bytes: &[u8], now: f64, agenda: &mut Agenda) {
        let Some(to) = self.peer_of(from) else { return };
        match (decode(bytes, self.ends[&to].most_bytes), to.1) {
            (Ok(None), _) => {}
            (Ok(Some(message)), SERVER) => _ = self.post(to, Event::Receive(message), now, agenda),
            (Ok(Some(message)), id) => _ = self.post(to, Event::Msg(id, message), now, agenda),
            (Err(error), _) => self.close(to, &reasons::bad_message(error), now, agenda),
        }
    }

    /// Tells both ends, after all that is on its way there. Only the end `at` knows `why`.
    pub fn close(&mut self, at: Address, why: &str, now: f64, agenda: &mut Agenda) {
        let Some(peer) = self.peer_of(at) else { return };
        let (world, server, to_world, to_server) = match at.1 {
            SERVER if why.is_empty() => (at, peer, String::new(), ""),
            SERVER => (at, peer, reasons::left_server(why), ""),
            _ => (peer, at, String::new(), why),
        };
        self.post(world, Event::Disconnect(to_world), now, agenda);
        self.post(server, Event::Leave(server.1, to_server.to_owned()), now, agenda);
        for address in [world, server] {
            self.ends.entry(address).and_modify(|end| end.is_open = false);
        }
    }

    /// The other end, unless that is a world that has connected anew since.
    fn peer_of(&self, end: Address) -> Option<Address> {
        let peer = self.ends.get(&end)?.peer;
        (self.ends[&peer].peer == end).then_some(peer)
    }

    fn post(
        &mut self,
        to: Address,
        event: Event,
        now: f64,
        agenda: &mut Agenda,
    ) -> Option<AgendaKey> {
        let arrival = now + LEAST_DELAY + self.chance.fraction() * self.most_delay;
        let end = self.ends.get_mut(&to).filter(|end| end.is_open)?;
        end.last_arrival = end.last_arrival.max(arrival);
        Some(agenda.add(end.last_arrival, to.0, event))
    }
}
