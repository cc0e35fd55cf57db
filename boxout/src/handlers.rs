//! What the clock, the keys and the mouse do.

use universe::prelude::*;

use crate::ball::move_balls;
use crate::constants::{BOARD_CORNER, FLASH_TICKS, WON_TICKS};
use crate::data::{Cause, Flash, Game, Phase, Wall, World};
use crate::level::{is_won, new_game, next_level};
use crate::wall::{
    grow_wall, is_finished, is_hit, region_at, split_region, start_wall, toggle_wall,
};

/// Moves the game on by one tick.
pub fn tick(game: Game) -> Game {
    match game.phase {
        Phase::Paused => game,
        Phase::Playing => judge(animate_game(game)),
        Phase::Title | Phase::Lost => animate_game(game),
        Phase::Won(0) => Game { world: next_level(game.world), phase: Phase::Playing, flash: None },
        Phase::Won(ticks) => Game { phase: Phase::Won(ticks - 1), ..animate_game(game) },
    }
}

/// Turns the next wall on `t`, pauses on `p`, and starts again on `r`.
pub fn key(game: Game, key: Key) -> Game {
    match (game.phase, key) {
        (Phase::Playing, Key::Char('t' | 'T')) => Game { world: toggle_wall(game.world), ..game },
        (Phase::Playing, Key::Char('p' | 'P')) => Game { phase: Phase::Paused, ..game },
        (Phase::Paused, Key::Char('p' | 'P')) => Game { phase: Phase::Playing, ..game },
        (Phase::Title | Phase::Lost, Key::Enter | Key::Space) | (_, Key::Char('r' | 'R')) => {
            restart(game)
        }
        _ => game,
    }
}

/// The keys that a phone shows as buttons, with their labels.
pub fn buttons(game: &Game) -> Vec<(Key, &str)> {
    match game.phase {
        Phase::Title => vec![(Key::Enter, "Start")],
        Phase::Playing => vec![(Key::Char('p'), "Pause"), (Key::Char('t'), "Turn")],
        Phase::Paused => vec![(Key::Char('p'), "Play on"), (Key::Char('r'), "Restart")],
        Phase::Won(_) => Vec::new(),
        Phase::Lost => vec![(Key::Enter, "Play again")],
    }
}

/// Follows the mouse with the cursor, and starts a wall or a game on a click.
pub fn mouse(game: Game, x: f64, y: f64, event: MouseEvent) -> Game {
    let world = World { mouse: make_posn(x, y) - BOARD_CORNER, ..game.world };
    match (game.phase, event) {
        (Phase::Playing, MouseEvent::ButtonDown) => Game { world: start_wall(world), ..game },
        (Phase::Title | Phase::Paused, MouseEvent::ButtonDown) => {
            Game { world, phase: Phase::Playing, ..game }
        }
        // A hasty click during the last flash must not skip the result.
        (Phase::Lost, MouseEvent::ButtonDown) if game.flash.is_none() => {
            restart(Game { world, ..game })
        }
        _ => Game { world, ..game },
    }
}

/// Moves the balls and the wall, and fades the flash.
fn animate_game(game: Game) -> Game {
    let (world, new_flash) = step_world(game.world);
    Game { world, flash: new_flash.or(game.flash.and_then(fade)), ..game }
}

/// The world one tick later, with a flash if its wall has just stopped growing.
fn step_world(world: World) -> (World, Option<Flash>) {
    let moved = World { regions: world.regions.iter().map(move_balls).collect(), ..world };
    let Wall::Growing(direction, wall) = world.wall else {
        return (moved, None);
    };
    let region = region_at(&world, wall.center()).expect("a wall grows inside a region");
    let grown = grow_wall(direction, wall, region.bounds, 1.0);
    let next = Wall::Next(direction);

    if is_hit(direction, wall, region) {
        let flash = Flash { cause: Cause::Broken, bounds: grown, ticks_left: FLASH_TICKS };
        (World { lives: world.lives - 1, wall: next, ..moved }, Some(flash))
    } else if is_finished(direction, grown, region.bounds) {
        let flash =
            Flash { cause: Cause::Finished, bounds: region.bounds, ticks_left: FLASH_TICKS };
        let parts = moved.regions.into_iter().flat_map(|each| split_region(each, direction, grown));
        (World { regions: parts.collect(), wall: next, ..moved }, Some(flash))
    } else {
        (World { wall: Wall::Growing(direction, grown), ..moved }, None)
    }
}

/// The flash one tick later, unless it is over.
fn fade(flash: Flash) -> Option<Flash> {
    if flash.ticks_left > 1 {
        Some(Flash { ticks_left: flash.ticks_left - 1, ..flash })
    } else {
        None
    }
}

/// Ends the level if it has been lost or won.
fn judge(game: Game) -> Game {
    if game.world.lives == 0 {
        Game { phase: Phase::Lost, ..game }
    } else if is_won(&game.world) {
        Game { phase: Phase::Won(WON_TICKS), ..game }
    } else {
        game
    }
}

/// Plays from the first level, with the cursor where it was.
fn restart(game: Game) -> Game {
    let world = World { mouse: game.world.mouse, ..new_game().world };
    Game { world, phase: Phase::Playing, flash: None }
}
