//! Whole games, played through the program as a person would play them.

use duck::constants::{START_X, START_Y};
use duck::data::{EffectKind, Game, Launch, Phase};
use duck::levels::{LEVELS, new_game};
use duck::sounds::{cheer, creak, effect, quack};
use universe::prelude::*;

/// For each level, where to drag its ducks to win it.
const SOLUTIONS: [&[(i32, i32)]; LEVELS.len()] = [
    &[(120, 410)],
    &[(120, 420), (120, 400), (120, 410)],
    &[(125, 430), (120, 425)],
    &[(120, 415), (120, 420), (130, 400)],
    &[(160, 455), (120, 400), (120, 425), (120, 400)],
    &[(140, 440), (125, 430), (120, 400)],
];

/// Drags a duck to `x`, `y`, lets go, and waits until it is gone and the blocks have settled.
fn fling(run: &mut Simulation<Game>, x: i32, y: i32) {
    run.mouse(START_X, START_Y, MouseEvent::ButtonDown);
    run.mouse(x, y, MouseEvent::Drag).mouse(x, y, MouseEvent::ButtonUp);
    while run.state().launch != Launch::Waiting {
        run.tick();
    }
    run.wait(1);
}

#[test]
fn every_level_can_be_won_with_a_duck_to_spare() {
    let mut run = simulate(duck::program());
    let mut score = 0;
    for (level, solution) in SOLUTIONS.into_iter().enumerate() {
        assert_eq!((run.state().level, run.state().score), (level, score));
        for &(x, y) in solution {
            fling(&mut run, x, y);
        }
        let game = run.state();
        assert!(game.phase == Phase::Won && game.ducks > 0 && game.score > score, "{game:?}");
        assert_eq!(image_width(&run.picture()), 800.0);
        score = game.score;
        run.click(400, 300);
    }
    assert_eq!(run.state(), new_game());
}

#[test]
fn a_player_who_flings_backwards_loses_and_tries_again() {
    let mut run = simulate(duck::program());
    for _ in 0..LEVELS[0].ducks {
        assert_eq!(run.state().phase, Phase::Playing);
        fling(&mut run, 280, 440);
    }
    assert_eq!((run.state().phase, run.state().score), (Phase::Lost, 0));
    assert_eq!(run.click(400, 300).state(), new_game());
}

#[test]
fn each_miss_is_heard_once_until_m_is_pressed() {
    let mut run = simulate(duck::program());
    fling(&mut run, 280, 440);
    fling(run.tap('m'), 280, 440);
    assert_eq!(run.played(), [creak(), quack(), effect(EffectKind::Splash)]);
}

#[test]
fn a_win_is_cheered_and_its_score_outlasts_another_try() {
    let mut run = simulate(duck::program());
    fling(&mut run, 120, 410);
    let score = run.state().score;
    assert_eq!(run.played().last(), Some(&cheer()));
    assert_eq!(run.tap('r').state().score, 0);
    assert_eq!(run.saved("best"), Some(score));
}

#[test]
fn a_player_comes_back_to_the_level_after_the_last_one_won() {
    let mut run = simulate(duck::program());
    fling(&mut run, 120, 410);
    let (level, score): (usize, u32) = run.saved("place").unwrap();
    let back = |level| {
        simulate_recording(&format!("(remembered \"place\" ({level} {score}))"), duck::program)
    };
    assert_eq!(back(level).state(), run.tap(Key::Enter).state());
    assert_eq!(back(level).tap('n').state().level, 1);
    assert_eq!(back(level).tap('p').tap('n').state(), new_game());
    assert_eq!(back(LEVELS.len()).state(), new_game());
}
