use super::SoundCommand::{Music, Pause, Play, Resume};
use super::*;
use crate::limiter::peak;
use crate::*;

const SECOND: usize = RATE as usize;

fn mixer_with(commands: impl IntoIterator<Item = SoundCommand>) -> Mixer {
    let mut mixer = Mixer::new(RATE);
    commands.into_iter().for_each(|command| mixer.handle(command));
    mixer
}

fn take(mixer: &mut Mixer, count: usize) -> Vec<Frame> {
    mixer.take(count).collect()
}

fn largest_jump(frames: &[Frame]) -> f32 {
    frames.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

#[test]
fn music_loops_to_the_frame() {
    let tune = melody("C4 E4 G4", 0.0101, Triangle);
    let once: Vec<Frame> = tune.frames().collect();
    let looped = take(&mut mixer_with([Music(tune)]), BLOCK + 5 * once.len());
    for round in looped[BLOCK..].chunks(once.len()) {
        assert!(round.iter().zip(&once).all(|(a, b)| (a[0] - b[0]).abs() < 1e-5));
    }
}

#[test]
fn a_pause_ends_the_sounds_and_holds_the_music() {
    let tune = sequence([tone(200, 1, Sine), rest(1)]);
    let mut mixer = mixer_with([Music(tune), Play(noise(10))]);
    take(&mut mixer, SECOND / 2);
    mixer.handle(Pause);
    assert_eq!(peak(&take(&mut mixer, 3 * SECOND)[SECOND / 50..]), 0.0);
    mixer.handle(Resume);
    assert!(peak(&take(&mut mixer, SECOND / 2)[SECOND * 2 / 5..]) > 0.2);
    assert_eq!(peak(&take(&mut mixer, SECOND / 2)), 0.0);
}

#[test]
fn music_goes_on_at_another_volume() {
    let song = || slide(100, 900, 2, Sine);
    let whole = take(&mut mixer_with([Music(song())]), SECOND);
    let mut mixer = mixer_with([Music(louder(2, song()))]);
    take(&mut mixer, SECOND / 2);
    mixer.handle(Music(louder(0.5, louder(0.5, song()))));
    let heard = take(&mut mixer, SECOND / 2);
    let mut settled = heard.iter().zip(&whole[SECOND / 2..]).skip(SECOND / 5);
    assert!(settled.all(|(heard, whole)| (heard[0] - whole[0] / 4.0).abs() < 1e-4));
}

#[test]
fn music_waits_at_no_volume_and_starts_afresh_after_silence() {
    let song = || sequence([tone(200, 1, Sine), rest(1)]);
    for (between, goes_on) in [(louder(0, song()), true), (silence(), false)] {
        let mut mixer = mixer_with([Music(song())]);
        take(&mut mixer, SECOND / 2);
        mixer.handle(Music(between));
        assert_eq!(peak(&take(&mut mixer, 3 * SECOND)[SECOND / 50..]), 0.0);
        mixer.handle(Music(song()));
        assert!(peak(&take(&mut mixer, SECOND / 2)[SECOND * 2 / 5..]) > 0.2);
        assert_eq!(peak(&take(&mut mixer, SECOND / 2)) == 0.0, goes_on);
    }
}

#[test]
fn a_change_of_volume_does_not_click() {
    let (mut mixer, mut heard) = (Mixer::new(RATE), Vec::new());
    for volume in [1.0, 0.1, 2.0, 0.0, 1.0, 0.0] {
        mixer.handle(Music(louder(volume, tone(100, 5, Sine))));
        heard.extend(take(&mut mixer, 2001));
    }
    assert!(peak(&heard) > 0.4);
    assert!(largest_jump(&heard) < 0.012, "{}", largest_jump(&heard));
}

#[test]
fn nothing_clicks_when_it_is_cut_off() {
    let hum = || tone(100, 5, Sine);
    let mut mixer = mixer_with([Music(hum()), Play(hum())]);
    let mut heard = Vec::new();
    for command in [Music(hum()), Pause, Resume, Music(silence()), Pause] {
        heard.extend(take(&mut mixer, 1001));
        mixer.handle(command);
    }
    assert!(peak(&heard) > 0.4);
    assert!(largest_jump(&heard) < 0.012, "{}", largest_jump(&heard));
}

#[test]
fn a_flood_of_sounds_neither_clips_nor_piles_up() {
    let mut mixer = Mixer::new(RATE);
    let mut heard = Vec::new();
    for _ in 0..50 {
        (0..500).for_each(|_| mixer.handle(Play(tone(100, 60, Sine))));
        assert!(mixer.sounds.len() <= 2 * MOST_AT_ONCE);
        heard.extend(take(&mut mixer, 960));
    }
    assert!((0.9..0.99).contains(&peak(&heard)));
    assert!(largest_jump(&heard) < 0.1, "{}", largest_jump(&heard));
}

#[test]
fn a_new_device_gets_the_music_at_its_own_rate_and_no_old_sounds() {
    let mut mixer = mixer_with([Music(tone(100, 1, Sine)), Play(noise(5))]);
    mixer.drop_sounds();
    mixer.set_rate(8000);
    let heard = take(&mut mixer, 8000);
    let rises = heard.windows(2).filter(|pair| pair[0][0] <= 0.0 && pair[1][0] > 0.0);
    assert_eq!(rises.count(), 100);
}
