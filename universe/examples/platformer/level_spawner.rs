//! The level spawner, which decides what is played next.

use crate::level::{Level, new_level};
use crate::maps::MAPS;
use crate::messages::Message;

/// How far the player has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LevelSpawner {
    /// Which map is being played, counted from 0.
    pub level_number: usize,
    /// Whether `LevelCompleted` has come from this level.
    pub completed: bool,
    pub deaths: u32,
    /// Whether one of them was in this level.
    pub is_retry: bool,
    /// How long all tries at this level have taken.
    pub ticks: u32,
}

/// A fresh copy of the current level.
pub fn spawn(spawner: LevelSpawner) -> Level {
    new_level(MAPS[spawner.level_number]())
}

/// The spawner after a tick of play.
pub fn tick(spawner: LevelSpawner) -> LevelSpawner {
    LevelSpawner { ticks: spawner.ticks + 1, ..spawner }
}

/// The spawner after `message`.
pub fn receive(spawner: LevelSpawner, message: Message) -> LevelSpawner {
    match message {
        Message::LevelCompleted => LevelSpawner { completed: true, ..spawner },
        _ => spawner,
    }
}

/// Counts a death, if the level stopped running before it was completed.
pub fn level_over(spawner: LevelSpawner) -> LevelSpawner {
    if spawner.completed {
        spawner
    } else {
        LevelSpawner { deaths: spawner.deaths + 1, is_retry: true, ..spawner }
    }
}

/// Stays at a failed level, and moves on from a completed one. After the last there is none.
pub fn next(spawner: LevelSpawner) -> Option<LevelSpawner> {
    let level_number = spawner.level_number + 1;
    if !spawner.completed {
        Some(spawner)
    } else if level_number < MAPS.len() {
        Some(LevelSpawner { level_number, deaths: spawner.deaths, ..LevelSpawner::default() })
    } else {
        None
    }
}
