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
