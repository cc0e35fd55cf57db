//! Tests of the platformer, and the helpers that they share.

mod roles;
mod whole_games;

use crate::game::{Game, Phase, new_game};
use crate::game_piece::{GamePiece, find};
use crate::level_spawner::{LevelSpawner, spawn};
use crate::messages::Id;

/// A game at the start of a level.
fn at_level(level_number: usize) -> Game {
    let spawner = LevelSpawner { level_number, ..LevelSpawner::default() };
    Game { phase: Phase::Playing, spawner, level: spawn(spawner), ..new_game() }
}

/// The player's piece.
fn hero(game: &Game) -> GamePiece {
    *find(&game.level.pieces, Id::Player).expect("the player is on the board")
}
