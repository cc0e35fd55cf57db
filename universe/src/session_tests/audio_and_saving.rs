use universe_engine::saved::from_saved;
use universe_sound::SoundCommand::{self, Music, Pause, Play, Resume};

use super::watching::Edits;
use super::*;
use crate::sound::*;

impl<S> Test<S> {
    fn heard(&mut self) -> Vec<SoundCommand> {
        let outputs = std::iter::from_fn(|| self.session.next_output());
        outputs.filter_map(|it| if let Output::Sound(it) = it { Some(it) } else { None }).collect()
    }

    fn written(&mut self) -> Vec<Sexp> {
        let outputs = std::iter::from_fn(|| self.session.next_output());
        outputs
            .filter_map(|it| if let Output::Save(_, it) = it { Some(it) } else { None })
            .collect()
    }
}

fn beep(count: u32) -> Sound {
    tone(100 + count, 1, Sine)
}

fn tune(count: u32) -> Sound {
    noise(1 + count / 2)
}

/// Counts the presses of the space bar. Its music changes with every second one.
fn beeper() -> BigBang<u32> {
    big_bang(0)
        .on_key(|n, key| if key == Key::Space { play(n + 1, beep(n)) } else { n.into() })
        .to_music(|n| tune(*n))
        .mute_key('m')
        .remember("count", |n| *n)
        .to_draw(|_| square(9, Solid, RED))
}

const TWO_SPACES: &str = "(key \" \")\n(key \" \")";

#[test]
fn music_starts_afresh_only_when_it_changes_and_ends_with_the_launch() {
    let mut test = launch(beeper());
    assert_eq!(test.heard(), [Music(tune(0))]);
    assert_eq!(test.press(FIRST, Key::Space, 1.0).heard(), [Play(beep(0))]);
    assert_eq!(test.press(FIRST, Key::Space, 1.0).heard(), [Play(beep(1)), Music(tune(2))]);
    test.session.finish(2.0).unwrap();
    assert_eq!(test.heard(), [Music(silence())]);
}

#[test]
fn the_speaker_hears_nothing_of_a_silent_or_headless_program() {
    let mut silent = launch(counter().mute_key('m').to_music(|_| silence()));
    silent.press(FIRST, Key::Char('m'), 0.0).press(FIRST, Key::F(12), 0.0);
    assert_eq!(silent.heard(), []);
    silent.session.finish(1.0).unwrap();
    assert_eq!(silent.heard(), []);
    assert_eq!(launch(beeper().headless(true)).press(FIRST, Key::Space, 0.0).heard(), []);
}

#[test]
fn the_mute_key_counts_once_while_it_is_held() {
    let mut test = launch(beeper());
    test.heard();
    test.press(FIRST, Key::Char('M'), 0.0).press(FIRST, Key::Char('M'), 0.1);
    assert_eq!(test.press(FIRST, Key::Space, 0.2).press(FIRST, Key::Space, 0.2).heard(), [Pause]);
    test.give(Input::Window(FIRST, Event::Release(Key::Char('M'))), 0.3);
    assert_eq!(test.press(FIRST, Key::Char('m'), 0.4).heard(), [Music(tune(2)), Resume]);
}

#[test]
fn two_windows_share_a_sound_but_one_may_repeat_it() {
    let mut test = launch([beeper(), beeper()]);
    assert_eq!(test.heard(), [Music(tune(0))]);
    test.press(FIRST, Key::Space, 1.0).press(SECOND, Key::Space, 1.05);
    assert_eq!(test.heard(), [Play(beep(0))]);
    test.press(SECOND, Key::Space, 2.0).press(FIRST, Key::Space, 3.0);
    assert_eq!(test.heard(), [Play(beep(1)), Play(beep(1)), Music(tune(2))]);

    let drum = || big_bang(0).on_key(|n, _| play(n, noise(1))).share_keys(true);
    let mut test = launch([drum(), drum()]);
    test.press(FIRST, Key::Space, 0.0).press(FIRST, Key::Space, 0.01);
    assert_eq!(test.heard(), [Play(noise(1)), Play(noise(1))]);
}

#[test]
fn rewinding_is_silent_and_goes_on_with_the_music_and_value_of_then() {
    let mut test = launch(beeper());
    test.press(FIRST, Key::Space, 1.0).press(FIRST, Key::Space, 2.0).heard();
    test.press(FIRST, Key::F(12), 3.0).press(FIRST, Key::Left, 3.0).wake(3.0);
    assert_eq!(test.heard(), [Pause]);
    assert_eq!(test.press(FIRST, Key::Enter, 4.0).state(), 1);
    assert_eq!(test.session.program(ProgramId(0)).saved("count"), Some(&1.to_sexp()));
    assert_eq!(test.heard(), [Music(tune(1)), Resume]);
}

#[test]
fn a_replay_in_a_window_sounds_and_writes_nothing() {
    assert_eq!(replay(beeper(), TWO_SPACES).wake(1.0).heard(), [Play(beep(0)), Play(beep(1))]);
    assert!(replay(beeper(), TWO_SPACES).wake(1.0).written().is_empty());
}

