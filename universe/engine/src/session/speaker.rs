//! What the speaker of a launch plays, and when it is silent.

use std::collections::VecDeque;
use std::mem;

use universe_sound::{Sound, SoundCommand, silence};

use super::{Input, Output, Session, Source, WindowId};
use crate::event::{Event, Key, ProgramId};
use crate::recording::RecordedLine;

/// If another window plays the same sound within this many seconds, it is of the same event.
const ECHO_SECONDS: f64 = 0.25;
const MOST_RECENT: usize = 256;

#[derive(Default)]
pub(super) struct Speaker {
    recent: VecDeque<Recent>,
    pub is_muted: bool,
    /// The host's own switch, which takes the place of `is_muted`.
    toggle_mute: Option<fn()>,
    /// A held key repeats, and only its first press counts.
    is_mute_key_held: bool,
    /// What the host has been told.
    music: Option<Sound>,
    device: Device,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Device {
    #[default]
    Unused,
    Playing,
    Paused,
    Finished,
}

/// A sound that was just heard, and the programs that it stood for.
struct Recent {
    sound: Sound,
    time: f64,
    players: Vec<ProgramId>,
}

impl Speaker {
    pub fn new(toggle_mute: Option<fn()>) -> Speaker {
        Speaker { toggle_mute, ..Speaker::default() }
    }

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

    /// Leaves the device without music, and ready for the next launch.
    pub fn finish(&mut self) -> impl Iterator<Item = SoundCommand> + use<> {
        let music = self.music.take().map(|_| SoundCommand::Music(silence()));
        let was_paused = mem::replace(&mut self.device, Device::Finished) == Device::Paused;
        music.into_iter().chain(was_paused.then_some(SoundCommand::Resume))
    }
}

impl Session {
    pub(super) fn play_sound(&mut self, id: ProgramId, sound: Sound) {
        if sound.is_empty() || self.speaker.is_muted {
            return;
        }
        self.outputs.push_back(Output::Played(id, sound.clone()));
        if self.is_paused() || !self.engine.run(id).has_window() {
            return;
        }
        if !self.speaker.is_echo(id, &sound, self.engine.now()) {
            if mem::replace(&mut self.speaker.device, Device::Playing) == Device::Paused {
                self.outputs.push_back(Output::Sound(SoundCommand::Resume));
            }
            self.outputs.push_back(Output::Sound(SoundCommand::Play(sound)));
        }
    }

    /// The lines of a replay don't come here: muting is up to whoever listens now.
    pub(super) fn notice_mute_key(&mut self, input: &Input) {
        let (id, event) = match input {
            Input::Window(WindowId::Program(id), event) => (*id, event),
            Input::Line(RecordedLine::Event(event)) => (self.script.focus, event),
            _ => return,
        };
        let mute_key = self.engine.run(id).world_settings().and_then(|settings| settings.mute_key);
        let is_mute_key = |key: Key| mute_key.map(Key::lowercase) == Some(key.lowercase());
        match *event {
            Event::Key(key) if is_mute_key(key) && !self.speaker.is_mute_key_held => {
                match self.speaker.toggle_mute {
                    Some(toggle) => toggle(),
                    None => self.speaker.is_muted = !self.speaker.is_muted,
                }
                self.speaker.is_mute_key_held = !key.is_wheel();
            }
            Event::Release(key) if is_mute_key(key) => self.speaker.is_mute_key_held = false,
            _ => {}
        }
    }

    /// The next step that brings the device in line with the launch. A launch that has made no
    /// sound has none, and so opens no device.
    pub(super) fn next_sound_command(&mut self) -> Option<SoundCommand> {
        let is_silent = self.speaker.is_muted || self.is_paused();
        let (device, command) = match self.speaker.device {
            Device::Playing if is_silent => (Device::Paused, SoundCommand::Pause),
            Device::Finished => return None,
            _ if is_silent => return None,
            device if self.audible_music() != self.speaker.music.as_ref() => {
                self.speaker.music = self.audible_music().cloned();
                let music = self.speaker.music.clone().unwrap_or_else(silence);
                let device = if device == Device::Unused { Device::Playing } else { device };
                (device, SoundCommand::Music(music))
            }
            Device::Paused => (Device::Playing, SoundCommand::Resume),
            Device::Unused | Device::Playing => return None,
        };
        self.speaker.device = device;
        Some(command)
    }

    /// That of the first window that has any.
    fn audible_music(&self) -> Option<&Sound> {
        match &self.source {
            Source::Replay(replay) if replay.has_ended => None,
            _ => self.engine.windows().find_map(|run| run.music()),
        }
    }
}
