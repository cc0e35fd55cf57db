//! The game layer: the world, and its handlers.

use universe::prelude::*;

use crate::level::{self, Level};
use crate::level_spawner::{self, LevelSpawner};
use crate::messages::Message;
use crate::player;
use crate::score_keeper::{self, CurrentScore, care_bonus, speed_bonus};

/// The whole world.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub phase: Phase,
    pub held: HeldKeys,
    pub score: CurrentScore,
    pub spawner: LevelSpawner,
    pub level: Level,
}

/// Which screen is showing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Title,
    Playing,
    Paused,
    /// The level is over, for better or worse, and the next begins after so many ticks.
    LevelOver(u32),
    Won,
}

/// How many ticks lie between the end of one level and the start of the next.
pub const BREAK_TICKS: u32 = 90;

/// The title screen, with the first level behind it.
pub fn new_game() -> Game {
    let spawner = LevelSpawner::default();
    let level = level_spawner::spawn(spawner);
    Game { phase: Phase::Title, held: HeldKeys::new(), score: CurrentScore(0), spawner, level }
}

/// Moves the game on by one tick.
pub fn tick(game: Game) -> Game {
    match game.phase {
        Phase::Playing => play(game),
        Phase::Paused => game,
        Phase::LevelOver(0) => start_next_level(game),
        Phase::LevelOver(ticks) => Game { phase: Phase::LevelOver(ticks - 1), ..idle(game) },
        Phase::Title | Phase::Won => idle(game),
    }
}

/// Notes that `key` is down, and does what it means on this screen.
pub fn press(game: Game, key: Key) -> Game {
    // A held key is pressed again and again, and only the first time counts.
    if game.held.contains(key) {
        return game;
    }
    let game = Game { held: game.held.press(key), ..game };
    match (game.phase, key) {
        (Phase::Title | Phase::Won, Key::Enter) => go_on(game),
        (Phase::Playing, Key::Char('p' | 'P')) => Game { phase: Phase::Paused, ..game },
        (Phase::Paused, Key::Char('p' | 'P')) => go_on(game),
        // A quick tap may be over before the next tick, so the player's wishes go out at once.
        (Phase::Playing, _) => {
            let requests = player::requests(&game.held);
            deliver(game, &requests)
        }
        _ => game,
    }
}

/// Notes that `key` is up.
pub fn release(game: Game, key: Key) -> Game {
    Game { held: game.held.release(key), ..game }
}

/// A click or a tap leaves a screen that waits.
pub fn click(game: Game, _x: f64, _y: f64, event: MouseEvent) -> Game {
    if event == MouseEvent::ButtonDown { go_on(game) } else { game }
}

/// The keys that a phone shows as buttons, with their labels.
pub fn buttons(game: &Game) -> Vec<(Key, &str)> {
    let pause = match game.phase {
        Phase::Title => return vec![(Key::Enter, "Start")],
        Phase::Won => return vec![(Key::Enter, "Play again")],
        Phase::Paused => "Play on",
        Phase::Playing | Phase::LevelOver(_) => "Pause",
    };
    vec![(Key::Left, "←"), (Key::Right, "→"), (Key::Char('p'), pause), (Key::Space, "Jump")]
}

/// Leaves the title, a pause or a win.
fn go_on(game: Game) -> Game {
    match game.phase {
        Phase::Title | Phase::Paused => Game { phase: Phase::Playing, ..game },
        Phase::Won => Game { phase: Phase::Playing, held: game.held, ..new_game() },
        Phase::Playing | Phase::LevelOver(_) => game,
    }
}

/// Runs the level for a tick, and notices when it stops running.
fn play(game: Game) -> Game {
    let requests = player::requests(&game.held);
    let game = deliver(game, &requests);
    let (level, messages) = level::tick(game.level, player::impulse(&game.held));
    let spawner = level_spawner::tick(game.spawner);
    let game = deliver(Game { level, spawner, ..game }, &messages);
    if game.level.running { game } else { end_level(game) }
}

/// Counts a death, or gives the bonus for a completed level.
fn end_level(game: Game) -> Game {
    let spawner = level_spawner::level_over(game.spawner);
    let game = Game { phase: Phase::LevelOver(BREAK_TICKS), spawner, ..game };
    if !spawner.completed {
        return game;
    }
    let bonus = speed_bonus(spawner) + care_bonus(spawner, game.level.player);
    deliver(game, &[Message::AddToScore(bonus)])
}

/// Hands each message to every role. A role ignores what is not meant for it.
fn deliver(mut game: Game, messages: &[Message]) -> Game {
    for message in messages {
        game.level = level::receive(game.level, *message);
        game.score = score_keeper::receive(game.score, *message);
        game.spawner = level_spawner::receive(game.spawner, *message);
    }
    game
}

/// Starts the level that the spawner chooses, or ends the game if there is none.
fn start_next_level(game: Game) -> Game {
    match level_spawner::next(game.spawner) {
        Some(spawner) => {
            Game { phase: Phase::Playing, spawner, level: level_spawner::spawn(spawner), ..game }
        }
        None => Game { phase: Phase::Won, ..game },
    }
}

/// Keeps the level moving behind a notice. The player stands still, and no message counts.
fn idle(game: Game) -> Game {
    let (level, _messages) = level::tick(game.level, make_posn(0, 0));
    Game { level, ..game }
}
