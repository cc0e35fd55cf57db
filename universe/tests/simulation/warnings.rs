//! Mistakes that compile are refused or get one warning each, which names the cure.

use std::env;
use std::process::Command;

use universe::prelude::*;

use crate::complaint;

fn gravity(y: i32) -> i32 {
    y + 1
}

#[track_caller]
fn the_warning<S>(run: &Simulation<S>) -> String {
    let [warning] = &run.warnings()[..] else { panic!("{:?}", run.warnings()) };
    warning.clone()
}

#[test]
fn a_clause_given_twice_is_refused_with_the_handler_that_would_be_lost() {
    let expected = "on_tick is given twice, and the on_tick handler `gravity` would never run";
    let world = || big_bang(0).on_tick(gravity).on_key(|n, _| n).on_tick(|n| n);
    assert!(complaint(|| simulate(world())).starts_with(expected));
    let real = world().to_draw(|_| empty_scene(9, 9)).headless(true).try_run();
    assert!(real.unwrap_err().to_string().starts_with(expected));
    let server = universe(0).on_tick(gravity).on_tick(|n| n);
    assert!(complaint(|| simulate(server)).starts_with(expected));
    let rooms = || pairing(|| 0).on_tick(gravity);
    assert!(complaint(|| simulate(rooms().on_tick(|n| n).into_universe())).starts_with(expected));
    assert!(simulate(rooms().into_universe()).warnings().is_empty());
    let twice = || big_bang(0).remember("n", |n| *n).remember("n", |n| n + 1);
    assert!(complaint(twice).contains("no other `remember`"));
}

#[test]
fn sending_without_a_server_is_told_once() {
    let program = || big_bang(0).on_tick(|n| make_package(n, "hello"));
    assert!(the_warning(simulate(program()).ticks(3)).ends_with("Add `.register(LOCALHOST)`"));
    assert!(simulate(program().register(LOCALHOST)).ticks(3).warnings().is_empty());
}

#[test]
fn a_picture_that_outgrows_the_first_is_told_the_size_to_ask_for() {
    let draw = |n: &i32| if *n == 0 { empty_scene(236, 95) } else { empty_scene(400, 500) };
    let program = || big_bang(0).on_tick(gravity).to_draw(draw);
    let warning = the_warning(simulate(program()).ticks(3));
    assert!(warning.ends_with("window at 236 by 95. Add `.size(400, 500)`"), "{warning}");
    assert!(simulate(program().size(300, 300)).ticks(3).warnings().is_empty());
}

#[test]
fn an_empty_first_picture_is_told_once() {
    let program = big_bang(0).on_tick(gravity).to_draw(|radius| circle(radius, Solid, RED));
    let warning = the_warning(simulate(program).ticks(9));
    assert!(warning.starts_with("the first picture is empty") && warning.contains("`.size("));
}

#[test]
fn both_wrong_tick_rates_lead_to_ticks_per_second() {
    assert!(the_warning(&simulate(big_bang(0).tick_rate(60))).contains("`.ticks_per_second(60)`"));
    assert!(complaint(|| big_bang(0).tick_rate(1 / 60)).contains("`.ticks_per_second(60)`"));
    assert!(simulate(big_bang(0).ticks_per_second(1.0 / 60.0)).warnings().is_empty());
}

#[test]
fn a_test_presses_only_keys_that_a_window_can_give() {
    let program = || big_bang(0).on_key(|n, key| if let Key::Char(' ') = key { n + 1 } else { n });
    assert_eq!(simulate(program()).tap(Key::Space).tap(' ').state(), 2);
    for (key, cure) in [
        (Key::Char('\n'), "write `Key::Enter`"),
        (Key::Char('\t'), "write `Key::Tab`"),
        (Key::Char('\0'), "a keyboard can give"),
        (Key::F(99), "a keyboard can give"),
        (Key::F(12), "add `.inspector(false)`"),
    ] {
        assert!(complaint(|| simulate(program()).tap(key).state()).contains(cure), "{key:?}");
    }
    assert!(complaint(|| monkey(program).keys([Key::Char('\n')])).contains("`Key::Enter`"));
    simulate(program().inspector(false)).tap(Key::F(12));
}

#[test]
fn the_monkey_passes_a_program_that_skips_its_messages() {
    monkey(|| big_bang(0).on_receive(|_, n: i32| n)).messages(["nine"]).runs(1).run();
}

#[test]
fn tests_that_pass_still_show_their_warnings() {
    let mut tests = Command::new(env::current_exe().unwrap());
    tests.args(["sending_without_a_server", "the_monkey_passes_a_program"]);
    let output = tests.env_remove("RUST_TEST_NOCAPTURE").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && said.contains("warning: it sends a message"), "{said}");
    assert_eq!(said.matches("the monkey met a warning: the on_receive handler skipped").count(), 1);
}
