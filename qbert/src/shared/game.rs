//! A game as one window knows it: the seven fields, and all that follows from watching them.

use std::fmt;

use super::motion::Motions;
use super::{Enemy, Hero, QbertLevel, Team};

/// The seven fields, with the level, the clock and the animation.
///
/// No message carries those three. Both players work them out in the same way, by following the
/// world from one state to the next, so their windows agree.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Who plays.
    pub team: Team,
    /// The seven fields.
    pub world: QbertLevel,
    /// The level, counted from 1.
    pub level: u32,
    /// How far that level has come.
    pub phase: Phase,
    /// How many ticks ago the phase began.
    pub phase_ticks: u32,
    pub(super) motions: Motions,
}

/// How far a level has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The enemies wait for the first hop.
    Ready,
    /// Everyone is on the move.
    Playing,
    /// All blocks are at 0.
    Cleared,
    /// The game has ended, with this mishap of this hero.
    Over(Hero, Mishap),
}

/// What ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    /// The hero left the board.
    Fell,
    /// The hero and this enemy were on the same block.
    Met(Enemy),
}

/// For this long after the end a hop does nothing, so that a hasty key doesn't hide the score.
const MOURNING_TICKS: u32 = 28;

impl Game {
    /// The game at the start of `level`.
    pub(crate) fn new(team: Team, level: u32, world: QbertLevel) -> Game {
        let phase = outcome(team, &world).unwrap_or(Phase::Ready);
        Game { team, level, phase, phase_ticks: 0, motions: Motions::at_rest(&world), world }
    }

    /// The game one tick later. Only its clock and its animation move.
    pub(crate) fn age(self) -> Game {
        let phase_ticks = self.phase_ticks.saturating_add(1);
        Game { phase_ticks, motions: self.motions.age(), ..self }
    }

    /// The game once its world has become `next`.
    pub(crate) fn follow(self, next: QbertLevel) -> Game {
        let outcome = outcome(self.team, &next);
        let is_revived = self.is_over() && outcome.is_none();
        if is_revived || next.step_count < self.world.step_count {
            return Game::new(self.team, 1, next);
        }
        if outcome.is_none() && (self.phase == Phase::Cleared || is_new_board(&self.world, &next)) {
            return Game::new(self.team, self.level.saturating_add(1), next);
        }
        let has_hopped = next.step_count > self.world.step_count;
        let phase = outcome.unwrap_or(if has_hopped { Phase::Playing } else { self.phase });
        let phase_ticks = if phase == self.phase { self.phase_ticks } else { 0 };
        let motions = self.motions.follow(&self.world, &next);
        Game { world: next, phase, phase_ticks, motions, ..self }
    }

    /// Has it ended?
    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(..))
    }

    /// Would a hop start a new game?
    pub(crate) fn can_restart(&self) -> bool {
        self.is_over() && self.phase_ticks >= MOURNING_TICKS
    }
}

/// How the level has ended, if it has. A mishap counts even on the last block.
fn outcome(team: Team, world: &QbertLevel) -> Option<Phase> {
    let ending = |&hero: &Hero| Some(Phase::Over(hero, mishap(world, hero)?));
    let is_cleared = world.board.unfinished().next().is_none();
    team.heroes().iter().find_map(ending).or(is_cleared.then_some(Phase::Cleared))
}

/// What has happened to `hero`, if anything.
fn mishap(world: &QbertLevel, hero: Hero) -> Option<Mishap> {
    let posn = world.posn_of(hero);
    if world.board.contains(posn) {
        world.enemy_at(posn).map(Mishap::Met)
    } else {
        Some(Mishap::Fell)
    }
}

/// Has the board changed more than one landing of everyone could explain?
///
/// Someone else's player 1 may go on to the next level without ever sending the cleared board.
fn is_new_board(before: &QbertLevel, after: &QbertLevel) -> bool {
    let pairs = before.board.cells().zip(after.board.cells());
    let raised = pairs.filter(|((_, old), (_, new))| new.count() > old.count()).count();
    before.board.rows() != after.board.rows() || raised > after.enemies.len() + 2
}

/// What follows the hero's name in a sentence.
impl fmt::Display for Mishap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Mishap::Fell => "fell off the pyramid",
            Mishap::Met(Enemy::Wanderer(_)) => "met a wanderer",
            Mishap::Met(Enemy::Fixer(_)) => "met a fixer",
        })
    }
}

/// The result so far, in one line.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let QbertLevel { step_count, board, .. } = &self.world;
        write!(f, "Level {}, score {step_count}: ", self.level)?;
        match self.phase {
            Phase::Over(hero, mishap) => write!(f, "{hero:?} {mishap}"),
            Phase::Cleared => write!(f, "cleared"),
            Phase::Ready | Phase::Playing => {
                write!(
                    f,
                    "{} of {} blocks to go",
                    board.unfinished().count(),
                    board.cells().count()
                )
            }
        }
    }
}
