//! The best game so far, which is remembered from one run to the next.

use std::cmp::Ordering;

use universe::prelude::*;

use super::{Game, Phase};

/// How many levels a game has cleared, and in how many steps.
#[derive(Clone, Copy, Debug, PartialEq, Message)]
pub struct Progress {
    pub levels: u32,
    pub steps: u64,
}

/// How far `game` has come.
pub fn progress(game: &Game) -> Progress {
    let levels = if game.phase == Phase::Cleared { game.level } else { game.level - 1 };
    Progress { levels, steps: game.world.step_count }
}

/// Has `one` cleared more levels than `other`, or as many in fewer steps?
fn is_better(one: &Progress, other: &Progress) -> bool {
    if one.levels == other.levels { one.steps < other.steps } else { one.levels > other.levels }
}

/// `remember_best` keeps the greater of two. This tells Rust that the better one is the greater.
impl PartialOrd for Progress {
    fn partial_cmp(&self, other: &Progress) -> Option<Ordering> {
        if is_better(self, other) {
            Some(Ordering::Greater)
        } else if is_better(other, self) {
            Some(Ordering::Less)
        } else {
            Some(Ordering::Equal)
        }
    }
}
