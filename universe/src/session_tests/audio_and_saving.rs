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
fn catching_up_under_watch_is_silent_and_writes_nothing() {
    let edits = Edits::default();
    edits.build(beeper()).press(FIRST, Key::Space, 1.0).press(FIRST, Key::Space, 1.0);
    assert_eq!(edits.build(beeper()).heard(), [Music(tune(2))]);
    let mut test = edits.build(beeper());
    assert!(test.press(FIRST, Key::Up, 2.0).written().is_empty());
    assert_eq!(test.press(FIRST, Key::Space, 2.0).written(), [3.to_sexp()]);
}

#[test]
fn a_value_is_written_at_first_and_when_it_changes() {
    let mut test = launch(beeper());
    test.press(FIRST, Key::Up, 1.0).press(FIRST, Key::Space, 1.0).press(FIRST, Key::Up, 1.0);
    assert_eq!(test.written(), [0.to_sexp(), 1.to_sexp()]);
}
