//! Tests of a `Session`, which need the worlds and servers of this crate.

mod audio_and_saving;
mod watching;

use std::collections::HashSet;

use universe_engine::event::{Event, NetEvent, ProgramId};
use universe_engine::recording::{Header, Recording};
use universe_engine::session::{Input, Output, Session, SessionSettings, WindowId};
use universe_engine::{RunSettings, is_by};

use crate::prelude::*;
use crate::programs::{ProgramList, Programs, StateReader};

const FIRST: WindowId = WindowId::Program(ProgramId(0));
const SECOND: WindowId = WindowId::Program(ProgramId(1));

/// A host that has no I/O either.
struct Test<S> {
    session: Session,
    states: StateReader<S>,
}

fn launch_with<P: Programs>(programs: P, settings: SessionSettings) -> Test<P::States> {
    let (programs, states) = ProgramList::of(programs);
    let mut session = Session::new(programs.into_machines(), settings).unwrap();
    session.start().unwrap();
    session.handle(Input::Ready { display_size: None }, 0.0).unwrap();
    Test { session, states }
}

fn launch<P: Programs>(programs: P) -> Test<P::States> {
    launch_with(programs, SessionSettings::default())
}

fn replay<P: Programs>(programs: P, text: &str) -> Test<P::States> {
    let replay = Some(Recording::parse("r", text).unwrap());
    launch_with(programs, SessionSettings { replay, ..SessionSettings::default() })
}

impl<S> Test<S> {
    fn give(&mut self, input: Input, now: f64) -> &mut Self {
        self.session.handle(input, now).unwrap();
        self
    }

    fn press(&mut self, window: WindowId, key: Key, now: f64) -> &mut Self {
        self.give(Input::Window(window, Event::Key(key)), now)
    }

    /// Wakes up at `now`, and handles all that is due.
    fn wake(&mut self, now: f64) -> &mut Self {
        while self.session.next_deadline().is_some_and(|due| is_by(due, now)) {
            self.give(Input::Time, now);
        }
        self
    }

    fn state(&self) -> S {
        self.states.read(&self.session)
    }

    /// The inspector's picture, if it has a new one.
    fn inspector(&mut self) -> Option<Image> {
        let frames = std::iter::from_fn(|| self.session.next_frame().unwrap());
        frames.filter(|frame| frame.window == WindowId::Inspector).last().map(|it| it.picture)
    }

    fn outputs(&mut self) -> String {
        std::iter::from_fn(|| self.session.next_output()).map(|it| format!("{it:?}\n")).collect()
    }
}

/// Counts ten ticks a second, and stops at `q`.
fn counter() -> BigBang<u32> {
    big_bang(0)
        .on_tick(|n| n + 1)
        .tick_rate(0.1)
        .on_key(|n, key| if key == Key::Char('q') { stop_with(n) } else { (n + 100).into() })
        .to_draw(|n| square(n + 1, Solid, RED))
}

#[test]
fn a_short_stall_is_made_up_for_and_a_long_one_is_not() {
    let mut test = launch(counter());
    assert_eq!(test.wake(0.21).state(), 2);
    assert_eq!(test.wake(60.01).state(), 2 + 1 + 3);
    assert!((test.session.next_deadline().unwrap() - 60.1).abs() < 1e-9);
}

#[test]
fn a_world_with_no_clock_has_no_deadline_and_is_drawn_only_when_it_changes() {
    let mut test = launch(big_bang(1).on_key(|n, _| n + 1).to_draw(|n| square(n, Solid, RED)));
    assert_eq!(test.session.next_deadline(), None);
    assert!(test.session.next_frame().unwrap().is_some());
    assert!(test.session.next_frame().unwrap().is_none());
    test.press(FIRST, Key::Up, 1.0).press(FIRST, Key::Up, 1.0);
    assert_eq!(test.session.next_frame().unwrap().unwrap().picture, square(3, Solid, RED));
}

