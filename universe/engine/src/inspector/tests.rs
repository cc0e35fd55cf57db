use std::cell::Cell;
use std::iter::repeat_n;

use universe_sexp::api::{FromSexp, ToSexp};

use super::*;
use crate::history::History;
use crate::program::toy::toy;
use crate::program::{Effects, SERVER};
use crate::recording::Header;

thread_local!(static SECONDS: Cell<f64> = const { Cell::new(0.0) });

/// The seconds that the handlers of `after_ten_slow_minutes` take in `work`.
fn cost<T>(work: impl FnOnce() -> T) -> f64 {
    let start = SECONDS.get();
    work();
    SECONDS.get() - start
}

/// The inspector as it opens after `program` has had `events`.
fn open(
    mut program: Program,
    events: impl IntoIterator<Item = Event>,
    may_resume: bool,
) -> Inspector {
    let mut history = History::new(&Header::default(), &program, || SECONDS.get()).unwrap();
    for event in events {
        history.before(&event, 0.0).unwrap();
        let seconds = cost(|| program.step(&event, &mut Effects::default()).unwrap());
        history.past.keep_if_due(&program, seconds).unwrap();
    }
    Inspector::new(history.past, (300, 200), may_resume, || SECONDS.get())
}

/// That of a counter that ticks 500 times, doubles at a key, and ticks 500 times more.
fn of_counter(may_resume: bool) -> Inspector {
    let counter = toy(0, |n, event, _| if *event == Event::Tick { n + 1 } else { n * 2 });
    let ticks = || repeat_n(Event::Tick, 500);
    open(counter, ticks().chain([Event::Key(Key::Up)]).chain(ticks()), may_resume).tap(Key::End)
}

impl Inspector {
    fn tap(self, key: Key) -> Inspector {
        self.after(&Event::Key(key))
    }
}

#[test]
fn it_steps_and_jumps_to_the_events_that_are_not_ticks() {
    let inspector = of_counter(true).tap(Key::Left);
    assert_eq!(inspector.lines[0].text, "1499");
    let inspector = inspector.tap(Key::Up);
    let Inspector { snapshot, lines, .. } = &inspector;
    assert_eq!((snapshot.moment, snapshot.event.as_str()), (501, "(key \"up\")"));
    assert_eq!((lines[0].text.as_str(), lines[0].note.as_str()), ("1000", "was 500"));
    assert_eq!(inspector.tap(Key::Up).tap(Key::Left).snapshot.event, "the start");
}

#[test]
fn a_drag_along_the_timeline_reaches_both_ends() {
    let press = Event::Mouse(MouseEvent::ButtonDown, 500.0, TIMELINE_Y);
    let inspector =
        of_counter(true).after(&press).after(&Event::Mouse(MouseEvent::Drag, -50.0, 0.0));
    assert_eq!(inspector.snapshot.moment, 0);
    assert_eq!(inspector.after(&Event::Mouse(MouseEvent::Drag, 5000.0, 0.0)).snapshot.moment, 1001);
}

#[test]
fn only_a_world_without_a_server_goes_on_from_the_past() {
    let request = |may_resume, key| of_counter(may_resume).tap(Key::Up).press(key);
    assert_eq!(request(true, Key::Enter), Some(Request::Resume(501)));
    assert_eq!(request(true, Key::Escape), Some(Request::Close));
    assert_eq!(request(false, Key::Enter), None);
}

#[test]
fn no_keys_or_gestures_break_it() {
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Home, Key::End, Key::PageDown];
    let gestures = [MouseEvent::ButtonDown, MouseEvent::Drag, MouseEvent::ButtonUp];
    let (mut inspector, mut chance) = (of_counter(false), fastrand::Rng::with_seed(1));
    for _ in 0..400 {
        let [x, y] = [chance.f64(), chance.f64()].map(|share| share * 1200.0 - 100.0);
        inspector = inspector.after(&match chance.u8(..10) {
            0..3 => Event::Tick,
            3..6 => Event::Key(chance.choice(keys).unwrap()),
            6 => Event::DisplaySize(x, y),
            _ => Event::Mouse(chance.choice(gestures).unwrap(), x, y),
        });
        let _ = inspector.draw();
        assert!(inspector.snapshot.moment <= 1001);
    }
}

