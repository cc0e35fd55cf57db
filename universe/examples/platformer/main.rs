//! A platformer: run, jump, land on enemies, and reach the flag.
//!
//! `cargo run --example platformer`
//!
//! The game is a set of roles, each in its own module, which talk through `messages`:
//!
//! | Layer | Holds | Its roles |
//! | --- | --- | --- |
//! | `game` | the score, the deaths and a level | `score_keeper`, `level_spawner` |
//! | `level` | the pieces on the board | `game_piece`, `physics`, `player`, `display_control` |

mod display_control;
mod draw;
mod game;
mod game_piece;
mod level;
mod level_spawner;
mod maps;
mod messages;
mod physics;
mod player;
mod score_keeper;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

fn main() -> ExitCode {
    if let Err(error) = game::platformer(game::new_game()).try_run() {
        eprintln!("platformer: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