#[test]
fn catching_up_under_watch_is_silent_and_writes_only_where_it_ends() {
    let edits = Edits::default();
    edits.build(beeper()).press(FIRST, Key::Space, 1.0).press(FIRST, Key::Space, 1.0);
    assert_eq!(edits.build(beeper()).heard(), [Music(tune(2))]);
    let mut test = edits.build(beeper());
    assert_eq!(test.press(FIRST, Key::Up, 2.0).written(), [2.to_sexp()]);
    assert_eq!(test.press(FIRST, Key::Space, 2.0).written(), [3.to_sexp()]);
}

#[test]
fn a_value_is_written_at_first_and_when_it_changes() {
    let mut test = launch(beeper());
    test.press(FIRST, Key::Up, 1.0).press(FIRST, Key::Space, 1.0).press(FIRST, Key::Up, 1.0);
    assert_eq!(test.written(), [0.to_sexp(), 1.to_sexp()]);
}

/// Each digit is a score, and Backspace forgets the best.
fn best_in_the_world() -> BigBang<u32> {
    let press = |best: u32, key| match key {
        Key::Char(digit) => best.max(digit.to_digit(10).unwrap()),
        _ => 0,
    };
    big_bang(0).on_key(press).remember("best", |best| *best).to_draw(|_| empty_scene(9, 9))
}

impl<S> Test<S> {
    fn score(&mut self, digit: char) -> &mut Self {
        self.press(FIRST, Key::Char(digit), 1.0)
    }

    fn go_back_to_the_start(&mut self) -> &mut Self {
        self.press(FIRST, Key::F(12), 1.0).press(FIRST, Key::Home, 1.0).wake(1.0);
        self.press(FIRST, Key::Enter, 1.0)
    }
}

#[test]
fn after_going_back_a_number_is_written_once_it_has_come_as_far_again() {
    let mut test = launch(best_in_the_world());
    test.score('5').written();
    assert_eq!(test.go_back_to_the_start().state(), 0);
    assert_eq!(test.score('2').go_back_to_the_start().score('3').written(), []);
    assert_eq!(test.score('6').written(), [6.to_sexp()]);
    assert_eq!(test.press(FIRST, Key::Backspace, 1.0).written(), [0.to_sexp()]);
}

#[test]
fn going_back_keeps_the_best_that_is_shown() {
    let game = big_bang(1).on_key(|n, _| n + 49).to_draw(|_| empty_scene(9, 9));
    let mut test = launch(game.remember_best("best", |n| *n, |best, _| square(best, Solid, RED)));
    test.score('1').written();
    assert_eq!((test.go_back_to_the_start().state(), test.written()), (1, vec![]));
    assert_eq!(test.session.picture(ProgramId(0)).unwrap(), square(50, Solid, RED));
}

#[test]
fn a_build_that_catches_up_to_less_than_is_saved_does_not_write_it() {
    let edits = Edits::default();
    let (mut test, _) = edits.build_with_saved("best", None, |_| best_in_the_world());
    test.score('5').go_back_to_the_start().score('2');
    let (mut test, _) = edits.build_with_saved("best", Some(5), |_| best_in_the_world());
    assert_eq!(test.score('3').score('6').written(), [6.to_sexp()]);
}

#[test]
fn under_watch_a_name_gives_what_was_saved_when_a_build_first_read_it() {
    let game = |first| big_bang(first).on_key(|n, _| n + 1).remember("count", |n| *n);
    let edits = Edits::default();
    edits.build(big_bang(0).on_key(|n, _| n + 1)).score('1');
    for stored in [5000, 5001] {
        let (mut test, read) = edits.build_with_saved("count", Some(stored), game);
        assert_eq!((read, test.written()), (Some(5000), vec![5001.to_sexp()]));
    }
    let edits = Edits::default();
    edits.build_with_saved("count", None, game).0.score('1');
    assert_eq!(edits.build_with_saved("count", Some(1), game).0.state(), 1);
}

#[test]
fn under_watch_a_first_world_that_is_past_the_saved_value_is_written() {
    let count_launches = |before| big_bang(before + 1).remember("launches", |n| *n);
    let (mut test, _) = Edits::default().build_with_saved("launches", Some(5), count_launches);
    assert_eq!(test.written(), [6.to_sexp()]);
}

#[test]
fn saved_fields_go_by_name_and_those_without_names_by_order() {
    #[derive(Message, Clone, Debug, PartialEq)]
    struct Save {
        hero: Hero,
        coins: u32,
        level: u32,
    }
    #[derive(Message, Clone, Debug, PartialEq)]
    struct Hero {
        place: Posn,
        name: String,
    }

    let hero = Hero { place: make_posn(1, 2.5), name: "Zoë".into() };
    let save = Save { hero, coins: 250, level: 3 };
    let read = |text: &str| from_saved::<Save>(&text.parse().unwrap());
    let stored = include_str!("../../engine/src/store/version-2.txt").lines().nth(1).unwrap();
    assert_eq!(read(stored), Ok(save.clone()));
    assert_eq!(read("(save (hero (posn 1 2.5) \"Zoë\") 250 3)"), Ok(save.clone()));
    let renamed = read(&stored.replace("coins:", "lives:")).unwrap_err().to_string();
    assert!(renamed.starts_with("expected coins:"), "{renamed}");
    assert_eq!(
        launch(big_bang(save).remember("save", Save::clone)).written()[0].to_string(),
        "(save hero: (hero place: (posn 1 2.5) name: \"Zoë\") coins: 250 level: 3)"
    );
}
