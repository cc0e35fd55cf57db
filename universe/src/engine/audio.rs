//! What the speaker of a launch plays, and when it is silent.

use std::collections::{BTreeMap, VecDeque};

use universe_engine::error::Error;
use universe_engine::event::{Event, Key, ProgramId};
use universe_sound::{Sound, SoundCommand, silence};

use super::{Engine, Input, Output, WindowId};
use crate::recording::RecordedLine;

/// If another window plays the same sound within this many seconds, it is of the same event.
const ECHO_SECONDS: f64 = 0.25;
const MOST_RECENT: usize = 256;

#[derive(Default)]
pub(super) struct Audio {
    /// Of each program that has music now.
    music: BTreeMap<ProgramId, Sound>,
    recent: VecDeque<Recent>,
    is_muted: bool,
    /// A held key repeats, and only its first press counts.
    is_mute_key_held: bool,
    /// What the speaker has been told.
    speaker_music: Option<Sound>,
    speaker: Speaker,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Speaker {
    #[default]
    Unused,
    Playing,
    Paused,
}

/// A sound that was just heard, and the programs that it stood for.
struct Recent {
    sound: Sound,
    time: f64,
    players: Vec<ProgramId>,
}

impl Audio {
    /// Notes that `id` plays `sound`, and tells whether another program just did.
    fn is_echo(&mut self, id: ProgramId, sound: &Sound, now: f64) -> bool {
        self.recent.retain(|recent| now - recent.time <= ECHO_SECONDS);
        let is_same =
            |recent: &&mut Recent| recent.sound == *sound && !recent.players.contains(&id);
        if let Some(recent) = self.recent.iter_mut().find(is_same) {
            recent.players.push(id);
            return true;
        }
        if self.recent.len() == MOST_RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back(Recent { sound: sound.clone(), time: now, players: vec![id] });
        false
    }

    /// Leaves the speaker without music, and ready for the next launch.
    pub fn finish(&mut self, outputs: &mut VecDeque<Output>) {
        if self.speaker_music.is_some() {
            outputs.push_back(Output::Sound(SoundCommand::Music(silence())));
        }
        if self.speaker == Speaker::Paused {
            outputs.push_back(Output::Sound(SoundCommand::Resume));
        }
        *self = Audio::default();
    }
}

impl Engine {
    /// The music of a program, unless it has stopped or the mute key has turned it off.
    pub fn music_of(&self, id: ProgramId) -> Option<&Sound> {
        self.audio.music.get(&id).filter(|_| !self.audio.is_muted && self.runs[id.0].is_running())
    }

    pub(super) fn play_sound(&mut self, id: ProgramId, sound: Sound) {
        if sound.is_empty() || self.audio.is_muted {
            return;
        }
        self.outputs.push_back(Output::Played(id, sound.clone()));
        if self.is_paused_for_sound() || !self.runs[id.0].has_window {
            return;
        }
        if !self.audio.is_echo(id, &sound, self.now) {
            if std::mem::replace(&mut self.audio.speaker, Speaker::Playing) == Speaker::Paused {
                self.outputs.push_back(Output::Sound(SoundCommand::Resume));
            }
            self.outputs.push_back(Output::Sound(SoundCommand::Play(sound)));
        }
    }

    /// Asks a program whose state has changed for its music.
    pub(super) fn update_music(&mut self, id: ProgramId) -> Result<(), Error> {
        match self.runs[id.0].ask(|machine| machine.music())? {
            Some(music) if !music.is_empty() => self.audio.music.insert(id, music),
            _ => self.audio.music.remove(&id),
        };
        Ok(())
    }

    /// The lines of a replay don't come here: muting is up to whoever listens now.
    pub(super) fn notice_mute_key(&mut self, input: &Input) {
        let (id, event) = match input {
            Input::Window(WindowId::Program(id), event) => (*id, event),
            Input::Line(RecordedLine::Event(event)) => (self.lines.focus, event),
            _ => return,
        };
        let mute_key = self.runs[id.0].world_settings().and_then(|settings| settings.mute_key);
        let is_mute_key = |key: Key| mute_key.map(lower_case) == Some(lower_case(key));
        match *event {
            Event::Key(key) if is_mute_key(key) && !self.audio.is_mute_key_held => {
                self.audio.is_muted = !self.audio.is_muted;
                self.audio.is_mute_key_held = !key.is_wheel();
            }
            Event::Release(key) if is_mute_key(key) => self.audio.is_mute_key_held = false,
            _ => {}
        }
    }

    /// The next step that brings the speaker in line with the launch. A launch that has made no
    /// sound has none, and so opens no device.
    pub(super) fn next_sound_command(&mut self) -> Option<SoundCommand> {
        if self.is_paused_for_sound() {
            return (self.audio.speaker == Speaker::Playing).then(|| {
                self.audio.speaker = Speaker::Paused;
                SoundCommand::Pause
            });
        }
        let music = self.audible_music();
        if music != self.audio.speaker_music.as_ref() {
            self.audio.speaker_music = music.cloned();
            if self.audio.speaker == Speaker::Unused {
                self.audio.speaker = Speaker::Playing;
            }
            return Some(SoundCommand::Music(
                self.audio.speaker_music.clone().unwrap_or_else(silence),
            ));
        }
        (self.audio.speaker == Speaker::Paused).then(|| {
            self.audio.speaker = Speaker::Playing;
            SoundCommand::Resume
        })
    }

    /// That of the first window that has any.
    fn audible_music(&self) -> Option<&Sound> {
        if self.replay.as_ref().is_some_and(|replay| replay.has_ended) {
            return None;
        }
        let windows = self.audio.music.keys().filter(|id| self.runs[id.0].has_window);
        windows.copied().find_map(|id| self.music_of(id))
    }

    fn is_paused_for_sound(&self) -> bool {
        let is_unseen = self.is_catching_up() || self.is_halted();
        self.audio.is_muted || self.inspector.is_some() || is_unseen
    }
}

fn lower_case(key: Key) -> Key {
    if let Key::Char(letter) = key { Key::Char(letter.to_ascii_lowercase()) } else { key }
}
