//! The player, who turns keys into requests, and has hit points to lose.

use universe::prelude::*;

use crate::messages::{Id, Message};
use crate::physics::FATAL;

/// What the player has beside the avatar's place on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    pub health: u32,
    /// For how many more ticks enemies do no harm, so that one touch costs one hit point.
    pub safe_ticks: u32,
    pub faces_left: bool,
}

pub const FULL_HEALTH: u32 = 3;
pub const NEW_PLAYER: Player = Player { health: FULL_HEALTH, safe_ticks: 0, faces_left: false };

const WALK_SPEED: f64 = 360.0;
const SAFE_TICKS: u32 = 75;

/// The velocity that the held arrows add up to.
pub fn impulse(held: &HeldKeys) -> Posn {
    make_posn(WALK_SPEED * held.axis(Key::Left, Key::Right), 0)
}

/// The messages that the held keys send: the space bar asks for a jump.
pub fn requests(held: &HeldKeys) -> Vec<Message> {
    if held.contains(Key::Space) { vec![Message::JumpRequest(Id::Player)] } else { vec![] }
}

/// The player a tick later, facing the way of `impulse`.
pub fn tick(player: Player, impulse: Posn) -> Player {
    let faces_left = if impulse.x == 0.0 { player.faces_left } else { impulse.x < 0.0 };
    Player { safe_ticks: player.safe_ticks.saturating_sub(1), faces_left, ..player }
}

/// The player after `points` of damage. Just after a hit, only a fatal one counts.
pub fn damage(player: Player, points: u32) -> Player {
    if player.safe_ticks > 0 && points != FATAL {
        player
    } else {
        Player { health: player.health.saturating_sub(points), safe_ticks: SAFE_TICKS, ..player }
    }
}
