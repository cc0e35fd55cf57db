use std::cell::{Cell, RefCell};
use std::rc::Rc;

use universe_engine::session::{Journal, JournalEnd, WatchSettings};

use super::*;

/// What `cargo universe watch` keeps from one build to the next.
#[derive(Default)]
pub(super) struct Edits {
    stored: Rc<RefCell<String>>,
    wants_restart: Rc<Cell<bool>>,
}

impl Edits {
    /// Starts a new process, whose `main` runs `programs`.
    pub fn build<P: Programs>(&self, programs: P) -> Test<P::States> {
        call(&self.journal(None), 0, programs)
    }

    /// The same, for a `main` that first reads `name`, while `stored` is saved. Gives what it read.
    pub fn build_with_saved(
        &self,
        name: &str,
        stored: Option<u32>,
        program: impl Fn(u32) -> BigBang<u32>,
    ) -> (Test<u32>, Option<u32>) {
        let journal = self.journal(None);
        let read = journal.borrow_mut().recall(0, name, stored.map(|it| it.to_sexp()));
        let read = read.map(|it| u32::from_sexp(&it).unwrap());
        (call(&journal, 0, program(read.unwrap_or(0))), read)
    }

    /// As a new process opens it.
    fn journal(&self, last_words: Option<&str>) -> Rc<RefCell<Journal>> {
        let (stored, wants_restart) = (self.stored.clone(), self.wants_restart.clone());
        let store = move |end: JournalEnd| {
            stored.borrow_mut().replace_range(end.place.., end.text);
            wants_restart.set(end.wants_restart);
            Ok(())
        };
        let (text, last_words) = (self.stored.borrow().clone(), last_words.map(str::to_owned));
        Rc::new(RefCell::new(Journal::new(text, last_words, Box::new(store))))
    }
}

/// Makes the call number `run`, and lets it catch up.
fn call<P: Programs>(journal: &Rc<RefCell<Journal>>, run: u64, programs: P) -> Test<P::States> {
    let header = Header { seed: Some(7), run, ..Header::default() };
    let watch = Some(WatchSettings { journal: journal.clone(), is_open_to_others: false });
    let mut test = launch_with(programs, SessionSettings { header, watch, ..Default::default() });
    while test.session.is_paused() && test.session.next_deadline().is_some() {
        test.give(Input::Time, 0.0);
    }
    test
}

impl<S> Test<S> {
    fn needs_connections(&self) -> bool {
        let endpoints = self.session.endpoints();
        !endpoints.servers.is_empty() || !endpoints.worlds.is_empty()
    }

    /// Plays tick by tick, from the host's time 0 to `end`.
    fn play_until(&mut self, end: f64) -> &mut Self {
        while let Some(due) = self.session.next_deadline().filter(|due| is_by(*due, end)) {
            self.give(Input::Time, due);
        }
        self
    }

    fn keys(&mut self, keys: &[Key], now: f64) -> &mut Self {
        keys.iter().fold(self, |test, key| test.press(FIRST, *key, now))
    }

    fn moment(&self) -> Option<u64> {
        self.session.inspected().map(|(_, moment)| moment)
    }

    /// Whether the first window's next frame has a notice.
    fn shows_notice(&mut self) -> bool {
        let frames = std::iter::from_fn(|| self.session.next_frame().unwrap());
        let frame = frames.filter(|frame| frame.window == FIRST).last().expect("it is drawn");
        image_to_color_list(&frame.picture).contains(&DARK_RED)
    }
}

/// The counter, with room for a notice, and a tick that panics on the count `bad`.
fn counter_that_fails_on(bad: u32) -> BigBang<u32> {
    let tick = move |n| if n == bad { panic!("bad count") } else { n + 1 };
    big_bang(0)
        .on_tick(tick)
        .tick_rate(0.1)
        .on_key(|n, _| n + 100)
        .to_draw(|_| empty_scene(300, 99))
}

