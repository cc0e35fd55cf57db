use std::cell::Cell;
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
fn a_crash_in_drawing_shows_the_world_that_was_drawn() {
    let program = big_bang(2).on_tick(|n| n - 1).to_draw(|radius| circle(radius, Solid, RED));
    let report = complaint(|| simulate(program).ticks(3).picture());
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
