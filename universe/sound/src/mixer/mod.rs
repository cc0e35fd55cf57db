//! Adds up all that is playing into one endless stream of frames.

use super::limiter::{BLOCK, Block, Limiter};
use super::render::{self, Stretch, add_frame};
use super::{Frame, RATE, Sound};

/// With more tones, noises and files than this at once, the oldest sounds give way.
const MOST_AT_ONCE: usize = 64;
/// Seconds over which a sound fades when it is cut off, paused or resumed.
const FADE: f32 = 0.01;

/// What a launch asks of its speaker.
#[derive(Clone, Debug, PartialEq)]
pub enum SoundCommand {
    /// Play this once, over all else.
    Play(Sound),
    /// Loop this from its start, in place of the music so far. If only their volumes differ, the
    /// music goes on at the new one, and at 0 it waits.
    Music(Sound),
    /// Cut off all sounds, and hold the music where it is.
    Pause,
    /// Let the music go on.
    Resume,
}

/// An iterator that never ends.
pub struct Mixer {
    rate: u32,
    sounds: Vec<Voice>,
    music: Option<Voice>,
    is_paused: bool,
    limiter: Limiter,
    block: Block,
    /// How many frames of `block` have been given out.
    given: usize,
}

/// A sound that is playing.
struct Voice {
    sound: Sound,
    frames_played: usize,
    loops: bool,
    is_cut_off: bool,
    /// From 0 to 1, as it fades in and out.
    level: f32,
    volume: f32,
    /// Follows `volume` softly, and keeps its value while that is 0.
    gain: f32,
}

impl Mixer {
    /// It gives `rate` frames for each second.
    pub fn new(rate: u32) -> Mixer {
        Mixer {
            rate,
            sounds: Vec::new(),
            music: None,
            is_paused: false,
            limiter: Limiter::new(),
            block: [[0.0; 2]; BLOCK],
            given: BLOCK,
        }
    }

    /// For a device that chooses its own rate.
    pub fn set_rate(&mut self, rate: u32) {
        self.rate = rate;
    }

    /// Forgets what was played while there was no device. The music stays.
    pub fn drop_sounds(&mut self) {
        self.sounds.clear();
    }

    /// It takes effect with the next block of frames.
    pub fn handle(&mut self, command: SoundCommand) {
        match command {
            SoundCommand::Play(sound) => {
                self.make_room(sound.at_once());
                self.sounds.push(Voice::new(sound, false));
            }
            SoundCommand::Music(sound) => self.set_music(&sound),
            SoundCommand::Pause => {
                self.is_paused = true;
                self.sounds.iter_mut().for_each(|voice| voice.is_cut_off = true);
            }
            SoundCommand::Resume => self.is_paused = false,
        }
        self.sounds.retain(|voice| !voice.is_cut_off || voice.frames_played > 0);
    }

    fn set_music(&mut self, sound: &Sound) {
        let (song, volume) = sound.song_and_volume();
        if let Some(music) = self.music.as_mut().filter(|music| music.sound == *song) {
            music.volume = volume;
            return;
        }
        let level = if self.is_paused || volume == 0.0 { 0.0 } else { 1.0 };
        let new = Voice { level, volume, gain: volume, ..Voice::new(song.clone(), true) };
        let old = std::mem::replace(&mut self.music, (!song.is_empty()).then_some(new));
        self.sounds.extend(old.map(|voice| Voice { is_cut_off: true, ..voice }));
    }

    fn make_room(&mut self, mut at_once: usize) {
        for voice in self.sounds.iter_mut().rev().filter(|voice| !voice.is_cut_off) {
            at_once += voice.sound.at_once();
            voice.is_cut_off = at_once > MOST_AT_ONCE;
        }
    }

    fn mix(&mut self) -> Block {
        let mut sum = [[0.0; 2]; BLOCK];
        if let Some(music) = &mut self.music {
            music.add_to(&mut sum, self.rate, !self.is_paused && music.volume > 0.0);
        }
        self.sounds.retain_mut(|voice| {
            voice.add_to(&mut sum, self.rate, !voice.is_cut_off);
            voice.level > 0.0 && (voice.loops || voice.frames_played < voice.length(self.rate))
        });
        self.limiter.pass(sum)
    }
}

impl Iterator for Mixer {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.given == BLOCK {
            self.block = self.mix();
            self.given = 0;
        }
        self.given += 1;
        Some(self.block[self.given - 1])
    }
}

impl Voice {
    fn new(sound: Sound, loops: bool) -> Voice {
        Voice {
            sound,
            frames_played: 0,
            loops,
            is_cut_off: false,
            level: 1.0,
            volume: 1.0,
            gain: 1.0,
        }
    }

    fn length(&self, rate: u32) -> usize {
        self.sound.frame_count(rate).max(1)
    }

    fn add_to(&mut self, sum: &mut Block, rate: u32, is_wanted: bool) {
        if !is_wanted && self.level == 0.0 {
            return;
        }
        let mut block = [[0.0; 2]; BLOCK];
        let (mut filled, length) = (0, self.length(rate));
        while filled < BLOCK {
            let first = if self.loops { self.frames_played % length } else { self.frames_played };
            let count = if self.loops { (length - first).min(BLOCK - filled) } else { BLOCK };
            render::add(&self.sound, Stretch::new(first, rate), &mut block[filled..][..count]);
            filled += count;
            self.frames_played += count;
        }
        let step = 1.0 / (FADE * rate as f32);
        let (change, gain) = if is_wanted { (step, self.volume) } else { (-step, self.gain) };
        if self.level == 0.0 {
            self.gain = gain;
        }
        for (sum, frame) in sum.iter_mut().zip(block) {
            self.level = (self.level + change).clamp(0.0, 1.0);
            self.gain += (gain - self.gain) * step;
            add_frame(sum, frame, self.level * self.gain);
        }
    }
}

impl Sound {
    #[doc(hidden)]
    pub fn frame_count(&self, rate: u32) -> usize {
        (self.seconds() * f64::from(rate)).round() as usize
    }

    /// Its frames at `RATE`, however loud they are, for a speaker that sets their volume later.
    #[doc(hidden)]
    pub fn fill_unlimited(&self, first: usize, frames: &mut [Frame]) {
        frames.fill([0.0; 2]);
        render::add(self, Stretch::new(first, RATE), frames);
    }

    /// What a speaker plays for this sound alone, at `RATE`.
    #[doc(hidden)]
    pub fn frames(&self) -> impl Iterator<Item = Frame> + use<> {
        let mut mixer = Mixer::new(RATE);
        mixer.handle(SoundCommand::Play(self.clone()));
        mixer.skip(BLOCK).take(self.frame_count(RATE))
    }
}

#[cfg(test)]
mod tests;
