use universe::prelude::*;

use crate::complaint;

#[test]
fn the_clock_does_not_drift() {
    let mut run = simulate(big_bang(0).on_tick(|n| n + 1));
    for _ in 0..36_000 {
        run.wait(0.1);
    }
    assert_eq!(run.state(), 28 * 3600);
}

#[test]
fn a_first_world_that_is_the_last_handles_nothing() {
    let mut run = simulate(big_bang(0).on_key(|n, _| n + 1).stop_when(|n| *n == 0));
    assert_eq!(run.tap('a').state(), 0);
}

#[test]
fn the_world_that_stops_is_drawn() {
    let program = big_bang(1).on_tick(|n| n + 1).stop_when(|n| *n == 5);
    let mut run = simulate(program.to_draw(|n| square(n, Solid, RED)));
    assert_eq!(run.wait(1).picture(), square(5, Solid, RED));
}

#[test]
fn drawing_changes_no_chance() {
    let last = |draws: usize| {
        random_seed(3);
        let program = big_bang(0).on_tick(|n| n + random(1000));
        let mut run = simulate(program.to_draw(|_| square(random(50), Solid, RED)));
        for _ in 0..20 {
            (0..draws).for_each(|_| drop(run.picture()));
            run.tick();
        }
        run.state()
    };
    assert_eq!(last(0), last(3));
}

#[test]
fn the_pad_takes_its_own_keys_and_shows_itself() {
    let scene = || empty_scene(400, 200);
    let program = big_bang(String::new())
        .on_pad(|seen, key| format!("{seen}pad:{key} "))
        .on_key(|seen, key| format!("{seen}key:{key} "))
        .to_draw(move |_| scene());
    let mut run = simulate(program);
    assert_eq!(run.tap(Key::Left).tap('x').tap('w').state(), "pad:left key:x pad:w ");
    assert_ne!(run.picture(), scene());
}

#[test]
fn a_world_that_loses_its_server_says_so_in_its_picture() {
    let mut run = simulate(big_bang(0).register(LOCALHOST).to_draw(|_| empty_scene(300, 100)));
    assert_eq!(run.picture(), empty_scene(300, 100));
    assert_ne!(run.disconnect().picture(), empty_scene(300, 100));
}

#[test]
fn a_world_goes_on_off_line() {
    let world = big_bang(0).register(LOCALHOST).port(1).on_tick(|n| n + 1);
    assert_eq!(simulate((universe(()), world)).ticks(3).state().1, 3);
}

#[test]
fn misuse_is_named() {
    let huge = big_bang(()).to_draw(|()| empty_scene(6000, 6000));
    assert!(complaint(|| simulate(huge)).contains("6000 by 6000 is past the limit"));
    assert!(complaint(|| simulate(big_bang(0)).picture()).contains("no to_draw clause"));
    assert_eq!(
        complaint(|| simulate(universe(0)).tap('a').state()),
        "`key` is for a world, but this program is a server"
    );
    assert_eq!(
        complaint(|| simulate([big_bang(0), big_bang(1)]).focus(2).state()),
        "focus: place must be 0 to 1, but it is 2"
    );
    assert!(complaint(|| big_bang(0).tick_rate(0)).starts_with("tick_rate: "));
    assert!(complaint(|| big_bang(0).tick_limit(2.5)).contains("a whole number, 0 or more"));
    assert!(complaint(|| simulate(big_bang(0)).wait(-1).state()).starts_with("wait: "));
}
