//! What the clock, the keys and the mouse do.

use universe::prelude::*;

use crate::blocks::{drop_blocks, explode, is_hit, points, slow_duck};
use crate::constants::{EFFECT_TIME, GRAB_RADIUS, SPARE_DUCK_POINTS, START, TICK, WATER_Y};
use crate::data::{Block, Duck, Effect, EffectKind, Game, Launch, Phase};
use crate::launch::{mouse_launch, step_duck, step_launch};
use crate::levels::{is_last_level, new_game, start_level};

/// Moves the game on by one tick.
pub fn tick(game: Game) -> Game {
    match (game.phase, game.launch) {
        (Phase::Paused, _) => game,
        (_, Launch::Flying(duck)) => fly(pass_time(game), duck),
        (_, Launch::Waiting | Launch::Dragging(_)) => pass_time(game),
    }
}

/// Pauses on `p`, tries the level again on `r`, and leaves a message on Enter or Space.
/// During a pause, `n` starts a new game.
pub fn key(game: Game, key: Key) -> Game {
    match (game.phase, key) {
        (Phase::Playing, Key::Char('p' | 'P')) => Game { phase: Phase::Paused, ..put_back(game) },
        (Phase::Playing, Key::Escape) => put_back(game),
        (Phase::Paused, Key::Char('p' | 'P')) | (_, Key::Enter | Key::Space) => go_on(game),
        (Phase::Paused, Key::Char('n' | 'N')) => new_game(),
        (_, Key::Char('r' | 'R')) => start_level(game.level, game.starting_score),
        _ => game,
    }
}

/// The keys that a phone shows as buttons, with their labels.
pub fn buttons(game: &Game) -> Vec<(Key, &str)> {
    match game.phase {
        Phase::Playing => vec![(Key::Char('p'), "Pause"), (Key::Char('r'), "Try again")],
        Phase::Paused => vec![(Key::Char('p'), "Play on"), (Key::Char('n'), "New game")],
        Phase::Won => vec![(Key::Enter, "Go on")],
        Phase::Lost => vec![(Key::Enter, "Try again")],
    }
}

/// Works the slingshot, or leaves a message on a click.
pub fn mouse(game: Game, x: f64, y: f64, event: MouseEvent) -> Game {
    match (game.phase, event) {
        (Phase::Playing, _) => match (game.launch, mouse_launch(game.launch, x, y, event)) {
            // A click with no drag would drop the duck, and use it up.
            (Launch::Dragging(loc), Launch::Flying(_)) if START.distance(loc) <= GRAB_RADIUS => {
                put_back(game)
            }
            (Launch::Dragging(_), launch @ Launch::Flying(_)) => {
                Game { launch, trail: Vec::new(), ..game }
            }
            (_, launch) => Game { launch, ..game },
        },
        (_, MouseEvent::ButtonDown) => go_on(game),
        _ => game,
    }
}

/// Lets blocks fall and effects fade for one tick.
fn pass_time(game: Game) -> Game {
    let older = game.effects.into_iter().map(|effect| Effect { age: effect.age + TICK, ..effect });
    let effects = older.filter(|effect| effect.age < EFFECT_TIME).collect();
    Game { blocks: drop_blocks(game.blocks), effects, time: game.time + TICK, ..game }
}

/// Flies the duck for one tick, through whatever is in its way.
fn fly(game: Game, duck: Duck) -> Game {
    let (from, to) = (duck.loc, step_duck(TICK, duck).loc);
    let (hit, missed): (Vec<Block>, Vec<Block>) =
        game.blocks.iter().partition(|block| is_hit(block, from, to));
    let (destroyed, blocks) = explode(hit.clone(), missed);
    let game = Game {
        blocks,
        score: game.score + destroyed.iter().map(|block| points(block.material)).sum::<u32>(),
        effects: [game.effects, splinters(&destroyed), splashes(from, to)].concat(),
        trail: [game.trail, vec![to]].concat(),
        ..game
    };
    match step_launch(game.launch) {
        Launch::Flying(duck) => {
            Game { launch: Launch::Flying(hit.iter().fold(duck, slow_duck)), ..game }
        }
        launch => judge(Game { launch, ducks: game.ducks - 1, ..game }),
    }
}

/// An effect for each block that has just been destroyed.
fn splinters(destroyed: &[Block]) -> Vec<Effect> {
    destroyed
        .iter()
        .map(|block| Effect {
            kind: EffectKind::Splinters(block.material),
            loc: block.loc,
            age: 0.0,
        })
        .collect()
}

/// One splash if a duck meets the water between these places, and otherwise none.
fn splashes(from: Posn, to: Posn) -> Vec<Effect> {
    if from.y < WATER_Y && WATER_Y <= to.y {
        vec![Effect { kind: EffectKind::Splash, loc: make_posn(to.x, WATER_Y), age: 0.0 }]
    } else {
        Vec::new()
    }
}

/// Ends the level if the flight that is just over has won or lost it.
fn judge(game: Game) -> Game {
    if game.blocks.is_empty() {
        Game { phase: Phase::Won, score: game.score + game.ducks * SPARE_DUCK_POINTS, ..game }
    } else if game.ducks == 0 {
        Game { phase: Phase::Lost, ..game }
    } else {
        game
    }
}

/// Puts a duck that is being dragged back in the slingshot.
fn put_back(game: Game) -> Game {
    match game.launch {
        Launch::Dragging(_) => Game { launch: Launch::Waiting, ..game },
        Launch::Waiting | Launch::Flying(_) => game,
    }
}

/// Plays on: after a pause where it stopped, after a win the next level, after a loss the same.
fn go_on(game: Game) -> Game {
    match game.phase {
        Phase::Playing | Phase::Paused => Game { phase: Phase::Playing, ..game },
        Phase::Won if is_last_level(game.level) => new_game(),
        Phase::Won => start_level(game.level + 1, game.score),
        Phase::Lost => start_level(game.level, game.starting_score),
    }
}
