//! How the whole game looks.

use universe::game::place_at;
use universe::prelude::*;

use crate::art::{self, CREAM, INK};
use crate::constants::{
    GRAB_RADIUS, HEIGHT, LABEL_SIZE, SLINGSHOT_MAX, SPARE_DUCK_POINTS, START, WATER_Y, WIDTH,
};
use crate::data::{Block, Game, Launch, Phase};
use crate::levels::{LEVELS, is_last_level};
use crate::scene::{duckless_scene, launch_scene};

/// The pond with all that is on it, and the words over that.
pub fn draw(game: &Game) -> Image {
    place_images(
        [message(game), status(game), advice(game), controls()],
        [
            make_posn(WIDTH / 2.0, 245),
            make_posn(WIDTH / 2.0, 38),
            START + make_posn(0, -66),
            make_posn(WIDTH / 2.0, HEIGHT - 17.0),
        ],
        pond(game),
    )
}

/// Adds the highest score of any game, beside the score.
pub fn show_best(best: &u32, scene: Image) -> Image {
    let words = art::bold(format!("BEST {best}"), LABEL_SIZE, CREAM);
    place_image_align(words, WIDTH - 150.0, 21, XPlace::Right, YPlace::Center, scene)
}

/// The launch, the blocks, the spare ducks and the weather, from back to front.
fn pond(game: &Game) -> Image {
    let scene = if game.ducks == 0 { duckless_scene() } else { launch_scene(game.launch) };
    let scene = art::place_clouds(game.time, scene);
    let scene = place_trail(&game.trail, scene);
    let scene = game.blocks.iter().fold(scene, place_block);
    let scene = (1..game.ducks).fold(scene, |scene, rank| place_spare_duck(rank, game.time, scene));
    let scene = art::place_water(game.time, scene);
    game.effects.iter().fold(scene, |scene, &effect| art::place_effect(effect, scene))
}

/// Adds dots to the scene along the trail, but none that would lie on a duck.
fn place_trail(trail: &[Posn], scene: Image) -> Image {
    let behind_duck = trail.iter().take(trail.len().saturating_sub(3)).step_by(3);
    let clear = behind_duck.filter(|at| at.distance(START) > SLINGSHOT_MAX + GRAB_RADIUS);
    clear.fold(scene, |scene, &at| place_at(art::trail_dot(), at, scene))
}

/// Adds a block to the scene.
fn place_block(scene: Image, block: &Block) -> Image {
    place_at(art::block(block.material), block.loc, scene)
}

/// Adds a duck to the scene that bobs on the water, at this rank in the queue.
fn place_spare_duck(rank: u32, time: f64, scene: Image) -> Image {
    let rank = f64::from(rank);
    let bob = 2.0 * (3.0 * time + rank).sin();
    place_at(scale(0.7, art::duck()), make_posn(178.0 - 39.0 * rank, WATER_Y - 12.0 + bob), scene)
}

/// The level on the left, the ducks in the middle and the score on the right.
fn status(game: &Game) -> Image {
    let level = format!("LEVEL {} OF {}", game.level + 1, LEVELS.len());
    let level = above_align(
        XPlace::Left,
        [art::bold(level, LABEL_SIZE, CREAM), art::bold(LEVELS[game.level].name, 30, WHITE)],
    );
    let score = above_align(
        XPlace::Right,
        [art::bold("SCORE", LABEL_SIZE, CREAM), art::bold(game.score, 30, WHITE)],
    );
    let ducks =
        beside([scale(0.8, art::duck()), art::bold(format!("× {}", game.ducks), 30, WHITE)]);
    let bar = overlay([ducks, rectangle(WIDTH - 44.0, 60, Solid, TRANSPARENT)]);
    let bar = overlay_align(XPlace::Left, YPlace::Center, [level, bar]);
    overlay_align(XPlace::Right, YPlace::Center, [score, bar])
}

/// What the very first duck says, until it is picked up.
fn advice(game: &Game) -> Image {
    if is_opening(game) {
        art::speech_bubble("Pull me back and let go. If you must.")
    } else {
        empty_image()
    }
}

/// Is the very first duck still waiting?
fn is_opening(game: &Game) -> bool {
    let is_first_duck = game.level == 0 && game.ducks == LEVELS[0].ducks;
    is_first_duck && game.launch == Launch::Waiting && game.phase == Phase::Playing
}

/// The row of controls.
fn controls() -> Image {
    let hint = |(key, action)| {
        beside([
            art::bold(format!("   {key}  "), LABEL_SIZE, WHITE),
            text(format!("{action}   "), LABEL_SIZE, CREAM),
        ])
    };
    beside(
        [("Drag", "aim"), ("Esc", "put back"), ("P", "pause"), ("R", "try again"), ("M", "mute")]
            .map(hint),
    )
}

/// The title at the opening, or the sign that hangs over the pond while nobody plays.
fn message(game: &Game) -> Image {
    match game.phase {
        Phase::Playing if is_opening(game) => art::title("Mildly Annoyed Ducks"),
        Phase::Playing => empty_image(),
        Phase::Paused => art::sign(
            "Paused",
            INK,
            "The ducks will wait. N starts a new game.",
            "Press P or click to go on",
        ),
        Phase::Won if is_last_level(game.level) => {
            let result = format!("The pond is theirs again, with {} points.", game.score);
            art::sign("Almost content!", SEA_GREEN, &result, "Click to play again")
        }
        Phase::Won => {
            let bonus = format!("Spare ducks: {} × {SPARE_DUCK_POINTS} points", game.ducks);
            art::sign("Level cleared!", SEA_GREEN, &bonus, "Click for the next level")
        }
        Phase::Lost => {
            let result = format!("Blocks still standing: {}", game.blocks.len());
            art::sign("Out of ducks", FIREBRICK, &result, "Click to try again")
        }
    }
}
