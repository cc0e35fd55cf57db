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
mod sounds;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use universe::prelude::*;

use draw::{draw, show_best};
use game::{Game, buttons, click, new_game, press, release, tick};
use physics::TICKS_PER_SECOND;

fn main() -> ExitCode {
    if let Err(error) = platformer(new_game()).try_run() {
        eprintln!("platformer: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// The program that starts from `game`, ready to run.
fn platformer(game: Game) -> BigBang<Game> {
    big_bang(game)
        .name("Platformer")
        .on_tick(tick)
        .tick_rate(1.0 / TICKS_PER_SECOND)
        .on_key(press)
        .on_release(release)
        .on_mouse(click)
        .touch_buttons(buttons)
        .to_draw(draw)
        .to_sound(sounds::sound)
        .to_music(sounds::music)
        .mute_key('m')
        .remember_best("best", |game| game.score.0, show_best)
}