#[test]
fn a_stopped_world_keeps_its_window_until_it_is_closed() {
    let mut test = launch(counter());
    test.press(FIRST, Key::Char('q'), 0.05);
    assert_eq!((test.session.next_deadline(), test.session.is_over()), (None, false));
    assert!(test.give(Input::Closed(FIRST), 9.0).session.is_over());
}

#[test]
fn a_window_closes_its_delay_after_the_stop_in_a_replay_too() {
    let mut live = launch(counter().close_after(2));
    live.press(FIRST, Key::Char('q'), 1.0);
    for mut test in [live, replay(counter().close_after(2), "(tick 10)\n(key \"q\")")] {
        assert!(!test.wake(1.0).wake(2.9).outputs().contains("Close)"));
        assert!(!test.session.is_over());
        assert!(test.wake(3.0).outputs().contains("Close)") && test.session.is_over());
    }
}

#[test]
fn a_world_with_no_window_ends_when_it_stops_or_nothing_can_happen() {
    let mut test = launch(counter().tick_limit(1).headless(true));
    assert!(!test.wake(0.1).session.is_over() && test.wake(0.2).session.is_over());
    assert!(launch(big_bang(0).headless(true)).session.is_over());
}

#[test]
fn a_server_ends_when_the_last_worlds_mail_has_gone_or_its_time_is_up() {
    let ended = || {
        let mut test = launch((universe(0), counter().register(LOCALHOST)));
        assert!(!test.give(Input::Closed(SECOND), 1.0).session.is_over());
        assert!(test.outputs().contains("Disconnect(ProgramId(1))"));
        test
    };
    assert!(ended().give(Input::Network(ProgramId(1), NetEvent::Gone), 1.1).session.is_over());
    assert!(!ended().wake(2.9).session.is_over() && ended().wake(3.0).session.is_over());
    assert!(!launch(universe(0)).wake(1e6).session.is_over());
}

#[test]
fn a_server_in_memory_hears_that_its_last_world_left() {
    let server = universe(0).on_disconnect(|left, _| left + 1);
    let settings = SessionSettings { network_in_memory: true, ..SessionSettings::default() };
    let mut test = launch_with((server, counter().register(LOCALHOST)), settings);
    assert!(!test.wake(0.5).give(Input::Closed(SECOND), 0.5).session.is_over());
    assert!(test.wake(0.51).session.is_over());
    assert_eq!(test.state().0, 1);
}

#[test]
fn only_worlds_that_share_keys_get_those_of_other_windows() {
    let mut test = launch([counter(), counter().share_keys(true), counter()]);
    assert_eq!(test.press(FIRST, Key::Up, 0.0).state(), [100, 100, 0]);
}

#[test]
fn the_inspector_stops_the_clock_and_holds_messages_back() {
    let mut test = launch(counter().on_receive(|n, more: u32| n + more).register(LOCALHOST));
    test.wake(0.15).press(FIRST, Key::F(12), 0.15);
    test.give(Input::Network(ProgramId(0), NetEvent::Event(Event::Receive(50.to_sexp()))), 5.0);
    assert_eq!((test.wake(9.0).state(), test.session.next_deadline()), (1, None));
    assert_eq!(test.press(WindowId::Inspector, Key::Escape, 10.0).wake(10.04).state(), 51);
    assert_eq!(test.wake(10.05).state(), 52);
}

#[test]
fn the_inspector_asks_to_save_and_brings_a_stopped_world_back() {
    let mut test = launch(counter());
    test.wake(0.2).press(FIRST, Key::Char('q'), 0.2).press(FIRST, Key::F(12), 0.2);
    assert!(test.press(FIRST, Key::Char('s'), 1.0).outputs().contains("SaveRecording"));
    for key in [Key::Left, Key::Left, Key::Enter] {
        test.press(WindowId::Inspector, key, 1.0);
    }
    assert_eq!((test.state(), test.wake(1.1).state()), (1, 2));
}

