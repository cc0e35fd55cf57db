//! Shared worlds.

use std::cell::Cell;

use universe::prelude::*;
use universe::shared::*;
use universe::sound::*;

/// Each event so far, with a random number for each tick.
type Story = Vec<String>;

fn story() -> SharedWorld<Story> {
    let add = |story: Story, line: String| [story, vec![line]].concat();
    shared_world(vec![random(1000).to_string()])
        .on_join(move |story, who| add(story, format!("{who:?} joins")))
        .on_leave(move |story, who| add(story, format!("{who:?} leaves")))
        .on_key(move |story, who, key| add(story, format!("{} {key}", who.number())))
        .on_release(move |story, who, key| add(story, format!("{} {key} up", who.number())))
        .on_mouse(move |story, _, x, y, what| add(story, format!("{what} {x} {y}")))
        .on_tick(move |story| add(story, random(1000).to_string()))
        .ticks_per_second(5)
        .to_draw(|_, _| empty_scene(50, 50))
}

#[test]
fn all_confirm_one_world_whatever_the_delays_joins_and_leaves() {
    for seed in 0..40 {
        let mut chance = fastrand::Rng::with_seed(seed);
        let (mut run, mut is_here) = (simulate(story().players(4).most_players(16)), [true; 4]);
        for _ in 0..60 {
            let place = chance.usize(..4);
            run.focus(place);
            match chance.u8(..10) {
                0 => run.delay(chance.f64() * 0.5),
                // The first player stays, so that the room does.
                1 | 2 if place > 0 => {
                    is_here[place] = !is_here[place];
                    if is_here[place] { run.connect() } else { run.disconnect() }
                }
                3 => run.press(chance.lowercase()),
                4 => run.tap(chance.lowercase()),
                5 => run.click(chance.f64() * 50.0, chance.f64()),
                _ => run.wait(chance.f64() * 0.2),
            };
            let stories = [0, place].map(|place| run.focus(place).state());
            assert!(stories[0].iter().zip(&stories[1]).all(|(a, b)| a == b), "seed {seed}");
        }
        let last = run.delay(0).wait(3).focus(0).state();
        for place in (1..4).filter(|place| is_here[*place]) {
            assert_eq!(run.focus(place).state(), last, "seed {seed}");
        }
        assert_eq!(run.warnings(), [""; 0], "seed {seed}");
    }
}

/// The place and the speed of one runner, whom any key sets going.
fn runner() -> SharedWorld<(u32, u32)> {
    shared_world((0, 0))
        .on_key(|(x, _), _, _| (x, 1))
        .on_tick(|(x, speed)| (x + speed, speed))
        .to_sound(
            |before, after| if before.1 == after.1 { silence() } else { tone(440, 0.1, Sine) },
        )
        .to_draw(|(x, speed), _| rectangle(1 + x, 1 + speed, Solid, RED))
        .size(500, 2)
}

#[test]
fn over_a_slow_link_a_key_shows_at_once_and_moves_on_with_each_tick() {
    let mut run = simulate(runner());
    run.delay(0.3).wait(5).tap('a');
    assert_eq!((run.state(), image_height(&run.picture())), ((0, 0), 2.0));
    assert_eq!(image_height(&run.focus(1).picture()), 1.0);
    while run.focus(0).tick().state().1 == 0 && image_width(&run.picture()) == 1.0 {}
    assert_eq!(run.state().1, 0, "it moved only once the key had come back");
}

#[test]
fn a_sound_is_heard_once_and_not_by_one_who_comes_later() {
    let mut run = simulate(runner().players(3));
    run.focus(2).disconnect().focus(0).delay(0.3).wait(2).tap('a').wait(2);
    run.focus(2).connect().wait(2);
    assert_eq!([0, 1, 2].map(|place| run.focus(place).played().len()), [1, 1, 0]);
    assert_eq!(run.state().1, 1);
}

#[test]
fn one_who_leaves_lets_go_of_their_keys_first() {
    let story = simulate(story()).focus(1).press('a').disconnect().focus(0).state();
    assert_eq!(story[3..], ["1 a", "1 a up", "\"Player 2\" (#1) leaves"]);
}

#[test]
fn a_picture_is_only_ever_for_a_player_who_has_joined() {
    let game = shared_world(BTreeSet::new())
        .on_join(|all, who| &all | &BTreeSet::from([who]))
        .on_leave(|all, who| &all - &BTreeSet::from([who]))
        .stop_when(BTreeSet::is_empty)
        .to_draw(|all, me| text(all.get(&me).expect("it has joined").name(), 9, RED));
    let mut run = simulate(game.players(3));
    run.delay(0.2).focus(1).disconnect().focus(2).disconnect().wait(1).connect().wait(1);
    assert_eq!(run.picture(), text("Player 2", 9, RED));
}

#[test]
fn players_whose_worlds_differ_are_told_within_a_second_with_the_likely_cause() {
    let calls = Cell::new(0);
    let game = shared_world(0).on_key(move |_, _, _| calls.replace(calls.get() + 1));
    let mut run = simulate(game.to_draw(|_, _| empty_scene(300, 200)));
    assert_eq!(run.wait(2).warnings().len(), 0);
    let warnings = run.tap('a').wait(1).warnings();
    assert!(warnings.len() == 2 && warnings[0].contains("static"), "{warnings:?}");
    assert_ne!(run.picture(), empty_scene(300, 200));
}

#[test]
fn a_recording_of_all_replays_and_so_does_that_of_one_player() {
    let mut run = simulate(story());
    run.delay(0.2).tap('a').wait(1).focus(1).click(1, 2).wait(1).focus(0).wait(1);
    assert_eq!(simulate_recording(&run.recording(), story).state(), run.state());
    let alone = "(recording 3)\n(program 1)\n(connect)\n(receive (welcome 1 \"Zoë\" 7 #t))\n\
                 (receive (past (join 0 \"A\") (act 0 1 (key \"x\"))))\n(receive (join 1 \"Zoë\"))\n(tick 2)\n";
    let story = simulate_recording(alone, story).state();
    assert_eq!((story.len(), &story[2][..], &story[3][..]), (6, "0 x", "\"Zoë\" (#1) joins"));
}

#[test]
fn the_monkey_finds_a_bug_that_takes_two_players() {
    let game = || {
        shared_world([false; 2]).on_key(|mut has_pressed, who, _| {
            has_pressed[who.number()] = true;
            has_pressed
        })
    };
    let bug = monkey(game).invariant("not both", |both| *both != [true; 2]).try_run().unwrap_err();
    assert!(bug.recording().contains("(focus 1)"), "{}", bug.recording());
}
