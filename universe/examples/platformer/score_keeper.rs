//! The score keeper.

use crate::level_spawner::LevelSpawner;
use crate::messages::Message;
use crate::physics::TICKS_PER_SECOND;
use crate::player::Player;

/// A level that takes longer than this gives no bonus for speed.
const BONUS_SECONDS: u32 = 45;
const POINTS_PER_SECOND: u32 = 2;
const POINTS_PER_HEART: u32 = 20;

/// The points won so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurrentScore(pub u32);

/// The score after `message`.
pub fn receive(score: CurrentScore, message: Message) -> CurrentScore {
    match message {
        Message::AddToScore(points) => CurrentScore(score.0 + points),
        _ => score,
    }
}

/// How many seconds are left in which to earn a bonus for speed.
pub fn seconds_left(spawner: LevelSpawner) -> u32 {
    BONUS_SECONDS.saturating_sub(spawner.ticks / TICKS_PER_SECOND as u32)
}

/// The points for completing the level now.
pub fn speed_bonus(spawner: LevelSpawner) -> u32 {
    POINTS_PER_SECOND * seconds_left(spawner)
}

/// The points for the hearts that are left. Those that a death gave back don't count.
pub fn care_bonus(spawner: LevelSpawner, player: Player) -> u32 {
    if spawner.is_retry { 0 } else { POINTS_PER_HEART * player.health }
}
