//! Sound in a page. A sound is sent whole, and the page plays it, so that no slow handler can make
//! it stutter. The page keeps the latest sounds, and each is made only once.

use std::collections::VecDeque;

use universe_sound::{Frame, RATE, Sound, SoundCommand, sound_duration};

use crate::worker::messages::{SoundId, ToPage};

const MOST_KEPT_SOUNDS: usize = 256;
const MOST_KEPT_SECONDS: f64 = 300.0;
const FRAMES_IN_A_MESSAGE: usize = RATE as usize;

#[derive(Default)]
pub(super) struct Speaker {
    /// What the page has, with the one that was played last at the back.
    kept: VecDeque<(Sound, Role, SoundId)>,
    last_id: SoundId,
    /// The music, without its volume.
    song: Option<Sound>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Effect,
    /// Its loud parts are not turned down, because its volume is yet to be set.
    Song,
}

impl Speaker {
    pub fn handle(&mut self, command: SoundCommand) {
        match command {
            SoundCommand::Play(sound) => ToPage::Play(self.id_of(sound, Role::Effect)).post(),
            SoundCommand::Music(sound) => self.set_music(&sound),
            SoundCommand::Pause => ToPage::PauseSound.post(),
            SoundCommand::Resume => ToPage::ResumeSound.post(),
        }
    }

    fn set_music(&mut self, sound: &Sound) {
        let (song, volume) = sound.song_and_volume();
        if self.song.replace(song.clone()).as_ref() != Some(song) {
            let id = (!song.is_empty()).then(|| self.id_of(song.clone(), Role::Song));
            ToPage::Music(id).post();
        }
        ToPage::MusicVolume(volume).post();
    }

    fn id_of(&mut self, sound: Sound, role: Role) -> SoundId {
        let index = self.kept.iter().position(|kept| (&kept.0, kept.1) == (&sound, role));
        let id = match index.and_then(|index| self.kept.remove(index)) {
            Some((.., id)) => id,
            None => self.send(&sound, role),
        };
        self.kept.push_back((sound, role, id));
        id
    }

    fn send(&mut self, sound: &Sound, role: Role) -> SoundId {
        while self.is_full()
            && let Some((.., oldest)) = self.kept.pop_front()
        {
            ToPage::ForgetSound(oldest).post();
        }
        self.last_id += 1;
        let (id, length) = (self.last_id, sound.frame_count(RATE));
        ToPage::CreateSound { id, length, rate: RATE }.post();
        let mut frames = sound.frames();
        for first in (0..length).step_by(FRAMES_IN_A_MESSAGE) {
            let mut part: Vec<Frame> = vec![[0.0; 2]; FRAMES_IN_A_MESSAGE.min(length - first)];
            match role {
                Role::Effect => part.fill_with(|| frames.next().unwrap_or_default()),
                Role::Song => sound.fill_unlimited(first, &mut part),
            }
            ToPage::Samples { id, first, frames: &part }.post();
        }
        id
    }

    fn is_full(&self) -> bool {
        let seconds: f64 = self.kept.iter().map(|(sound, ..)| sound_duration(sound)).sum();
        self.kept.len() >= MOST_KEPT_SOUNDS || seconds > MOST_KEPT_SECONDS
    }
}
