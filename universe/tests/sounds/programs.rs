//! Sounds and saved data in simulations and recordings.

use universe::game::remembered;

use super::*;

fn counter() -> BigBang<u32> {
    big_bang(remembered("count", 0))
        .on_key(|count, _| count + 1)
        .remember("count", |count| *count)
        .to_draw(|_| empty_scene(9, 9))
}

#[test]
fn and_then_keeps_the_order_and_a_stop() {
    let package = stop_with(1).send("a").play(noise(1));
    let both = package.and_then(|n| make_package(n + 1, "b").play(noise(2)));
    assert_eq!(both, stop_with(2).send("a").send("b").play(noise(1)).play(noise(2)));
}

#[test]
fn chance_in_a_sound_changes_nothing_in_the_game() {
    let game = || big_bang(0).on_tick(|sum| sum + random(1000));
    let any_tone = || tone(100 + random(1000), 1, Sine);
    let plain = simulate_recording("(seed 1)\n(tick 20)", game);
    let noisy = simulate_recording("(seed 1)\n(tick 20)", || {
        game().to_sound(move |_, _| any_tone()).to_music(move |_| any_tone())
    });
    assert_eq!(noisy.state(), plain.state());
    assert_ne!(noisy.played()[0], noisy.played()[1]);
}

#[test]
fn a_crash_names_the_clause() {
    let game = || big_bang(0).on_tick(|n| n - 1);
    let report = |program: BigBang<i32>| refusal(|| simulate(program).tick().state());
    assert!(report(game().to_sound(|_, n| noise(n))).contains("the to_sound handler panicked"));
    assert!(report(game().to_music(|n| noise(n))).contains("the to_music handler panicked"));
    let remembers = game().remember("n", |n| u8::try_from(*n).unwrap());
    assert!(report(remembers).contains("the remember handler panicked"));
    let reads = big_bang(0).on_tick(|_| remembered("best", 0));
    assert!(report(reads).contains("remembered: a handler may not read saved data"));
}

#[test]
fn what_was_read_is_in_the_recording_which_is_then_version_2() {
    let mut run = simulate_recording(include_str!("remembered.rec"), counter);
    assert_eq!((run.state(), run.warnings()), (42, vec![]));
    let recording = run.tap('x').recording();
    assert!(recording.contains("(remembered \"count\" 40)"));
    assert_eq!(simulate_recording(&recording, counter).state(), 43);

    let mut fresh = simulate(counter());
    assert_eq!(fresh.tap('x').state(), 1);
    assert!(!fresh.recording().contains("(remembered"));
}

#[test]
fn the_best_starts_from_what_was_saved_and_only_rises() {
    let game = || {
        big_bang(f64::NAN)
            .on_receive(|_, score: f64| score)
            .to_draw(|_| empty_image())
            .remember_best("best", |score| *score, |best, _| square(best, Solid, RED))
    };
    let mut run = simulate_recording("(remembered \"best\" 5)", game);
    assert_eq!(run.receive(3).picture(), square(5, Solid, RED));
    assert_eq!(run.receive(8).receive(f64::NAN).receive(6).saved("best"), Some(8));
    assert_eq!(simulate(game()).receive(3).saved("best"), Some(3));
}
