//! One copy of a shared world, and what each entry of the log does to it.

use std::collections::BTreeMap;
use std::mem;

use universe_base::Generator;
use universe_engine::event::{Event, HeldKeys, Key, MouseEvent};
use universe_engine::program::{Effects, Failure, Handler, Machine, lend};
use universe_image::api::Image;
use universe_rooms::relay::Entry;

use super::Player;
use super::action::event_of;
use crate::world::{AnyWorld, Clause, WorldProgram};

type Drawing = dyn Fn(&AnyWorld, Player) -> Image;

/// The clauses that are told of a player.
#[derive(Clone, Default)]
pub(super) struct PlayerClauses {
    pub on_join: Clause<Player>,
    pub on_leave: Clause<Player>,
    pub on_key: Clause<(Player, Key)>,
    pub on_release: Clause<(Player, Key)>,
    pub on_mouse: Clause<(Player, f64, f64, MouseEvent)>,
    pub to_draw: Option<Handler<Drawing>>,
}

#[derive(Clone)]
pub(super) struct Game {
    pub program: WorldProgram,
    pub clauses: PlayerClauses,
    pub ticks: u64,
    /// What `random` draws on. It is the same in every copy.
    chance: Generator,
    /// By their numbers, with the keys that each holds.
    players: BTreeMap<usize, (Player, HeldKeys)>,
}

impl Game {
    pub fn new(program: WorldProgram, clauses: PlayerClauses) -> Game {
        Game { program, clauses, ticks: 0, chance: Generator::new(0), players: BTreeMap::new() }
    }

    /// Goes back to the start of a log.
    pub fn begin(&mut self, first_world: AnyWorld, seed: u32) -> Result<(), Failure> {
        (self.ticks, self.chance) = (0, Generator::new(seed.into()));
        self.players.clear();
        self.program.world.put(first_world, None)
    }

    pub fn has(&self, player: Player) -> bool {
        self.players.get(&player.number()).is_some_and(|(seated, _)| *seated == player)
    }

    pub fn apply(&mut self, entry: Entry, out: &mut Effects) -> Result<(), Failure> {
        match entry {
            Entry::Ticks(count) => (0..count).try_for_each(|_| self.tick(out)),
            Entry::Join(number, name) => self.join(Player::new(number, name), out),
            Entry::Act { player, action, .. } => {
                event_of(action).map_or(Ok(()), |event| self.act(player, &event, out))
            }
            Entry::Away(number) => self.release_keys(number, out),
            Entry::Leave(number) => self.leave(number, out),
            Entry::Differ(_) => Ok(()),
        }
    }

    pub fn tick(&mut self, out: &mut Effects) -> Result<(), Failure> {
        self.ticks += 1;
        self.react(self.program.on_tick.clone(), (), out)
    }

    /// Whoever had the player's number leaves first. That happens only in a guess.
    pub fn join(&mut self, player: Player, out: &mut Effects) -> Result<(), Failure> {
        self.leave(player.number(), out)?;
        self.players.insert(player.number(), (player, HeldKeys::new()));
        self.react(self.clauses.on_join.clone(), player, out)
    }

    fn leave(&mut self, number: usize, out: &mut Effects) -> Result<(), Failure> {
        self.release_keys(number, out)?;
        let Some((player, _)) = self.players.remove(&number) else { return Ok(()) };
        self.react(self.clauses.on_leave.clone(), player, out)
    }

    pub fn act(&mut self, number: usize, event: &Event, out: &mut Effects) -> Result<(), Failure> {
        let Some((player, held)) = self.players.get_mut(&number) else { return Ok(()) };
        let player = *player;
        match *event {
            Event::Key(key) => {
                *held = mem::take(held).press(key);
                self.react(self.clauses.on_key.clone(), (player, key), out)
            }
            Event::Release(key) => {
                *held = mem::take(held).release(key);
                self.react(self.clauses.on_release.clone(), (player, key), out)
            }
            Event::Mouse(what, x, y) => {
                self.react(self.clauses.on_mouse.clone(), (player, x, y, what), out)
            }
            _ => Ok(()),
        }
    }

    fn release_keys(&mut self, number: usize, out: &mut Effects) -> Result<(), Failure> {
        let held = self.players.get(&number).map(|(_, held)| held.clone()).unwrap_or_default();
        held.iter().try_for_each(|key| self.act(number, &Event::Release(key), out))
    }

    /// Calls one handler, and plays the sound of what it did, unless that has been heard before.
    fn react<A>(&mut self, clause: Clause<A>, data: A, out: &mut Effects) -> Result<(), Failure> {
        if clause.is_none() || self.program.stopped {
            return Ok(());
        }
        let before = if out.is_repeat() { None } else { self.program.state_for_sound() };
        let mail = out.mail.len();
        lend(&mut self.chance, || self.program.react(clause, data, out))?;
        if out.mail.len() > mail {
            out.mail.truncate(mail);
            out.warn("a shared world sends no messages: all players have the same world".into());
        }
        if let Some(before) = before {
            out.sounds.extend(self.program.sound_since(&*before)?);
        }
        Ok(())
    }

    pub fn draw(&self, player: Player) -> Result<Option<Image>, Failure> {
        let Some(handler) = &self.clauses.to_draw else { return Ok(None) };
        let scene = handler.call(|draw| draw(self.program.world.get(), player))?;
        self.program.with_best(scene).map(Some)
    }
}
