//! The relay of shared worlds. It gives each room a seed, and puts its players' events and its
//! ticks in one order. Every player runs the same handlers over that log.

mod log;
mod messages;
mod room;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;

pub use messages::{Entry, Rules, TICK, ToPlayer, ToRelay};
pub use room::MOST_PLAYERS;
use room::{Room, Seat};
use universe_base::Generator;
use universe_sexp::api::Sexp;

use crate::door::{Notice, Refusal, Signal};
use crate::greeting::{Knock, plain_name};
use crate::{GuestId, MOST_ROOMS};

/// A page that says nothing for this long has lost its connection.
const SILENT_SECONDS: f64 = 10.0;
/// Its seat is then kept for this long.
const KEPT_SECONDS: f64 = 30.0;
const MOST_MESSAGES_A_SECOND: f64 = 200.0;
/// How far a page may be ahead of that rate, as when a stalled network lets go.
const MOST_DEBT: f64 = 2000.0;
const MOST_ENTRY_BYTES: usize = 200;
const SHORTEST_PERIOD: f64 = 1.0 / 120.0;
/// Past these a room forgets its log. It plays on, but nobody can join it or come back.
const MOST_LOG_BYTES: usize = 6 << 20;
const MOST_BYTES_OF_ALL_LOGS: usize = 256 << 20;

/// What the relay asks of its host.
#[derive(Default)]
pub struct Post {
    pub mail: Vec<(GuestId, Vec<u8>)>,
    /// Connections to close once their mail has gone.
    pub drops: Vec<GuestId>,
    /// Lines for the log of the one who hosts.
    pub notes: Vec<String>,
}

impl Post {
    fn tell(&mut self, guest: GuestId, notice: Notice) {
        self.mail.push((guest, notice.to_bytes()));
    }

    fn refuse(&mut self, guest: GuestId, why: Refusal) {
        self.tell(guest, Notice::Refused(why));
        self.drops.push(guest);
    }
}

/// The number of the guest who opened it.
type RoomId = GuestId;

#[derive(Clone)]
pub struct Relay {
    rooms: BTreeMap<RoomId, Room>,
    room_of: BTreeMap<GuestId, RoomId>,
    chance: Generator,
}

