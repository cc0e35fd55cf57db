//! Whole bouts.

use universe::prelude::*;
use universe::shared::Player;

use crate::program;
use crate::rules::*;

#[test]
fn a_charge_pushes_a_rival_out_and_the_next_bout_follows() {
    let mut run = simulate(program());
    run.ticks(PAUSE_TICKS).press(Key::Right).ticks(36).tap(Key::Space).release(Key::Right);
    let world = run.ticks(30).state();
    assert_eq!(world.phase, Phase::Won(Some(Player::sample(0))));
    assert_eq!(world.wrestlers[&Player::sample(0)].wins, 1);
    assert_eq!(standing(&run.ticks(PAUSE_TICKS).state()).len(), 2);
}

#[test]
fn the_ring_shrinks_until_a_bout_in_which_nobody_moves_is_over() {
    let mut run = simulate(program().players(8));
    assert_eq!(run.wait(17).state().phase, Phase::Bout);
    assert_eq!(run.wait(1).state().phase, Phase::Won(None));
}

#[test]
fn a_latecomer_watches_the_bout_and_one_who_is_left_alone_practises() {
    let mut run = simulate(program().players(3));
    let world = run.focus(2).disconnect().wait(3).connect().state();
    assert_eq!((world.wrestlers.len(), standing(&world).len()), (3, 2));
    assert_eq!(
        run.disconnect().focus(1).disconnect().focus(0).wait(3).state().phase,
        Phase::Practice
    );
}

#[test]
fn no_two_wrestlers_stand_in_one_place() {
    fn are_apart(world: &World) -> bool {
        let places: Vec<Posn> = standing(world).iter().map(|it| world.wrestlers[it].at).collect();
        places
            .iter()
            .all(|at| places.iter().filter(|other| other.distance(*at) < 10.0).count() == 1)
    }
    monkey(|| program().players(4))
        .rule("they are apart", |_, after| are_apart(after))
        .runs(5)
        .run();
}