#[test]
fn it_visits_each_message_and_shows_what_an_event_sent() {
    let program = toy(0, |n, event, effects| match event {
        Event::Receive(message) => i32::from_sexp(message).unwrap(),
        Event::Key(_) => {
            effects.send(SERVER, &("hop", 1).to_sexp(), 99);
            n
        }
        _ => n,
    });
    let messages = (0..5).flat_map(|n| [Event::Tick, Event::Receive(n.to_sexp())]);
    let inspector = open(program, [Event::Key(Key::Up)].into_iter().chain(messages), false);
    let inspector = inspector.tap(Key::Up);
    assert_eq!(inspector.snapshot.event, "(receive 3)");
    assert_eq!(inspector.tap(Key::Char('k')).lines[0].text, "sent (\"hop\" 1)");
}

#[test]
fn it_scrolls_to_the_first_change_and_not_to_what_changes_all_the_time() {
    let program = toy((0, vec![0; 99]), |(hops, frames), event, _| {
        (hops + u32::from(*event != Event::Tick), frames.iter().map(|n| n + 1).collect())
    });
    let inspector = open(program, [Event::Key(Key::Up), Event::Tick], false);
    let inspector = inspector.tap(Key::End).tap(Key::Left);
    assert_eq!((inspector.top_line, inspector.lines[1].note.as_str()), (0, "was 0"));
    assert_eq!(inspector.tap(Key::PageDown).tap(Key::Right).top_line, listing::ROWS);
}

#[test]
fn on_a_phone_it_fits_the_screen_and_a_finger_scrolls_it_and_presses_its_buttons() {
    for room in [(390, 800), (844, 346)] {
        let program = toy(vec![0; 99], |all, _, _| all.iter().map(|n| n + 1).collect());
        let inspector = open(program, [Event::Tick, Event::Tick], false);
        let inspector = inspector.after(&Event::DisplaySize(room.0 as f64, room.1 as f64));
        assert_eq!(inspector.size(), room);

        let Posn { x, y } = inspector.panels.listing().corner + make_posn(50, 100);
        let inspector = inspector.after(&Event::Mouse(MouseEvent::ButtonDown, x, y));
        let inspector = inspector.after(&Event::Mouse(MouseEvent::Drag, x, y - 5.0 * ROW_HEIGHT));
        assert_eq!(inspector.top_line, 5);

        let back = buttons::buttons(&inspector.panels).find(|it| it.key == Key::Left).unwrap().area;
        assert!(back.size.x >= 44.0 && back.size.y >= 44.0);
        let Posn { x, y } = back.corner + back.size / 2;
        assert!(y < room.1 as f64);
        assert_eq!(inspector.after(&Event::Mouse(MouseEvent::ButtonDown, x, y)).moment(), 1);
    }
}

/// Each tick takes 5 ms on a stopwatch that nothing else moves.
fn after_ten_slow_minutes() -> Inspector {
    let program = toy(0, |n, _, _| {
        SECONDS.set(SECONDS.get() + 0.005);
        n + 1
    });
    open(program, repeat_n(Event::Tick, 28 * 600), true)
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

#[test]
fn the_pointer_has_the_scenes_coordinates_and_a_click_names_the_line_of_a_shape() {
    use universe_image::api::*;
    let (line, ball) = (line!(), circle(20, Solid, RED));
    let picture = Ok(place_image(ball, 250, 50, empty_scene(300, 200)));
    let mut inspector = of_counter(true);
    inspector.show(Snapshot { picture, ..Snapshot::without_world(0, "", String::new()) });
    let Posn { x, y } = inspector.panels.in_window(make_posn(260.5, 45.5));
    let inspector = inspector.after(&Event::Mouse(MouseEvent::ButtonDown, x, y));
    assert_eq!(inspector.pointer, Some(make_posn(260, 45)));
    assert_eq!(inspector.status(), format!("{}:{line} made circle(20, Solid, RED)", file!()));
    assert_eq!(inspector.after(&Event::Mouse(MouseEvent::Move, 600.0, y)).pointer, None);
}