#[test]
fn the_past_plays_at_a_quarter_of_its_speed_until_a_key_or_its_end() {
    let mut test = launch(counter());
    for tick in 1..=9 {
        test.wake(f64::from(tick) / 10.0);
    }
    test.press(FIRST, Key::F(12), 1.0).press(FIRST, Key::Char('p'), 1.0);
    let moment_at = |test: &mut Test<u32>, now| test.wake(now).session.inspected().unwrap().1;
    assert_eq!([1.39, 1.41, 1.79, 1.81].map(|now| moment_at(&mut test, now)), [0, 1, 1, 2]);
    assert_eq!(moment_at(test.press(FIRST, Key::Right, 2.0), 9.0), 3);
    test.press(FIRST, Key::Char('p'), 10.0);
    assert_eq!(
        (1..9).map(|step| moment_at(&mut test, 10.01 + 0.4 * f64::from(step))).last(),
        Some(9)
    );
    assert_eq!(test.session.next_deadline(), None);
}

#[test]
fn a_replay_keeps_its_pace_ignores_keys_and_can_run_out_into_live_play() {
    let mut test = replay(counter(), "(tick 5)\n(wait 60)\n(key \"a\")");
    assert_eq!(test.wake(0.3).press(FIRST, Key::Up, 0.3).state(), 3);
    assert_eq!(test.wake(99.0).state(), 105);
    assert!(test.outputs().contains("World (replay ended)") && !test.session.is_over());
    test.session.go_live(500.0);
    assert_eq!(test.press(FIRST, Key::Up, 500.0).wake(500.2).state(), 207);
}

#[test]
fn the_buttons_follow_the_world_and_a_crash_in_them_is_reported() {
    fn buttons(count: &u32) -> Vec<(Key, &str)> {
        vec![(Key::Up, ["Start", "Jump"][*count as usize / 100])]
    }

    let mut test = launch(counter().touch_buttons(buttons));
    for label in ["Start", "Jump"] {
        test.session.next_frame().unwrap();
        assert!(test.outputs().contains(&format!("Buttons([(Up, {label:?})])")));
        test.press(FIRST, Key::Up, 0.0);
    }
    let report = test.session.next_frame().err().unwrap().to_string();
    assert!(report.contains("touch_buttons handler `buttons` panicked"), "{report}");
}

#[test]
fn a_saved_recording_has_checks_up_to_its_end() {
    let mut test = launch(counter());
    test.wake(0.2).press(FIRST, Key::Up, 0.2);
    let recording = test.session.program(ProgramId(0)).recording().unwrap();
    assert!(!replay(counter(), &recording).wake(9.0).outputs().contains("differs"));
    let changed = big_bang(0).on_tick(|n| n + 2).on_key(|n, _| n + 100);
    assert!(replay(changed, &recording).wake(9.0).outputs().contains("the replay differs"));
}

#[test]
fn the_inspector_goes_on_only_from_a_world_that_truly_was() {
    let go_back = |pick: fn() -> u32| {
        let program = big_bang(Vec::new()).on_tick(move |picked| [picked, vec![pick()]].concat());
        let runs = RunSettings { keep_evidence: true, ..RunSettings::default() };
        let program = program.tick_rate(0.1).to_draw(|_| empty_scene(9, 9));
        let mut test = launch_with(program, SessionSettings { runs, ..Default::default() });
        for tick in 1..=9 {
            test.wake(f64::from(tick) / 10.0);
        }
        test.press(FIRST, Key::F(12), 1.0).press(FIRST, Key::Left, 1.0).wake(1.0);
        test.press(FIRST, Key::Enter, 1.0).state().len()
    };
    assert_eq!(go_back(|| 7), 8);
    assert_eq!(go_back(|| (0..99).collect::<HashSet<_>>().into_iter().next().unwrap()), 9);
}
