//! What is heard, and which game counts as the best.

use universe::sound::{louder, silence};

use super::*;
use crate::shared::best::{Progress, progress};
use crate::shared::sounds::{hop_sound, phase_sound};

#[test]
fn both_players_hear_each_hop_and_the_tune() {
    let player = |name| start_game(name, LOCALHOST, Keyboard::Shared);
    let mut run = simulate((server(), player("Ben"), player("Amal")));
    assert_eq!(run.ticks(3).music(), silence());
    run.tap('a').tick().tap('o').tick();
    for window in [1, 2] {
        assert_eq!(run.focus(window).played(), [hop_sound(Hero::QBert), hop_sound(Hero::RBert)]);
        assert_ne!(run.music(), silence());
    }
}

#[test]
fn a_fall_is_heard_once_and_ends_the_tune() {
    let mut run = simulate(solo());
    let fall = phase_sound(Phase::Over(Hero::QBert, Mishap::Fell));
    let heard = universe::sound::sequence([hop_sound(Hero::QBert), fall]);
    assert_eq!(run.tap('q').wait(2).played(), [heard]);
    assert_eq!(run.music(), silence());
}

#[test]
fn the_tune_waits_for_a_pause_and_m_mutes() {
    let mut run = simulate(solo());
    let tune = run.tap('a').music();
    assert_ne!(tune, silence());
    assert_eq!(run.tap('p').music(), louder(0, tune));
    assert_eq!(run.tap('p').tap('m').tap('a').played().len(), 1);
}

#[test]
fn the_best_is_the_most_levels_in_the_fewest_steps() {
    let board = Board::pyramid(4, |_| Cell::Countdown(0));
    let cleared_in = |step_count| QbertLevel { board: board.clone(), step_count, ..small_world() };
    assert!(
        progress(&Game::new(Team::Pair, 2, cleared_in(90))) > progress(&game_of(cleared_in(9)))
    );

    let build = || start_game("Amal", LOCALHOST, Keyboard::Own);
    let mut run = simulate_recording("(remembered \"best-pair\" (progress 1 30))", build);
    let before = run.picture();
    assert_ne!(before, simulate(build()).picture());
    run.receive("p2").receive(update(cleared_in(31)));
    assert_eq!(run.saved("best-pair"), Some(Progress { levels: 1, steps: 30 }));
    run.receive(update(cleared_in(29))).receive(update(small_world()));
    assert_eq!(run.saved("best-pair"), Some(Progress { levels: 1, steps: 29 }));
}