#[test]
fn a_new_build_goes_on_from_the_same_moment_with_another_type_and_tick_rate() {
    let edits = Edits::default();
    edits.build(counter()).play_until(0.3).keys(&[Key::Up], 0.35).play_until(0.5);
    let words = || {
        let program = big_bang(String::new()).on_key(|text, key| format!("{text} {key} "));
        program.on_tick(|text| text + ".").tick_rate(2).to_draw(|_| empty_scene(9, 9))
    };
    let mut test = edits.build(words());
    assert_eq!(test.state(), "... up ..");
    assert_eq!(test.play_until(4.0).state(), "... up ....");
    assert_eq!(edits.build(counter()).state(), 107);
}

#[test]
fn a_held_key_is_released_once_even_with_no_history() {
    let program = || {
        let program = big_bang((0, 0)).on_key(|(down, up), _| (down + 1, up)).keep_history(false);
        program.on_release(|(down, up), _| (down, up + 1)).to_draw(|_| empty_scene(9, 9))
    };
    let edits = Edits::default();
    assert_eq!(edits.build(program()).keys(&[Key::Left], 0.0).state(), (1, 0));
    assert_eq!(edits.build(program()).state(), (1, 1));
    assert_eq!(edits.build(program()).state(), (1, 1));
}

#[test]
fn the_inspector_stays_at_its_moment_and_going_on_from_there_forgets_the_rest() {
    let edits = Edits::default();
    edits.build(counter()).play_until(1.0).keys(&[Key::F(12), Key::Left, Key::Left], 1.0);
    assert_eq!(edits.build(counter()).moment(), Some(8));
    assert_eq!(edits.build(counter_that_fails_on(3)).moment(), Some(3));
    let mut test = edits.build(counter());
    assert_eq!((test.moment(), test.state()), (Some(8), 10));
    assert_eq!(test.keys(&[Key::Enter, Key::Up], 0.0).state(), 108);
    let test = edits.build(counter());
    assert_eq!((test.moment(), test.state()), (None, 108));
}

#[test]
fn a_crash_halts_before_its_event_and_the_mended_build_handles_it_and_plays_on() {
    let edits = Edits::default();
    let mut test = edits.build(counter_that_fails_on(4));
    assert!(!test.shows_notice());
    assert_eq!((test.play_until(1.0).moment(), test.state()), (Some(4), 4));
    assert!(test.shows_notice() && !test.session.is_over());
    assert_eq!(test.keys(&[Key::Escape, Key::Up], 1.0).play_until(2.0).state(), 4);
    assert!(test.session.finish(2.0).unwrap_err().to_string().contains("bad count"));

    let mut mended = edits.build(counter());
    assert_eq!((mended.moment(), mended.state()), (None, 5));
    assert_eq!(mended.play_until(0.2).state(), 7);
}

#[test]
fn going_back_from_a_crash_plays_on_without_it() {
    let edits = Edits::default();
    let mut test = edits.build(counter_that_fails_on(4));
    test.play_until(1.0).keys(&[Key::Left, Key::Enter, Key::Up], 1.0);
    assert_eq!(test.play_until(1.1).state(), 104);
    assert!(!test.shows_notice());
    assert_eq!(edits.build(counter()).state(), 104);
}

#[test]
fn undoing_an_edit_that_crashes_or_ends_the_game_early_brings_it_all_back() {
    let edits = Edits::default();
    edits.build(counter()).play_until(2.0);
    assert_eq!(edits.build(counter_that_fails_on(2)).play_until(1.0).state(), 2);
    assert_eq!(edits.build(counter().stop_when(|n| *n == 5)).keys(&[Key::Up], 1.0).state(), 5);
    let blind = big_bang(0).to_draw(|_| panic!("no first picture"));
    assert!(edits.build(blind).shows_notice());
    assert_eq!(edits.build(counter()).state(), 20);
}

#[test]
fn a_crash_in_drawing_keeps_the_last_picture_under_its_notice() {
    let draw = |n: &u32| rectangle(300, 200 / (2 - n), Solid, BLUE);
    let mut test = Edits::default().build(big_bang(0).on_key(|n, _| n + 2).to_draw(draw));
    assert!(!test.shows_notice());
    assert!(test.keys(&[Key::Up], 0.0).shows_notice());
    assert_eq!(test.moment(), Some(1));
}

