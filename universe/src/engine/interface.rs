//! What a host tells the engine, and what the engine asks of it.

use std::path::PathBuf;
use std::sync::Arc;

use universe_engine::event::{Event, NetEvent, ProgramId, WorldId};
use universe_engine::input::InputOptions;
use universe_engine::saved::Slot;
use universe_image::api::Image;
use universe_sexp::api::Sexp;
use universe_sound::{Sound, SoundCommand};

use super::WatchdogSettings;
use crate::program::{DisplayMode, Remark, Size, Stopwatch};
use crate::recording::{Header, RecordedLine, Recording};

/// What the host decides for all programs of a launch.
#[derive(Default)]
pub(crate) struct LaunchSettings {
    /// A replay has its recording's header instead, and takes only a missing seed from here.
    pub header: Header,
    /// Where all events come from, until `go_live`. A replay uses no network of the host's.
    pub replay: Option<Recording>,
    pub headless: bool,
    /// Whether servers keep their history even if they don't ask to.
    pub keep_history: bool,
    /// Whether worlds reach the servers of this launch in memory, and no others.
    pub network_in_memory: bool,
    /// Whether the host's time is real, so that a program can be too slow for it.
    pub is_in_real_time: bool,
    /// Without it, all code seems to take no time.
    pub stopwatch: Option<Stopwatch>,
    pub watchdog: Option<Arc<WatchdogSettings>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum WindowId {
    Program(ProgramId),
    Inspector,
}

#[derive(Debug)]
pub(crate) enum Input {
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

/// A host ignores what is for a connection that it doesn't have.
#[derive(Debug)]
pub(crate) enum Output {
    OpenWindow(WindowId, WindowSettings),
    SetTitle(WindowId, String),
    CloseWindow(WindowId),
    /// A message with its newline, for a server's world or for a world's `SERVER`.
    Send {
        from: ProgramId,
        to: WorldId,
        bytes: Vec<u8>,
    },
    /// Makes one more try to register a world. It ends in `Event::Connect`, or in `NetEvent::Gone`.
    Connect(ProgramId),
    /// Closes a server's connection to one world, once its mail has gone.
    Drop {
        server: ProgramId,
        world: WorldId,
    },
    /// Closes all connections of a program, once their mail has gone. A server stops listening.
    Disconnect(ProgramId),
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

#[derive(Clone, Debug)]
pub(crate) struct WindowSettings {
    pub title: String,
    pub size: Size,
    pub mode: DisplayMode,
    /// For the window's `InputState`.
    pub input: InputOptions,
}

/// What a window shows: the top left `size` of `picture`.
pub(crate) struct Frame {
    pub window: WindowId,
    pub picture: Image,
    pub size: Size,
}
