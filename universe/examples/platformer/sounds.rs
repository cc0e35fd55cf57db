//! How the game sounds.

use universe::sound::*;

use crate::game::{Game, Phase};
use crate::game_piece::find;
use crate::messages::Id;

/// How many seconds a step of the tune lasts.
const STEP: f64 = 0.16;
const TUNE: &str = "
    D5 . F#5 A5 - F#5 G5 . | E5 . C#5 A4 - - . .  | B4 . D5 G5 - F#5 E5 D5 | E5 - - . A4 B4 C#5 . |
    D5 . A4 D5 - E5 F#5 .  | B5 . G5 D5 - - . .   | E5 G5 F#5 D5 E5 . C#5 . | D5 - - - . . . .";
const BASS: &str = "
    D3 A3 D3 A3 | A2 E3 A2 E3 | G2 D3 G2 D3 | A2 E3 A2 C#3 |
    D3 A3 D3 A3 | G2 D3 G2 D3 | E3 B2 A2 E3 | D3 A2 D3 .";

/// The sound of whatever turned the game `before` into the game `after`.
pub fn sound(before: &Game, after: &Game) -> Sound {
    match (before.phase, after.phase) {
        (Phase::Playing, Phase::LevelOver(_)) if after.spawner.completed => flag(),
        (Phase::Playing, Phase::LevelOver(_)) => death(),
        (Phase::LevelOver(_), Phase::Won) => sequence([flag(), faster(1.5, flag())]),
        (Phase::Playing, _) if after.level.player.health < before.level.player.health => ouch(),
        (Phase::Playing, _) if after.score.0 > before.score.0 => stomp(),
        (Phase::Playing, _) if is_rising(after) && !is_rising(before) => jump(),
        _ => silence(),
    }
}

/// A melody over a bass line.
pub fn tune() -> Sound {
    together([melody(TUNE, STEP, Triangle), melody(BASS, 2.0 * STEP, Triangle)])
}

/// The tune, quietly, while the fox can run. It waits during a pause.
pub fn music(game: &Game) -> Sound {
    match game.phase {
        Phase::Playing => louder(0.3, tune()),
        Phase::Paused => louder(0, tune()),
        _ => silence(),
    }
}

/// Whether the fox is on its way up.
fn is_rising(game: &Game) -> bool {
    find(&game.level.pieces, Id::Player).is_some_and(|fox| fox.velocity.y < 0.0)
}

/// The fox leaves the ground.
pub fn jump() -> Sound {
    louder(0.35, fade_out(0.1, slide(240, 720, 0.16, Square)))
}

/// The fox lands on an enemy.
pub fn stomp() -> Sound {
    sequence([slide(500, 150, 0.06, Triangle), fade_out(0.15, note("D6", 0.18, Sine))])
}

/// The fox loses a heart.
pub fn ouch() -> Sound {
    louder(0.6, fade_out(0.2, together([slide(400, 120, 0.25, Sawtooth), noise(0.06)])))
}

/// The level is lost.
pub fn death() -> Sound {
    sequence([ouch(), fade_out(0.4, melody("A4 F4 D4 C#4 - -", 0.14, Triangle))])
}

/// The fox reaches the flag.
pub fn flag() -> Sound {
    louder(0.4, fade_out(0.3, melody("A4 D5 F#5 E5 G5 B5 A5 D6 - - -", 0.09, Square)))
}
