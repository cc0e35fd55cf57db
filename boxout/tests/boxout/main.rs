//! The tests of BoxOut, and the example games that they share.

mod play;
mod properties;
mod rules;

use boxout::bounds::make_bounds;
use boxout::constants::{BALL_RADIUS, BOARD_CORNER};
use boxout::data::{Ball, Direction, Game, Phase, Region, Velocity, Wall, World};
use boxout::handlers::{mouse, tick};
use universe::prelude::*;

/// A ball at `x`, `y` that moves by `dx`, `dy`.
fn ball(x: f64, y: f64, dx: f64, dy: f64) -> Ball {
    Ball { pos: make_posn(x, y), vel: Velocity { dx, dy } }
}

/// A game with three lives on an open board of this size.
fn game_of_size(size: Posn, direction: Direction, balls: &[Ball]) -> Game {
    let region = Region { bounds: make_bounds(0.0, 0.0, size.x, size.y), balls: balls.to_vec() };
    let wall = Wall::Next(direction);
    let world = World { size, lives: 3, regions: vec![region], wall, mouse: size / 2 };
    Game { world, phase: Phase::Playing, flash: None }
}

/// The game after a click at `x`, `y` on its board.
fn click(game: Game, x: f64, y: f64) -> Game {
    mouse(game, BOARD_CORNER.x + x, BOARD_CORNER.y + y, MouseEvent::ButtonDown)
}

/// The game after `count` ticks.
fn ticks(game: Game, count: u32) -> Game {
    (0..count).fold(game, |game, _| tick(game))
}

/// Does a wall grow?
fn is_growing(game: &Game) -> bool {
    matches!(game.world.wall, Wall::Growing(..))
}

/// The game once its wall has stopped growing.
fn finish_wall(game: Game) -> Game {
    if is_growing(&game) { finish_wall(tick(game)) } else { game }
}

/// Is all of every ball inside its region, but for rounding?
fn balls_are_inside(game: &Game) -> bool {
    game.world.regions.iter().all(|region| {
        let room = region.bounds.widen(1e-9 - BALL_RADIUS, 1e-9 - BALL_RADIUS);
        region.balls.iter().all(|ball| room.contains(ball.pos))
    })
}
