//! What the program and the page say to each other. On the way, a message is the name of its
//! kind, some numbers and some bytes.

use std::ops::Range;

use universe_base::console::Stream;
use universe_engine::event::{Key, ProgramId};
use universe_engine::input::{Button, InputOptions, RawInput};
use universe_engine::program::Size;
use universe_engine::session::WindowId;
use universe_sound::Frame;

use super::imports::{self, RawMessage};

/// The page's number for the inspector's window. Other windows have that of their program.
const INSPECTOR: f64 = -1.0;

/// The page's number for a file that is being written.
pub(crate) type FileId = u32;

/// The page's number for a sound that it keeps.
pub(crate) type SoundId = u32;

/// A part of a canvas.
pub(crate) struct CanvasArea {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

pub(crate) enum ToPage<'a> {
    Open {
        window: WindowId,
        title: &'a str,
        size: Size,
        fills_page: bool,
        input: InputOptions,
    },
    Title(WindowId, &'a str),
    /// For an empty label, the page shows the key's name.
    TouchKeys(WindowId, &'a [(Key, String)]),
    ReplayEnded,
    SceneSize(WindowId, Size),
    /// Of all the canvas in `rgba`, the worker passes on only the `areas`.
    Pixels {
        window: WindowId,
        canvas: Size,
        areas: &'a [CanvasArea],
        rgba: &'a [u8],
    },
    /// No more is drawn until the page answers `Draw`.
    Drawn,
    Close(WindowId),
    Connect(ProgramId),
    Send(ProgramId, &'a [u8]),
    Disconnect(ProgramId),
    CreateFile(FileId, &'a str),
    WriteFile {
        file: FileId,
        offset: u64,
        bytes: &'a [u8],
    },
    CutFile {
        file: FileId,
        length: u64,
    },
    CloseFile(FileId),
    SaveRecordings(ProgramId),
    CreateSound {
        id: SoundId,
        length: usize,
        rate: u32,
    },
    Samples {
        id: SoundId,
        first: usize,
        frames: &'a [Frame],
    },
    ForgetSound(SoundId),
    Play(SoundId),
    /// It waits for its volume.
    Music(Option<SoundId>),
    MusicVolume(f32),
    PauseSound,
    ResumeSound,
    /// As the title bar's button does.
    ToggleMute,
    Store {
        key: &'a str,
        text: &'a str,
    },
    MoveStored {
        from: &'a str,
        to: &'a str,
    },
    /// The journal of `watch` ends with this text, from this byte on.
    Journal {
        place: usize,
        text: &'a str,
        wants_restart: bool,
        has_played: bool,
    },
    Log(&'a str),
    /// What the program has printed, which need not be a whole line.
    Print(Stream, &'a str),
    Fact {
        name: &'a str,
        bytes: &'a [u8],
        adds: bool,
    },
    /// The handler that is about to run, and its event. Any of the texts may be empty.
    Doing {
        program: ProgramId,
        name: &'a str,
        event: &'a str,
        handler: &'a str,
    },
    Panic(&'a str),
    Error(&'a str),
}

impl ToPage<'_> {
    pub fn post(self) {
        use imports::post;
        match self {
            ToPage::Open { window, title, size: (width, height), fills_page, input } => {
                let (width, height) = (width as f64, height as f64);
                let [fills, inspects, hears] =
                    [fills_page, input.has_inspector, input.hears_letters].map(f64::from);
                let numbers = [number(window), width, height, fills, inspects, hears];
                post("open", &numbers, title.as_bytes());
            }
            ToPage::Title(window, title) => post("title", &[number(window)], title.as_bytes()),
            ToPage::TouchKeys(window, buttons) => {
                let mut lines = String::new();
                for (key, label) in buttons {
                    lines += &format!("{key}\n{}\n", label.lines().next().unwrap_or_default());
                }
                post("touch-keys", &[number(window)], lines.as_bytes());
            }
            ToPage::ReplayEnded => post("replay-ended", &[], &[]),
            ToPage::SceneSize(window, (width, height)) => {
                post("scene-size", &[number(window), width as f64, height as f64], &[]);
            }
            ToPage::Pixels { window, canvas, areas, rgba } => {
                let mut numbers = vec![number(window), canvas.0 as f64, canvas.1 as f64];
                for CanvasArea { columns, rows } in areas {
                    let lengths = [columns.start, rows.start, columns.len(), rows.len()];
                    numbers.extend(lengths.map(|length| length as f64));
                }
                post("pixels", &numbers, rgba);
            }
            ToPage::Drawn => post("drawn", &[], &[]),
            ToPage::Close(window) => post("close", &[number(window)], &[]),
            ToPage::Connect(world) => post("connect", &[world.0 as f64], &[]),
            ToPage::Send(world, bytes) => post("send", &[world.0 as f64], bytes),
            ToPage::Disconnect(world) => post("disconnect", &[world.0 as f64], &[]),
            ToPage::CreateFile(file, path) => post("create-file", &[file.into()], path.as_bytes()),
            ToPage::WriteFile { file, offset, bytes } => {
                post("write-file", &[file.into(), offset as f64], bytes);
            }
            ToPage::CutFile { file, length } => {
                post("cut-file", &[file.into(), length as f64], &[])
            }
            ToPage::CloseFile(file) => post("close-file", &[file.into()], &[]),
            ToPage::SaveRecordings(program) => post("save-recordings", &[program.0 as f64], &[]),
            ToPage::CreateSound { id, length, rate } => {
                post("create-sound", &[id.into(), length as f64, rate.into()], &[]);
            }
            ToPage::Samples { id, first, frames } => {
                post("samples", &[id.into(), first as f64], bytemuck::cast_slice(frames));
            }
            ToPage::ForgetSound(id) => post("forget-sound", &[id.into()], &[]),
            ToPage::Play(id) => post("play", &[id.into()], &[]),
            ToPage::Music(id) => post("music", id.map(f64::from).as_slice(), &[]),
            ToPage::MusicVolume(volume) => post("music-volume", &[volume.into()], &[]),
            ToPage::PauseSound => post("pause-sound", &[], &[]),
            ToPage::ResumeSound => post("resume-sound", &[], &[]),
            ToPage::ToggleMute => post("toggle-mute", &[], &[]),
            ToPage::Store { key, text } => {
                post("store", &[key.len() as f64], [key, text].concat().as_bytes());
            }
            ToPage::MoveStored { from, to } => {
                post("move-stored", &[from.len() as f64], [from, to].concat().as_bytes());
            }
            ToPage::Journal { place, text, wants_restart, has_played } => {
                let numbers = [place as f64, wants_restart.into(), has_played.into()];
                post("journal", &numbers, text.as_bytes());
            }
            ToPage::Print(stream, text) => {
                post("print", &[(stream == Stream::Errors).into()], text.as_bytes());
            }
            ToPage::Fact { name, bytes, adds } => {
                post("fact", &[name.len() as f64, adds.into()], &[name.as_bytes(), bytes].concat());
            }
            ToPage::Log(line) => post("log", &[], line.as_bytes()),
            ToPage::Doing { program, name, event, handler } => {
                post("doing", &[program.0 as f64], [name, event, handler].join("\n").as_bytes());
            }
            ToPage::Panic(report) => post("panic", &[], report.as_bytes()),
            ToPage::Error(report) => post("error", &[], report.as_bytes()),
        }
    }
}

fn number(window: WindowId) -> f64 {
    match window {
        WindowId::Program(id) => id.0 as f64,
        WindowId::Inspector => INSPECTOR,
        WindowId::Tests => unreachable!("a page shows tests by itself"),
    }
}

pub(crate) enum FromPage {
    /// The screen is ready for another frame.
    Draw,
    Input(WindowId, RawInput),
    /// The size of a canvas, in the screen's own pixels.
    Resize(WindowId, Size),
    Close(WindowId),
    Save(ProgramId),
    Socket(ProgramId, SocketMessage),
    /// Another tab has changed the saved data.
    Stored {
        key: String,
        text: String,
    },
}

pub(crate) enum SocketMessage {
    Open,
    Bytes(Vec<u8>),
    /// With the reason, unless the server closed it.
    Closed(String),
}

impl FromPage {
    /// The next message that has come. One that makes no sense is passed over.
    pub fn next() -> Option<FromPage> {
        std::iter::from_fn(imports::next_message).find_map(FromPage::read)
    }

    fn read(message: RawMessage) -> Option<FromPage> {
        let first = message.numbers.first().copied().unwrap_or_default();
        let program = ProgramId(first as usize);
        let window =
            if first == INSPECTOR { WindowId::Inspector } else { WindowId::Program(program) };
        Some(match message.kind.as_str() {
            "draw" => FromPage::Draw,
            "close" => FromPage::Close(window),
            "save" => FromPage::Save(program),
            "stored" => {
                let both = str::from_utf8(&message.bytes).ok()?;
                let (key, text) = both.split_at_checked(first as usize)?;
                FromPage::Stored { key: key.to_owned(), text: text.to_owned() }
            }
            "socket-open" => FromPage::Socket(program, SocketMessage::Open),
            "socket-bytes" => FromPage::Socket(program, SocketMessage::Bytes(message.bytes)),
            "socket-closed" => {
                let why = String::from_utf8(message.bytes).ok()?;
                FromPage::Socket(program, SocketMessage::Closed(why))
            }
            "resize" => {
                let [_, width, height] = message.numbers[..] else { return None };
                FromPage::Resize(window, (width as usize, height as usize))
            }
            _ => FromPage::Input(window, raw_input(&message)?),
        })
    }
}

fn raw_input(message: &RawMessage) -> Option<RawInput> {
    let text = str::from_utf8(&message.bytes).ok()?;
    let button = |index: f64| [Button::Left, Button::Middle, Button::Right].get(index as usize);
    Some(match (message.kind.as_str(), message.numbers.get(1..)?) {
        ("key-down", []) => {
            let (code, name) = text.split_once(' ')?;
            RawInput::KeyDown { code: code.to_owned(), name: name.to_owned() }
        }
        ("key-up", []) => RawInput::KeyUp { code: text.to_owned() },
        ("typed", []) => RawInput::Typed(text.to_owned()),
        ("touch-key-down", []) => RawInput::TouchKeyDown(text.parse().ok()?),
        ("touch-key-up", []) => RawInput::TouchKeyUp(text.parse().ok()?),
        ("focus-lost", []) => RawInput::FocusLost,
        ("mouse-move", &[x, y]) => RawInput::MouseMoved(x, y),
        ("mouse-left", []) => RawInput::MouseLeft,
        ("button-down", &[index]) => RawInput::ButtonDown(*button(index)?),
        ("button-up", &[index]) => RawInput::ButtonUp(*button(index)?),
        ("wheel", &[right, down]) => RawInput::WheelTurned { right, down },
        ("room", &[width, height]) => RawInput::Room(width, height),
        ("inspect", []) => RawInput::Inspect,
        _ => return None,
    })
}
