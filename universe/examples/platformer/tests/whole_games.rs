//! The real levels, played with keys in a simulation, and by the monkey.

use universe::prelude::*;
use universe::sound::{louder, silence};

use super::{at_level, hero};
use crate::display_control::SCREEN_SIZE;
use crate::game::{BREAK_TICKS, Game, Phase, new_game};
use crate::game_piece::{Aspect, find};
use crate::maps::MAPS;
use crate::messages::Id;
use crate::physics::{is_standing, solids};
use crate::platformer;
use crate::score_keeper::CurrentScore;
use crate::sounds;

/// A way through each level: the x at which each jump starts, and the x at which it ends.
const ROUTES: [&[(i32, i32)]; 3] = [
    &[
        (200, 400),
        (480, 790),
        (800, 1020),
        (1080, 1400),
        (1600, 1820),
        (1900, 2120),
        (2160, 2380),
        (2380, 2780),
    ],
    &[
        (420, 650),
        (700, 930),
        (980, 1220),
        (1240, 1560),
        (1620, 1830),
        (1880, 2080),
        (2120, 2320),
        (2330, 2580),
        (2580, 2880),
        (2920, 3170),
        (3200, 3600),
    ],
    &[
        (260, 570),
        (570, 780),
        (860, 1100),
        (1050, 820),
        (740, 550),
        (540, 300),
        (300, 110),
        (160, 370),
        (420, 640),
        (650, 900),
        (900, 1130),
        (1080, 880),
        (840, 600),
        (560, 190),
    ],
];

/// Holds an arrow until the player is at `x`, or the level is over.
fn run_to(run: &mut Simulation<Game>, x: i32) {
    let distance = f64::from(x) - hero(&run.state()).left();
    let arrow = if distance < 0.0 { Key::Left } else { Key::Right };
    run.press(arrow).ticks((distance.abs() / 6.0).round()).release(arrow);
}

/// Waits until the player is on the ground, or the level is over.
fn land(run: &mut Simulation<Game>) {
    let is_in_the_air =
        |game: Game| game.level.running && !is_standing(&hero(&game), &game.level.pieces);
    while is_in_the_air(run.state()) {
        run.tick();
    }
}

#[test]
fn every_level_is_played_through_to_a_win_and_a_new_game() {
    let mut run = simulate(platformer(new_game()));
    assert_eq!(run.state().phase, Phase::Title);
    run.tap(Key::Enter);
    for (level_number, route) in ROUTES.into_iter().enumerate() {
        assert_eq!(run.state().spawner.level_number, level_number);
        for (start, end) in route {
            run_to(&mut run, *start);
            run_to(run.tap(Key::Space), *end);
            land(&mut run);
            assert_eq!(run.state().spawner.deaths, 0, "level {level_number}, jump from {start}");
        }
        assert!(run.state().spawner.completed, "level {level_number} ends at its goal");
        while matches!(run.state().phase, Phase::LevelOver(_)) {
            run.tick();
        }
    }
    let won = run.state();
    assert_eq!(won.phase, Phase::Won);
    assert!(won.score.0 >= 300);
    assert_eq!(run.tap(Key::Enter).state(), at_level(0));
    assert_eq!(run.saved("best"), Some(won.score.0));
    assert_eq!(run.played().iter().filter(|sound| **sound == sounds::flag()).count(), 3);
}

#[test]
fn landing_on_an_enemy_sounds_otherwise_than_walking_into_one() {
    for (offset, sound) in [(-60, sounds::stomp()), (-10, sounds::ouch())] {
        let mut game = at_level(0);
        let pieces = &mut game.level.pieces;
        let enemy = *pieces.iter().find(|piece| piece.aspect == Aspect::Enemy).unwrap();
        pieces.last_mut().unwrap().position = enemy.position + make_posn(10, offset);
        assert_eq!(simulate(platformer(game)).ticks(20).played(), [sound]);
    }
}

#[test]
fn the_tune_waits_during_a_pause() {
    let mut run = simulate(platformer(new_game()));
    assert_eq!(run.tap(Key::Enter).music(), louder(0.3, sounds::tune()));
    assert_eq!(run.tap('p').music(), louder(0, sounds::tune()));
}

#[test]
fn a_jump_and_a_death_are_heard_and_the_tune_plays_between_them() {
    let mut run = simulate(platformer(new_game()));
    assert_eq!(run.music(), silence());
    assert_ne!(run.tap(Key::Enter).tap(Key::Space).wait(2).music(), silence());
    assert_eq!(run.press(Key::Left).wait(1.5).music(), silence());
    assert_eq!(run.played(), [sounds::jump(), sounds::death()]);
    assert_eq!(run.tap('m').wait(3).tap(Key::Space).played().len(), 2);
}

#[test]
fn a_player_who_never_jumps_falls_into_the_sea_and_starts_again() {
    let mut run = simulate(platformer(new_game()));
    let lost = run.tap(Key::Enter).press(Key::Right).ticks(160).release(Key::Right).state();
    assert!(matches!(lost.phase, Phase::LevelOver(_)));
    assert_eq!((lost.spawner.deaths, lost.score), (1, CurrentScore(0)));

    let again = run.ticks(BREAK_TICKS).state();
    assert_eq!((again.phase, hero(&again)), (Phase::Playing, hero(&at_level(0))));
}

/// A level with the player on a platform chosen by chance, for a monkey would never get that far.
fn on_any_platform(level_number: usize) -> Game {
    let mut game = at_level(level_number);
    let platforms = solids(&game.level.pieces);
    let chosen = platforms[random(platforms.len())];
    for piece in game.level.pieces.iter_mut().filter(|piece| piece.id == Id::Player) {
        piece.position = make_posn(chosen.center().x, chosen.top() - piece.size.y);
    }
    game
}

/// Whether no piece that moves is inside a platform.
fn nothing_is_inside_a_platform(game: &Game) -> bool {
    let solids = solids(&game.level.pieces);
    let mut movers = game.level.pieces.iter().filter(|piece| piece.aspect != Aspect::Solid);
    movers.all(|piece| !solids.iter().any(|solid| piece.overlaps(solid)))
}

/// Whether the window shows nothing beyond the level's edges.
fn the_camera_is_within_the_level(game: &Game) -> bool {
    let (offset, most) = (game.level.scroll_offset, game.level.size - SCREEN_SIZE);
    (0.0..=most.x).contains(&offset.x) && (0.0..=most.y).contains(&offset.y)
}

#[test]
fn the_monkey_breaks_no_invariant_in_any_level() {
    for level_number in 0..MAPS.len() {
        monkey(move || platformer(on_any_platform(level_number)))
            .keys([Key::Right, Key::Right, Key::Left, Key::Space, Key::Space])
            .invariant("no piece is inside a platform", nothing_is_inside_a_platform)
            .invariant("the camera is within the level", the_camera_is_within_the_level)
            .invariant("a running level has its player", |game| {
                !game.level.running || find(&game.level.pieces, Id::Player).is_some()
            })
            .rule("the score never falls", |before, after| before.score.0 <= after.score.0)
            .runs(12)
            .moves(50)
            .run();
    }
}

#[test]
fn no_enemy_walks_off_its_platform() {
    for level_number in 0..MAPS.len() {
        let start = at_level(level_number);
        let later = simulate(platformer(start.clone())).wait(10).state();
        let heights = |game: &Game| Vec::from_iter(game.level.pieces.iter().map(|p| p.top()));
        assert_eq!(heights(&later), heights(&start));
    }
}