impl Relay {
    pub fn new(chance: Generator) -> Relay {
        Relay { rooms: BTreeMap::new(), room_of: BTreeMap::new(), chance }
    }

    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
    }

    /// Finds a seat for a new connection. One with no ticket is trusted, and has no limits.
    pub fn arrive(&mut self, guest: GuestId, name: &str, knock: Knock, post: &mut Post) {
        let kept = self.kept_seat(&knock);
        let is_back = kept.is_some();
        let (id, index) = match kept.map_or_else(|| self.new_seat(guest, name, &knock), Ok) {
            Ok(place) => place,
            Err(why) => return post.refuse(guest, why),
        };
        let room = self.rooms.get_mut(&id).expect("it has the seat");
        if let Some(earlier) = room.seats[index].guest {
            self.room_of.remove(&earlier);
            post.tell(earlier, Notice::Moved);
            post.drops.push(earlier);
            room.keep_seat(index, post);
        }
        (room.seats[index].guest, room.seats[index].silent_seconds) = (Some(guest), 0.0);
        self.room_of.insert(guest, id);
        if knock.ticket.is_some() {
            post.tell(guest, Notice::Welcome { place: 0, seed: Some(room.seed), is_back });
            let verb = if is_back { "is back in" } else { "has come to" };
            post.notes.push(format!("{:?} {verb} {}", room.seats[index].name, title(id, room)));
        }
    }

    fn kept_seat(&self, knock: &Knock) -> Option<(RoomId, usize)> {
        knock.ticket.as_ref()?;
        let mut rooms = self.rooms.iter().filter(|(_, it)| it.plays(knock) && it.log.is_whole());
        rooms.find_map(|(id, room)| {
            Some((*id, room.seats.iter().position(|seat| seat.ticket == knock.ticket)?))
        })
    }

    fn new_seat(
        &mut self,
        guest: GuestId,
        name: &str,
        knock: &Knock,
    ) -> Result<(RoomId, usize), Refusal> {
        let fits =
            |room: &Room| room.plays(knock) && (!room.code.is_empty() || room.refusal().is_none());
        let found = self.rooms.iter().find(|(_, room)| fits(room));
        let too_many = found.is_none() && self.rooms.len() >= MOST_ROOMS;
        let refusal = Refusal::of(knock.wish, found.is_some())
            .or(found.and_then(|(_, room)| room.refusal()))
            .or(too_many.then_some(Refusal::TooManyRooms));
        if let Some(why) = refusal {
            return Err(why);
        }
        let id = found.map_or(guest, |(id, _)| *id);
        let new_room = || Room::new(knock, self.chance.below(1_000_000_000) as u32);
        let seats = &mut self.rooms.entry(id).or_insert_with(new_room).seats;
        seats.push(Seat {
            ticket: knock.ticket.clone(),
            name: plain_name(name),
            ..Seat::default()
        });
        Ok((id, seats.len() - 1))
    }

    /// Takes a message. One that makes no sense is passed over.
    pub fn hear(&mut self, guest: GuestId, message: &Sexp, post: &mut Post) {
        let Some((room, index)) = self.seat_of(guest) else { return };
        let seat = &mut room.seats[index];
        let is_page = seat.ticket.is_some();
        (seat.silent_seconds, seat.debt) = (0.0, seat.debt + 1.0);
        if is_page && seat.debt > MOST_DEBT {
            return self.throw_out(guest, Refusal::TooFast, post);
        }
        match (ToRelay::read(message), seat.number.filter(|_| seat.is_following)) {
            (Some(ToRelay::Act { serial, action }), Some(player)) => {
                let line = Entry::Act { player, serial, action }.line();
                if line.len() <= MOST_ENTRY_BYTES {
                    room.add(&line, post);
                }
                if is_page && room.log.bytes() > MOST_LOG_BYTES {
                    room.log.forget();
                }
            }
            (Some(ToRelay::Check { ticks, hash }), Some(_)) => {
                room.compare(ticks, hash, post);
                post.mail.push((guest, b"pong\n".to_vec()));
            }
            (Some(ToRelay::Over), Some(_)) => room.is_over = true,
            (Some(ToRelay::Hello(Rules { period, most_players })), None) => {
                let period = if is_page { period.max(SHORTEST_PERIOD) } else { period.max(1e-6) };
                let rules = Rules { period, most_players: most_players.clamp(1, MOST_PLAYERS) };
                if let Err(why) = room.let_in(index, rules, post) {
                    self.throw_out(guest, why, post);
                }
            }
            _ => match Signal::read(message) {
                Some(Signal::Beat(now)) if seat.pulse.beat(now) => room.tell_company(post),
                Some(Signal::Beat(_)) => room.tell_company_to(index, post),
                Some(Signal::Leave) => {
                    post.drops.push(guest);
                    self.remove(guest, post);
                }
                Some(Signal::Enter) | None => {}
            },
        }
    }

    /// A connection has closed. A page that was playing may only be reloading.
    pub fn leave(&mut self, guest: GuestId, post: &mut Post) {
        let Some((room, index)) = self.seat_of(guest) else { return };
        let seat = &room.seats[index];
        if seat.ticket.is_some() && seat.number.is_some() && !room.is_over {
            room.keep_seat(index, post);
            self.room_of.remove(&guest);
        } else {
            self.remove(guest, post);
        }
    }

    fn throw_out(&mut self, guest: GuestId, why: Refusal, post: &mut Post) {
        post.refuse(guest, why);
        self.remove(guest, post);
    }

    fn remove(&mut self, guest: GuestId, post: &mut Post) {
        let Some((room, index)) = self.seat_of(guest) else { return };
        room.remove_seat(index, post);
        let is_empty = room.seats.is_empty();
        if let Some(id) = self.room_of.remove(&guest).filter(|_| is_empty) {
            self.rooms.remove(&id);
        }
    }

    fn seat_of(&mut self, guest: GuestId) -> Option<(&mut Room, usize)> {
        let room = self.rooms.get_mut(self.room_of.get(&guest)?)?;
        room.seat_of(guest).map(|index| (room, index))
    }

    /// When `advance` next has a tick to send.
    pub fn seconds_to_tick(&self) -> Option<f64> {
        self.rooms.values().filter_map(Room::seconds_to_tick).reduce(f64::min)
    }

    /// Lets time pass: rooms tick, silent pages are given up, and so are the seats kept for them.
    pub fn advance(&mut self, seconds: f64, post: &mut Post) {
        let (mut silent, mut log_bytes) = (Vec::new(), 0);
        for room in self.rooms.values_mut() {
            room.advance(seconds, post);
            log_bytes += room.log.bytes();
            for index in (0..room.seats.len()).rev() {
                let seat = &mut room.seats[index];
                let silent_seconds = seat.silent_seconds;
                seat.silent_seconds += seconds;
                seat.debt = (seat.debt - seconds * MOST_MESSAGES_A_SECOND).max(0.0);
                match seat.guest {
                    _ if seat.ticket.is_none() => {}
                    Some(guest) if silent_seconds > SILENT_SECONDS => silent.push(guest),
                    None if silent_seconds > KEPT_SECONDS => room.remove_seat(index, post),
                    _ => {}
                }
            }
        }
        for guest in silent {
            post.drops.push(guest);
            self.leave(guest, post);
        }
        self.rooms.retain(|_, room| !room.seats.is_empty());
        if log_bytes > MOST_BYTES_OF_ALL_LOGS
            && let Some(room) = self.rooms.values_mut().max_by_key(|room| room.log.bytes())
        {
            room.log.forget();
        }
    }
}

fn title(id: RoomId, room: &Room) -> String {
    if room.code.is_empty() { format!("game {id}") } else { format!("room {}", room.code) }
}

impl fmt::Debug for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |room: &Room| room.seats.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
        f.debug_map()
            .entries(self.rooms.iter().map(|(id, it)| (title(*id, it), names(it))))
            .finish()
    }
}
