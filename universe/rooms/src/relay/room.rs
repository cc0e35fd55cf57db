//! One game of a shared world: its seats, its clock and its log.

use std::collections::VecDeque;

use super::log::Log;
use super::messages::welcome;
use super::{Entry, Post, Rules};
use crate::GuestId;
use crate::door::{Notice, Presence, Pulse, Refusal};
use crate::greeting::Knock;

/// No game has more, whatever it asks for.
pub const MOST_PLAYERS: usize = 16;
/// How many checks are kept for slower players to be compared with.
const KEPT_CHECKS: usize = 30;

#[derive(Clone)]
pub(super) struct Room {
    pub program: String,
    /// Empty if it is for anyone.
    pub code: String,
    pub seed: u32,
    pub seats: Vec<Seat>,
    pub log: Log,
    pub is_over: bool,
    /// Its first player tells them.
    rules: Option<Rules>,
    seconds_to_tick: f64,
    first_check: Option<u32>,
    checks: VecDeque<(u64, u32)>,
    has_differed: bool,
}

#[derive(Clone, Default)]
pub(super) struct Seat {
    /// `None` while it is kept for one who has lost the connection.
    pub guest: Option<GuestId>,
    /// `None` for a player of the relay's own launch.
    pub ticket: Option<String>,
    pub name: String,
    /// `None` until the player has joined the game.
    pub number: Option<usize>,
    /// Whether `guest` has the log, and gets each new entry.
    pub is_following: bool,
    pub pulse: Pulse,
    pub silent_seconds: f64,
    /// The messages that it has sent, less those that time has allowed.
    pub debt: f64,
}

impl Room {
    pub fn new(knock: &Knock, seed: u32) -> Room {
        Room {
            program: knock.program.clone(),
            code: knock.code.clone(),
            seed,
            seats: Vec::new(),
            log: Log::default(),
            is_over: false,
            rules: None,
            seconds_to_tick: 0.0,
            first_check: None,
            checks: VecDeque::new(),
            has_differed: false,
        }
    }

    pub fn plays(&self, knock: &Knock) -> bool {
        self.program == knock.program && self.code == knock.code && !self.is_over
    }

    /// Why a newcomer cannot have a seat.
    pub fn refusal(&self) -> Option<Refusal> {
        let is_full = self.seats.len() >= self.rules.map_or(MOST_PLAYERS, |it| it.most_players);
        let too_late = (!self.log.is_whole()).then_some(Refusal::TooLate);
        too_late.or(is_full.then_some(Refusal::RoomIsFull))
    }

    pub fn seat_of(&self, guest: GuestId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.guest == Some(guest))
    }

    /// Sends the log to the player in a seat, who joins the game unless they have before.
    pub fn let_in(&mut self, index: usize, rules: Rules, post: &mut Post) -> Result<(), Refusal> {
        if self.rules.is_none() {
            (self.rules, self.seconds_to_tick) = (Some(rules), rules.period);
        }
        let most_players = self.rules.unwrap_or(rules).most_players;
        let is_free = |number: &usize| self.seats.iter().all(|it| it.number != Some(*number));
        let number = self.seats[index].number.or((0..most_players).find(is_free));
        let number = number.ok_or(Refusal::RoomIsFull)?;
        let seat = &mut self.seats[index];
        let guest = seat.guest.filter(|_| self.log.is_whole()).ok_or(Refusal::TooLate)?;
        if seat.ticket.is_none() {
            seat.name = format!("Player {}", number + 1);
        }
        post.mail.push((guest, welcome(number, &seat.name, self.seed, seat.ticket.is_some())));
        post.mail.extend(self.log.messages().into_iter().map(|piece| (guest, piece)));
        seat.is_following = true;
        if seat.number.replace(number).is_none() {
            self.add(&Entry::Join(number, &self.seats[index].name).line(), post);
        }
        self.tell_company(post);
        Ok(())
    }

    /// Keeps a seat whose connection has gone.
    pub fn keep_seat(&mut self, index: usize, post: &mut Post) {
        let seat = &mut self.seats[index];
        (seat.guest, seat.silent_seconds, seat.pulse.presence) = (None, 0.0, Presence::Lost);
        if let (Some(number), true) = (seat.number, std::mem::take(&mut seat.is_following)) {
            self.add(&Entry::Away(number).line(), post);
        }
        self.tell_company(post);
    }

    pub fn remove_seat(&mut self, index: usize, post: &mut Post) {
        if let Some(number) = self.seats.remove(index).number {
            self.add(&Entry::Leave(number).line(), post);
        }
        self.tell_company(post);
    }

    /// Puts an entry's line in the log, and sends it to all.
    pub fn add(&mut self, line: &str, post: &mut Post) {
        self.log.add(line);
        self.send_to_all(line.as_bytes(), post);
    }

    fn send_to_all(&self, line: &[u8], post: &mut Post) {
        let guests = self.seats.iter().filter(|it| it.is_following).filter_map(|it| it.guest);
        post.mail.extend(guests.map(|guest| (guest, line.to_vec())));
    }

    /// The clock stands still while nobody follows.
    pub fn seconds_to_tick(&self) -> Option<f64> {
        self.seats.iter().any(|seat| seat.is_following).then_some(self.seconds_to_tick)
    }

    pub fn advance(&mut self, seconds: f64, post: &mut Post) {
        let (Some(rules), Some(_)) = (self.rules, self.seconds_to_tick()) else { return };
        self.seconds_to_tick -= seconds;
        while self.seconds_to_tick <= rules.period * 1e-6 {
            self.seconds_to_tick += rules.period;
            self.log.add_tick();
            self.send_to_all(b"1\n", post);
        }
    }

    /// Compares a check with the first that came for that tick. All hear of a difference, once.
    pub fn compare(&mut self, ticks: u64, hash: u32, post: &mut Post) {
        let known = match self.checks.iter().find(|check| check.0 == ticks) {
            _ if ticks == 0 => *self.first_check.get_or_insert(hash),
            Some(check) => check.1,
            None => {
                self.checks.truncate(KEPT_CHECKS - 1);
                self.checks.push_front((ticks, hash));
                hash
            }
        };
        if known != hash && !std::mem::replace(&mut self.has_differed, true) {
            self.add(&Entry::Differ(ticks).line(), post);
        }
    }

    pub fn tell_company(&self, post: &mut Post) {
        (0..self.seats.len()).for_each(|index| self.tell_company_to(index, post));
    }

    pub fn tell_company_to(&self, index: usize, post: &mut Post) {
        let Seat { guest: Some(guest), ticket: Some(_), number: own, .. } = self.seats[index]
        else {
            return;
        };
        let others = self.seats.iter().filter(|it| it.number.is_some() && it.number != own);
        let others: Vec<_> = others.map(|seat| (seat.name.as_str(), seat.pulse)).collect();
        post.tell(guest, Notice::Company { others: &others, is_waiting: false });
    }
}