#[test]
fn a_long_compile_error_leaves_a_quarter_of_the_game_in_sight() {
    let mut test = Edits::default().build(big_bang(0).to_draw(|_| square(400, Solid, BLUE)));
    test.session.show_compile_error(Some("error\n".repeat(99)));
    let pixels = image_to_color_list(&test.session.next_frame().unwrap().unwrap().picture);
    assert_eq!((pixels[400 * 270], pixels[400 * 300]), (DARK_RED, BLUE));
}

#[test]
fn a_compile_error_shows_over_a_game_that_goes_on_and_then_goes_away() {
    let mut test = Edits::default().build(counter_that_fails_on(99));
    assert!(!test.shows_notice());
    test.session.show_compile_error(Some("error: \u{1b}[2J ".repeat(9000)));
    assert!(test.shows_notice());
    assert_eq!(test.play_until(0.2).state(), 2);
    assert!(test.shows_notice());
    test.session.show_compile_error(None);
    assert!(!test.shows_notice());
}

#[test]
fn after_a_death_each_start_stops_before_the_entry_that_was_last_tried() {
    let edits = Edits::default();
    edits.build(counter()).play_until(0.5);
    for (moment, words) in [(4, "an\noverflow"), (3, "another"), (2, "a third")] {
        assert!(edits.wants_restart.get());
        let mut test = call(&edits.journal(Some(words)), 0, counter_that_fails_on(99));
        assert_eq!(test.moment(), Some(moment));
        assert!(test.shows_notice());
        assert_eq!(test.session.finish(0.0).unwrap_err().to_string(), "an\noverflow");
    }
    assert!(!edits.wants_restart.get());
    edits.stored.borrow_mut().push_str("0.6 0 (ti");
    assert_eq!(edits.build(counter()).play_until(0.1).state(), 6);
    assert_eq!(edits.build(counter()).state(), 6);
}

#[test]
fn each_death_after_going_back_has_its_own_words_and_its_inspector() {
    let edits = Edits::default();
    edits.build(counter()).play_until(0.5);
    for words in ["first", "second", "third", "fourth", "fifth"] {
        assert!(edits.wants_restart.get());
        let mut test = call(&edits.journal(Some(words)), 0, counter());
        assert_eq!(test.moment(), Some(4));
        assert_eq!(test.session.finish(0.0).unwrap_err().to_string(), words);
        assert_eq!(test.keys(&[Key::Left, Key::Enter], 0.0).play_until(0.2).state(), 5);
    }
}

#[test]
fn a_window_that_is_closed_while_it_catches_up_ends_the_launch_afterwards() {
    let edits = Edits::default();
    edits.build(counter()).play_until(0.5);
    let watch = Some(WatchSettings { journal: edits.journal(None), is_open_to_others: false });
    let mut test = launch_with(counter(), SessionSettings { watch, ..Default::default() });
    assert!(!test.give(Input::Closed(FIRST), 0.0).session.is_over());
    assert!(test.wake(0.0).session.is_over());
    assert_eq!(test.state(), 5);
}

#[test]
fn a_muted_game_stays_so_through_edits_and_a_rewind() {
    let edits = Edits::default();
    let build = || edits.build(counter().to_music(|_| crate::sound::noise(1)).mute_key('m'));
    let is_heard = |test: &Test<u32>| test.session.music_of(ProgramId(0)).is_some();
    let mut test = build();
    assert!(is_heard(test.play_until(0.3)));
    test.keys(&[Key::Char('m'), Key::F(12), Key::Home, Key::Enter], 0.3);
    assert!(!is_heard(&build()));
    assert!(is_heard(build().keys(&[Key::Char('m')], 0.0)) && is_heard(&build()));
}

#[test]
fn a_crash_is_across_the_top_of_the_inspector_with_all_its_lines() {
    let height_of_crash = |message: &'static str| {
        let program = big_bang(0).on_key(move |_: u32, _| -> u32 { panic!("{message}") });
        let mut test = Edits::default().build(program.to_draw(|_| empty_scene(9, 9)));
        test.keys(&[Key::Up], 0.0).wake(0.0);
        let pixels = image_to_color_list(&test.inspector().unwrap());
        pixels.iter().step_by(1040).take_while(|color| **color == DARK_RED).count()
    };
    assert_eq!(height_of_crash("no\nleft\nright"), height_of_crash("no") + 2 * 22);
}

