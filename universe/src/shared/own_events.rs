//! A player's own keys and mouse while they are on their way, and the guess at what comes of them.
//!
//! A player is shown the world as it will be when an event that is sent now has come back. So each
//! event shows at once, and where it will turn out to be. Other players' events come as corrections.

use std::collections::VecDeque;

use universe_engine::event::{Event, MouseEvent};
use universe_engine::program::{Effects, Failure, SERVER};
use universe_rooms::relay::ToRelay;
use universe_sexp::MOST_BYTES;

use super::Player;
use super::action::action_of;
use super::game::Game;

/// The guess goes no further ahead, since each of its ticks is run again for each frame.
const MOST_TICKS_AHEAD: f64 = 20.0;
/// How much one round trip counts, against all before it.
const WEIGHT_OF_A_TRIP: f64 = 0.25;

#[derive(Clone, Default)]
pub(super) struct OwnEvents {
    on_their_way: VecDeque<OwnEvent>,
    last_serial: u32,
    /// The ticks that a message takes to the relay and back.
    round_trip: Option<f64>,
    /// Whether the mouse's moves are sent only once a tick, to keep a hosted room's log short.
    pub thins_moves: bool,
    has_moved_in_this_tick: bool,
}

#[derive(Clone)]
struct OwnEvent {
    serial: u32,
    event: Event,
    /// After how many ticks of the game it should come back.
    due: u64,
    is_sent: bool,
}

fn is_move(event: &Event) -> bool {
    matches!(event, Event::Mouse(MouseEvent::Move | MouseEvent::Drag, ..))
}

impl OwnEvents {
    /// Sends `event`, now that the game has had `ticks`.
    pub fn add(&mut self, event: &Event, ticks: u64, out: &mut Effects) {
        if is_move(event) {
            self.on_their_way.pop_back_if(|last| !last.is_sent);
        }
        self.last_serial = self.last_serial.wrapping_add(1);
        let (serial, due) = (self.last_serial, ticks + self.ticks_ahead());
        self.on_their_way.push_back(OwnEvent { serial, event: event.clone(), due, is_sent: false });
        if !(self.thins_moves && self.has_moved_in_this_tick && is_move(event)) {
            self.send(out);
        }
    }

    pub fn notice_tick(&mut self, out: &mut Effects) {
        self.has_moved_in_this_tick = false;
        self.send(out);
    }

    fn send(&mut self, out: &mut Effects) {
        for own in self.on_their_way.iter_mut().filter(|own| !own.is_sent) {
            let act = ToRelay::Act { serial: own.serial, action: &action_of(&own.event) };
            out.send(SERVER, &act.to_sexp(), MOST_BYTES);
            own.is_sent = true;
            self.has_moved_in_this_tick |= is_move(&own.event);
        }
    }

    /// The event with `serial` has come back, and so have all before it.
    pub fn confirm(&mut self, serial: u32) {
        while self.on_their_way.pop_front_if(|own| own.serial <= serial).is_some() {}
    }

    pub fn notice_round_trip(&mut self, ticks: u64) {
        let ticks = (ticks as f64).min(MOST_TICKS_AHEAD);
        let known = self.round_trip.unwrap_or(ticks);
        self.round_trip = Some(known + (ticks - known) * WEIGHT_OF_A_TRIP);
    }

    fn ticks_ahead(&self) -> u64 {
        self.round_trip.unwrap_or(0.0).round() as u64
    }

    /// Whether a guess would be the confirmed world.
    pub fn add_nothing(&self) -> bool {
        self.on_their_way.is_empty() && self.ticks_ahead() == 0
    }

    /// Takes a copy of the confirmed game to where `me` is shown it.
    pub fn guess(&self, game: &mut Game, me: Player) -> Result<(), Failure> {
        let unheard = &mut Effects::without_mail();
        if !game.has(me) {
            game.join(me, unheard)?;
        }
        let last_tick = game.ticks + self.ticks_ahead();
        for own in &self.on_their_way {
            while game.ticks < own.due.min(last_tick) {
                game.tick(unheard)?;
            }
            game.act(me.number(), &own.event, unheard)?;
        }
        while game.ticks < last_tick {
            game.tick(unheard)?;
        }
        Ok(())
    }
}
