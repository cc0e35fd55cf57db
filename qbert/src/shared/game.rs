//! A game as one window knows it: the world that player 1 sends, and what follows from watching it.

use std::fmt;

use super::motion::Motions;
use super::{Enemy, Hero, QbertLevel, Team};

/// The world, with the level, the clock and the animation.
///
/// No message carries those three. Both players work them out in the same way, by following the
/// world from one state to the next, so their windows agree.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Who plays.
    pub team: Team,
    /// The state that player 1 sends.
    pub world: QbertLevel,
    /// The level, counted from 1.
    pub level: u32,
    /// How far that level has come.
    pub phase: Phase,
    /// How many ticks ago the phase began.
    pub phase_ticks: u32,
    /// How many ticks after the end a hop starts a new game. Only player 1 knows, so nothing shows it.
    restart_ticks: u32,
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

/// The result shows this long after the end. Only then does a hop start a new game.
const TICKS_UNTIL_RESULT: u32 = 28;
/// Players who go on hopping after the end must rest this long, so that they see the result.
const REST_TICKS: u32 = 23;

impl Game {
    /// The game at the start of `level`.
    pub(crate) fn new(team: Team, level: u32, world: QbertLevel) -> Game {
        let phase = ending(team, &world).unwrap_or(Phase::Ready);
        let motions = Motions::at_rest(&world);
        Game {
            team,
            level,
            phase,
            phase_ticks: 0,
            restart_ticks: TICKS_UNTIL_RESULT,
            motions,
            world,
        }
    }

    /// The game one tick later. Only its clock and its animation move.
    pub(crate) fn age(self) -> Game {
        let phase_ticks = self.phase_ticks.saturating_add(1);
        Game { phase_ticks, motions: self.motions.age(), ..self }
    }

    /// The game once its world has become `next`.
    pub(crate) fn follow(self, next: QbertLevel) -> Game {
        if self.is_new_game(&next) {
            return Game::new(self.team, 1, next);
        }
        if self.is_next_level(&next) {
            return Game::new(self.team, self.level.saturating_add(1), next);
        }
        let phase = self.phase_at(&next);
        let phase_ticks = if phase == self.phase { self.phase_ticks } else { 0 };
        let motions = self.motions.follow(&self.world, &next);
        Game { world: next, phase, phase_ticks, motions, ..self }
    }

    /// Is `next` the start of another game? Player 2 is never told, and has to see it.
    fn is_new_game(&self, next: &QbertLevel) -> bool {
        let is_alive_again = self.is_over() && ending(self.team, next).is_none();
        is_alive_again || next.step_count < self.world.step_count
    }

    /// Is `next` the start of the next level?
    fn is_next_level(&self, next: &QbertLevel) -> bool {
        let was_finished = self.phase == Phase::Cleared || is_new_board(&self.world, next);
        was_finished && ending(self.team, next).is_none()
    }

    /// How far this level has come once its world is `next`.
    fn phase_at(&self, next: &QbertLevel) -> Phase {
        let has_hopped = next.step_count > self.world.step_count;
        match ending(self.team, next) {
            Some(phase) => phase,
            None if has_hopped => Phase::Playing,
            None => self.phase,
        }
    }

    /// The ended game, after a hop that came too soon to start a new one.
    pub(crate) fn delay_restart(self) -> Game {
        Game { restart_ticks: self.restart_ticks.max(self.phase_ticks + REST_TICKS), ..self }
    }

    /// Has it ended?
    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(..))
    }

    /// Has it ended long enough ago to say how?
    pub(crate) fn shows_result(&self) -> bool {
        self.is_over() && self.phase_ticks >= TICKS_UNTIL_RESULT
    }

    /// Would a hop start a new game?
    pub(crate) fn can_restart(&self) -> bool {
        self.is_over() && self.phase_ticks >= self.restart_ticks
    }
}

/// How the level has ended, if it has. A mishap counts even on the last block.
fn ending(team: Team, world: &QbertLevel) -> Option<Phase> {
    for &hero in team.heroes() {
        let posn = world.posn_of(hero);
        if !world.board.contains(posn) {
            return Some(Phase::Over(hero, Mishap::Fell));
        }
        if let Some(enemy) = world.enemy_at(posn) {
            return Some(Phase::Over(hero, Mishap::Met(enemy)));
        }
    }
    if world.board.unfinished().is_empty() { Some(Phase::Cleared) } else { None }
}

/// Has the board changed more than one landing of everyone could explain?
///
/// Someone else's player 1 may go on to the next level without ever sending the cleared board.
fn is_new_board(before: &QbertLevel, after: &QbertLevel) -> bool {
    let mut raised = 0;
    for (posn, cell) in after.board.cells() {
        if let Some(old) = before.board.get(posn)
            && cell.count() > old.count()
        {
            raised += 1;
        }
    }
    // Each enemy may be a fixer, and each hero may land on a cycling block.
    let most_landings = after.enemies.len() + Team::Pair.heroes().len();
    before.board.rows() != after.board.rows() || raised > most_landings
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
                let (left, all) = (board.unfinished().len(), board.cells().len());
                write!(f, "{left} of {all} blocks to go")
            }
        }
    }
}
