use std::cell::Cell;

use universe_base::Generator;

use super::*;
use crate::history::History;
use crate::prelude::*;
use crate::program::Effects;
use crate::recording::Header;

/// The past of a counter that ticks 500 times, doubles at a key, and ticks 500 times more.
fn past() -> Past {
    let program =
        big_bang(0).on_tick(|n| n + 1).on_key(|n, _| n * 2).to_draw(|n| square(n, Solid, RED));
    simulate(program).ticks(500).press(Key::Up).ticks(500).past()
}

fn open(may_resume: bool) -> Simulation<Inspector> {
    simulate(Inspector::new(past(), (300, 200), may_resume, || 0.0).into_program())
}

#[test]
fn it_steps_and_jumps_to_the_events_that_are_not_ticks() {
    let mut run = open(true);
    assert_eq!(run.tap(Key::Left).state().lines[0].text, "1499");
    let Inspector { snapshot, lines, .. } = run.tap(Key::Up).state();
    assert_eq!((snapshot.moment, snapshot.event.as_str()), (501, "(key \"up\")"));
    assert_eq!((lines[0].text.as_str(), lines[0].note.as_str()), ("1000", "was 500"));
    assert_eq!(run.tap(Key::Up).tap(Key::Left).state().snapshot.event, "the start");
}

#[test]
fn a_drag_along_the_timeline_reaches_both_ends() {
    let mut run = open(true);
    run.mouse(500, view::TIMELINE_Y, MouseEvent::ButtonDown);
    assert_eq!(run.mouse(-50, 0, MouseEvent::Drag).state().snapshot.moment, 0);
    assert_eq!(run.mouse(5000, 0, MouseEvent::Drag).state().snapshot.moment, 1001);
}

#[test]
fn only_a_world_without_a_server_goes_on_from_the_past() {
    let request = |may_resume, key| open(may_resume).tap(Key::Up).state().press(key);
    assert_eq!(request(true, Key::Enter), Some(Request::Resume(501)));
    assert_eq!(request(true, Key::Escape), Some(Request::Close));
    assert_eq!(request(false, Key::Enter), None);
}

#[test]
fn the_monkey_cannot_break_it() {
    let past = past();
    monkey(move || Inspector::new(past.clone(), (300, 200), false, || 0.0).into_program())
        .keys([Key::Left, Key::Right, Key::Up, Key::Down, Key::Home, Key::End, Key::PageDown])
        .invariant("inside the run", |inspector| inspector.snapshot.moment <= 1001)
        .runs(2)
        .run();
}

#[test]
fn it_visits_each_message_and_shows_what_an_event_sent() {
    let program = big_bang(0).on_tick(|n| n).on_receive(|_, n: i32| n);
    let mut game = simulate(program.on_key(|n, _| make_package(n, ("hop", 1))));
    game.tap('h');
    for n in 0..5 {
        game.tick().receive(n);
    }
    let mut run = simulate(Inspector::new(game.past(), (9, 9), false, || 0.0).into_program());
    assert_eq!(run.tap(Key::Up).state().snapshot.event, "(receive 3)");
    assert_eq!(run.tap('k').state().lines[0].text, "sent (\"hop\" 1)");
}

#[test]
fn it_scrolls_to_the_first_change_and_not_to_what_changes_all_the_time() {
    let animate = |(hops, frames): (u32, Vec<u32>)| (hops, frames.iter().map(|n| n + 1).collect());
    let hop = move |(hops, frames), _| animate((hops + 1, frames));
    let mut game = simulate(big_bang((0, vec![0; 99])).on_tick(animate).on_key(hop));
    game.tap('h').tick();
    let mut run = simulate(Inspector::new(game.past(), (9, 9), false, || 0.0).into_program());
    let Inspector { lines, top_line, .. } = run.tap(Key::Left).state();
    assert_eq!((top_line, lines[1].note.as_str()), (0, "was 0"));
    assert_eq!(run.tap(Key::PageDown).tap(Key::Right).state().top_line, ROWS);
}

thread_local!(static SECONDS: Cell<f64> = const { Cell::new(0.0) });

/// The seconds that the handlers of `after_ten_slow_minutes` take in `work`.
fn cost<T>(work: impl FnOnce() -> T) -> f64 {
    let start = SECONDS.get();
    work();
    SECONDS.get() - start
}

/// Each tick takes 5 ms on a stopwatch that nothing else moves.
fn after_ten_slow_minutes() -> Inspector {
    let tick = |n: u32| {
        SECONDS.set(SECONDS.get() + 0.005);
        n + 1
    };
    let mut program = Program::new(Box::new(big_bang(0).on_tick(tick)), Generator::new(1));
    let mut history = History::new(&Header::default(), &program, || SECONDS.get()).unwrap();
    for _ in 0..28 * 600 {
        history.before(&Event::Tick, 0.0).unwrap();
        let seconds = cost(|| program.step(&Event::Tick, &mut Effects::default()).unwrap());
        history.past.keep_if_due(&program, seconds).unwrap();
    }
    Inspector::new(history.past, (9, 9), true, || SECONDS.get())
}

fn reach_goal(inspector: &mut Inspector) {
    while inspector.goal.is_some() {
        assert!(cost(|| inspector.work()) < 0.04);
    }
}

#[test]
fn opening_and_each_step_back_repeat_little_work() {
    let mut inspector = after_ten_slow_minutes();
    assert!(cost(|| reach_goal(&mut inspector)) < 0.1);
    for _ in 0..2000 {
        while inspector.has_work() {
            assert!(cost(|| inspector.work()) < 0.04);
        }
        inspector.press(Key::Left);
        assert!(cost(|| reach_goal(&mut inspector)) < 0.1, "{inspector:?}");
    }
    assert_eq!(inspector.lines[0].text, "14800");
}

#[test]
fn held_keys_add_up_to_one_jump_which_escape_stops() {
    let mut inspector = after_ten_slow_minutes();
    reach_goal(&mut inspector);
    assert_eq!(cost(|| (0..9000).map(|_| inspector.press(Key::Left)).count()), 0.0);
    inspector.work();
    assert!(inspector.status().starts_with("Going to event 7800"));
    assert_eq!(inspector.press(Key::Escape), None);
    assert!(cost(|| reach_goal(&mut inspector)) < 0.1);
    assert_eq!(inspector.snapshot.moment, 16_800);
}