#[test]
fn a_menu_that_is_over_passes_unseen() {
    let edits = Edits::default();
    let journal = edits.journal(None);
    call(&journal, 0, counter()).keys(&[Key::Up], 0.0).give(Input::Closed(FIRST), 0.0);
    call(&journal, 1, counter()).play_until(0.3);

    let journal = edits.journal(None);
    let mut menu = call(&journal, 0, counter());
    assert!(menu.session.is_over() && !menu.outputs().contains("Open("));
    assert_eq!((menu.state(), call(&journal, 1, counter()).state()), (100, 3));
}

/// Two worlds stir what they hear into their states. With `echoes` they never stop answering.
fn chat(bonus: u64, echoes: bool) -> (Universe<()>, BigBang<u64>, BigBang<u64>) {
    let server =
        universe(()).on_msg(move |(), from, n: u64| Bundle::from(()).send(from, n % 1000 + bonus));
    let stir = |sum: u64, n: u64| (sum * 31 + n + random(9)) % 1_000_003;
    let world = |rate| {
        let program = big_bang(0).register(LOCALHOST).share_keys(true).tick_rate(rate);
        let program = program.on_tick(move |sum| make_package(stir(sum, 1), sum));
        let program = program.on_key(move |sum, _| make_package(stir(sum, 2), 5));
        let receive = move |sum, n: u64| {
            if echoes { make_package(stir(sum, n), n) } else { stir(sum, n).into() }
        };
        program.on_receive(receive).to_draw(|_| empty_scene(9, 9))
    };
    (server, world(0.1), world(0.07))
}

#[test]
fn a_launch_comes_back_exactly_however_late_its_host_was_and_follows_a_changed_server() {
    for echoes in [false, true] {
        let (edits, mut chance, mut now) = (Edits::default(), fastrand::Rng::with_seed(1), 0.0);
        let mut test = edits.build(chat(0, echoes));
        assert!(!test.needs_connections());
        for turn in 0..60 {
            now += chance.f64() * 0.02;
            match chance.u8(..5) {
                0 => test.press(SECOND, Key::Up, now),
                _ => test.give(Input::Time, now),
            };
            if turn % 20 == 19 {
                let (before, next) = (test.state(), edits.build(chat(0, echoes)));
                assert_eq!(next.state(), before);
                (test, now) = (next, 0.0);
            }
        }
        assert_ne!(edits.build(chat(1, echoes)).state(), test.state());
    }
}

#[test]
fn what_talks_to_others_starts_afresh_on_real_connections() {
    let edits = Edits::default();
    edits.build(counter().register(LOCALHOST)).play_until(0.5);
    let test = edits.build(counter().register(LOCALHOST));
    assert!(test.needs_connections() && test.state() == 0);
    let (server, first, _) = chat(0, false);
    assert!(edits.build((server.public(true), first)).needs_connections());
    assert!(edits.build(universe(0)).needs_connections());
}

#[test]
fn a_shared_world_goes_on_under_new_handlers_with_each_players_keys() {
    let game = |step: usize| {
        let game =
            crate::shared::shared_world(0).on_key(move |n, who, _| n + step * (1 + who.number()));
        game.on_tick(|n| n + 1).ticks_per_second(10).to_draw(|_, _| empty_scene(9, 9))
    };
    let (edits, second) = (Edits::default(), WindowId::Program(ProgramId(1)));
    let mut test = edits.build(game(100));
    test.play_until(0.3).keys(&[Key::Up], 0.35).press(second, Key::Up, 0.36).play_until(0.5);
    assert_eq!(test.state(), 305);
    let mut test = edits.build(game(1000));
    assert_eq!((test.state(), test.needs_connections()), (3005, false));
    assert_eq!(test.play_until(0.25).state(), 3007);
}
