//! The rules: what a hop does, and what happens as time goes by.

use universe::prelude::*;

use super::levels::{enemy_period, new_level};
use crate::shared::{Cell, Direction, Enemy, Game, Hero, Phase, QbPosn, QbertLevel, Team};

/// How long a cleared board is shown.
const CLEARED_TICKS: u32 = 56;
/// After this many hops a fixer's paint runs out, and it becomes a wanderer. Until then the block
/// under it is never at 0, so without this no level with a fixer could be won.
const FIXER_HOPS: u32 = 10;

/// A game at its very start.
pub fn new_game(team: Team) -> Game {
    Game::new(team, 1, new_level(1, 0))
}

/// The game after `hero` has tried to hop `blocks` blocks in `direction`.
pub fn hop(game: Game, hero: Hero, direction: Direction, blocks: u32) -> Game {
    match game.phase {
        Phase::Ready | Phase::Playing => {
            let next = move_hero(game.world.clone(), hero, direction, blocks);
            game.follow(next)
        }
        Phase::Over(..) if game.can_restart() => new_game(game.team),
        Phase::Over(..) => game.delay_restart(),
        Phase::Cleared => game,
    }
}

/// The game one tick later.
pub fn tick(game: Game) -> Game {
    let game = game.age();
    let period = enemy_period(game.level);
    let next = match game.phase {
        Phase::Playing if game.phase_ticks.is_multiple_of(period) => {
            let has_paint = game.phase_ticks / period <= FIXER_HOPS;
            move_enemies(game.world.clone(), has_paint)
        }
        Phase::Cleared if game.phase_ticks >= CLEARED_TICKS => {
            new_level(game.level + 1, game.world.step_count)
        }
        _ => return game,
    };
    game.follow(next)
}

/// The world after `hero` has taken a step, and has landed on a block or fallen.
fn move_hero(world: QbertLevel, hero: Hero, direction: Direction, blocks: u32) -> QbertLevel {
    let landing = world.posn_of(hero).steps(direction, blocks);
    let below_the_board = QbPosn { row: world.board.rows(), col: 0 };
    let posn = if world.board.contains(landing) { landing } else { below_the_board };
    let board = world.board.change(landing, Cell::after_hero);
    QbertLevel { board, step_count: world.step_count + 1, ..world }.put(hero, posn, direction)
}

/// The world after each enemy has hopped to a random neighbouring block.
fn move_enemies(world: QbertLevel, has_paint: bool) -> QbertLevel {
    let mut board = world.board;
    let mut enemies = Vec::new();
    for enemy in world.enemies {
        let posn = random_choice(&board.neighbors(enemy.posn()));
        match enemy {
            Enemy::Fixer(_) if has_paint => {
                enemies.push(Enemy::Fixer(posn));
                board = board.change(posn, Cell::after_fixer);
            }
            _ => enemies.push(Enemy::Wanderer(posn)),
        }
    }
    QbertLevel { board, enemies, ..world }
}
