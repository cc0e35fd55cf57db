//! How a client sounds.

use universe::sound::*;

use crate::client::{Client, Phase, shows_result};
use crate::game::{Player, score};

/// The sound of whatever turned the client `before` into the client `after`.
///
/// Both players hear the same, so two windows on one machine sound as one.
pub fn sound(before: &Client, after: &Client) -> Sound {
    match after.latest {
        Some((player, _)) if score(&after.game, player) > score(&before.game, player) => {
            box_sound(player)
        }
        Some((player, _)) if after.latest != before.latest => line_sound(player),
        _ if shows_result(after) && !shows_result(before) => ending(),
        None if before.latest.is_some() => opening(),
        _ if before.phase != Phase::Playing && after.phase == Phase::Playing => opening(),
        _ => silence(),
    }
}

/// A soft tap, which is lower for Blue.
pub fn line_sound(player: Player) -> Sound {
    let name = if player == Player::Green { "G4" } else { "D4" };
    fade_out(0.12, note(name, 0.12, Triangle))
}

/// The tap, and two higher ones.
pub fn box_sound(player: Player) -> Sound {
    sequence([1.0, 1.5, 2.0].map(|factor| faster(factor, line_sound(player))))
}

/// A game begins.
pub fn opening() -> Sound {
    fade_out(0.3, melody("D5 G5 - -", 0.12, Sine))
}

/// The result is shown.
pub fn ending() -> Sound {
    let upper = melody("B4 D5 C5 E5 D5 G5 - - -", 0.12, Triangle);
    fade_out(0.5, together([upper, melody("G3 - A3 - D4 B3 - - -", 0.12, Sine)]))
}
