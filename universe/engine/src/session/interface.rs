//! What a host tells a session, and what the session asks of it.

use std::path::PathBuf;

use universe_image::api::Image;
use universe_sexp::api::Sexp;
use universe_sound::{Sound, SoundCommand};

use super::WatchSettings;
use crate::engine::{NetCommand, RunSettings};
use crate::event::{Event, Key, NetEvent, ProgramId};
use crate::input::InputOptions;
use crate::program::{DisplayMode, Remark, Size, TouchButtons};
use crate::recording::{Header, RecordedLine, Recording};
use crate::saved::Slot;

pub struct SessionSettings {
    /// A replay has its recording's header instead, and takes only a missing seed from here.
    pub header: Header,
    /// Where all events come from, until `go_live`. A replay uses no network of the host's.
    pub replay: Option<Recording>,
    pub watch: Option<WatchSettings>,
    pub headless: bool,
    /// The one program of a hosted launch that runs here.
    pub only: Option<ProgramId>,
    /// Whether worlds reach the servers of this launch in memory, and no others.
    pub network_in_memory: bool,
    pub runs: RunSettings,
    /// For the lines of a crash report, which cannot wait to be drained.
    pub print: fn(&str),
    /// What the mute key does, if the host has a switch of its own.
    pub toggle_mute: Option<fn()>,
}

impl Default for SessionSettings {
    fn default() -> SessionSettings {
        SessionSettings {
            header: Header::default(),
            replay: None,
            watch: None,
            headless: false,
            only: None,
            network_in_memory: false,
            runs: RunSettings::default(),
            print: |_| {},
            toggle_mute: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WindowId {
    /// The results of the tests, which the desktop shows under `watch`. No session has it.
    Tests,
    Program(ProgramId),
    Inspector,
}

#[derive(Debug)]
pub enum Input {
    /// The windows, the connections and the sinks are there, and the clock starts at 0.
    /// A fullscreen world is told `display_size`.
    Ready {
        display_size: Option<Size>,
    },
    /// Handles the one thing that has been due the longest, if any is.
    Time,
    /// A key or the mouse.
    Window(WindowId, Event),
    /// The user closed this window, and it is gone.
    Closed(WindowId),
    Network(ProgramId, NetEvent),
    /// Does what this line would in a recording. Its time is still to pass, until `end_of_line`.
    Line(RecordedLine),
    /// What came of a `SaveRecording`, in words for the inspector to show.
    Saved(String),
    /// Ends the launch, as Ctrl-C does.
    Interrupt,
}

#[derive(Debug)]
pub enum Output {
    Window(WindowId, WindowChange),
    Net(NetCommand),
    /// For the host's `Log`.
    Say(ProgramId, Remark),
    Screenshot(Image, PathBuf),
    /// The user wants to keep this program's `recording`.
    SaveRecording(ProgramId),
    /// For the speaker.
    Sound(SoundCommand),
    /// A program played this, whether or not the speaker does.
    Played(ProgramId, Sound),
    /// This is the new value of a saved name.
    Save(Slot, Sexp),
}

#[derive(Debug)]
pub enum WindowChange {
    Open(WindowSettings),
    Title(String),
    /// These go with its next frame, in place of its `touch_keys`.
    Buttons(TouchButtons),
    /// The recording that it shows has no more lines.
    ReplayEnded,
    Close,
}

#[derive(Clone, Debug)]
pub struct WindowSettings {
    pub title: String,
    pub size: Size,
    pub mode: DisplayMode,
    /// For the window's `InputState`.
    pub input: InputOptions,
    /// The keys that a phone shows as buttons.
    pub touch_keys: Vec<Key>,
}

/// What a window shows: the top left `size` of `picture`.
pub struct Frame {
    pub window: WindowId,
    pub picture: Image,
    pub size: Size,
}
