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
    kept: VecDeque<(Sound, SoundId)>,
    last_id: SoundId,
}

impl Speaker {
    pub fn handle(&mut self, command: SoundCommand) {
        match command {
            SoundCommand::Play(sound) => ToPage::Play(self.id_of(sound)).post(),
            SoundCommand::Music(sound) if sound.is_empty() => ToPage::Music(None).post(),
            SoundCommand::Music(sound) => ToPage::Music(Some(self.id_of(sound))).post(),
            SoundCommand::Pause => ToPage::PauseSound.post(),
            SoundCommand::Resume => ToPage::ResumeSound.post(),
        }
    }

    fn id_of(&mut self, sound: Sound) -> SoundId {
        let index = self.kept.iter().position(|(kept, _)| *kept == sound);
        let id = match index.and_then(|index| self.kept.remove(index)) {
            Some((_, id)) => id,
            None => self.send(&sound),
        };
        self.kept.push_back((sound, id));
        id
    }

    fn send(&mut self, sound: &Sound) -> SoundId {
        while self.is_full()
            && let Some((_, oldest)) = self.kept.pop_front()
        {
            ToPage::ForgetSound(oldest).post();
        }
        self.last_id += 1;
        let (id, length) = (self.last_id, sound.frame_count(RATE));
        ToPage::CreateSound { id, length, rate: RATE }.post();
        let mut frames = sound.frames();
        for first in (0..length).step_by(FRAMES_IN_A_MESSAGE) {
            let part: Vec<Frame> = frames.by_ref().take(FRAMES_IN_A_MESSAGE).collect();
            ToPage::Samples { id, first, frames: &part }.post();
        }
        id
    }

    fn is_full(&self) -> bool {
        let seconds: f64 = self.kept.iter().map(|(sound, _)| sound_duration(sound)).sum();
        self.kept.len() >= MOST_KEPT_SOUNDS || seconds > MOST_KEPT_SECONDS
    }
}
