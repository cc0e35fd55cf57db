use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

use universe::prelude::*;

use crate::complaint;

fn halve(n: u32, _key: Key) -> u32 {
    assert!(n.is_multiple_of(2), "{n} is odd");
    n / 2
}

#[test]
fn a_report_names_the_handler_the_event_and_the_world_before() {
    let program = big_bang(0).name("Halves").on_tick(|n| n + 1).on_key(halve);
    let report = complaint(|| simulate(program).ticks(1002).tap('a').tap('b').state());
    assert!(report.starts_with("Halves: the on_key handler `halve` panicked at "), "{report}");
    assert!(report.contains("501 is odd\n  the event: (key \"b\")\n  the world before it: 501"));
}

#[test]
fn every_world_is_drawn_and_a_crash_there_shows_it() {
    let program = big_bang(2).on_tick(|n| n - 1).to_draw(|radius| circle(radius, Solid, RED));
    let report = complaint(|| simulate(program).ticks(9).state());
    assert!(report.contains("the to_draw handler panicked at universe/tests/"), "{report}");
    assert!(report.contains("circle: ") && report.contains("\n  the world: -1"), "{report}");
}

#[test]
fn a_peers_text_cannot_steer_the_terminal_through_a_report() {
    let program = big_bang(0).on_receive(|_, text: String| -> i32 { panic!("{text}") });
    assert!(!complaint(|| simulate(program).receive("\u{1b}[2J").state()).contains('\u{1b}'));
}

#[test]
fn a_server_that_keeps_no_history_reports_the_handler_and_the_event() {
    let report = universe(0).port(0).on_tick(|n| 1 / n).try_run().unwrap_err().to_string();
    assert!(report.starts_with("Server: the on_tick handler panicked"), "{report}");
    assert!(report.contains("the event: (tick)") && !report.contains("UNIVERSE_REPLAY"));
}

#[test]
fn history_copies_few_worlds_and_keeps_fewer() {
    #[derive(Debug)]
    struct Counted(Rc<Cell<u32>>);

    impl Clone for Counted {
        fn clone(&self) -> Counted {
            self.0.set(self.0.get() + 1);
            Counted(self.0.clone())
        }
    }

    let copies = Rc::new(Cell::new(0));
    let mut run = simulate(big_bang(Counted(copies.clone())).on_tick(|world: Counted| world));
    run.wait(3600);
    assert!(copies.get() < 300, "{copies:?}");
    assert!(Rc::strong_count(&copies) < 70);
}

/// Each tick adds whichever number a new `HashSet` gives first, and the tenth panics.
fn fickle() -> BigBang<Vec<u32>> {
    let tick = |mut picked: Vec<u32>| {
        assert!(picked.len() < 9, "it is full");
        picked.extend((0..50).collect::<HashSet<u32>>().into_iter().next());
        picked
    };
    big_bang(Vec::new()).on_tick(tick).tick_rate(0.001).to_draw(|_| empty_scene(9, 9))
}

#[test]
fn a_report_never_shows_a_world_that_never_was() {
    let real = fickle().headless(true).try_run().unwrap_err().to_string();
    for report in [complaint(|| simulate(fickle()).ticks(10).state()), real] {
        assert!(report.contains("the world before it: not known, because"), "{report}");
        assert!(report.contains("BTreeSet"), "{report}");
    }
}

#[test]
fn the_monkey_says_when_its_recording_may_not_show_the_bug() {
    let report = |bug: universe::Bug| bug.to_string();
    let fickle = monkey(fickle).invariant("short", |picked| picked.len() < 5).try_run();
    assert!(report(fickle.unwrap_err()).contains("the recording may not show it"));
    let steady = monkey(|| big_bang(0).on_tick(|n| n + 1)).invariant("low", |n| *n < 5).try_run();
    assert!(!report(steady.unwrap_err()).contains("may not show it"));
}
