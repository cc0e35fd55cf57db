//! The device on Linux: PulseAudio's protocol, which PipeWire and WSL speak too.
//!
//! cpal would need ALSA's headers, and the `pulseaudio` crate is slow to build for three commands.
//! A packet has a header of five numbers, and then samples or a command. In a command, a letter
//! before each value gives its type.

use std::error::Error;
use std::io::{self, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use universe_sound::{Frame, RATE};

use super::{Failure, Source};

const FRAME_BYTES: u32 = size_of::<Frame>() as u32;
const MILLISECOND_BYTES: u32 = RATE / 1000 * FRAME_BYTES;
/// From the mixer to the ear.
const LATENCY_BYTES: u32 = 35 * MILLISECOND_BYTES;
/// A server that is silent for this long counts as gone.
const PATIENCE: Duration = Duration::from_secs(5);

/// The first version in which a stream can ask for a latency. Every later server speaks it too.
const VERSION: u32 = 13;
/// As a channel, it marks a command. As a value, it leaves the choice to the server.
const NONE: u32 = u32::MAX;

// The commands.
const ERROR: u32 = 0;
const REPLY: u32 = 2;
const CREATE_PLAYBACK_STREAM: u32 = 3;
const AUTH: u32 = 8;
const SET_CLIENT_NAME: u32 = 9;
const REQUEST: u32 = 61;
const PLAYBACK_STREAM_KILLED: u32 = 64;

pub(super) fn play(source: &Source) -> Failure {
    let mut server = Server::connect()?;
    server.ask(AUTH, &[number(VERSION), bytes(&cookie())])?;
    server.ask(SET_CLIENT_NAME, &[property("application.name", &super::super::program_name())])?;
    let [channel, _, mut wanted, ..] = server.ask(CREATE_PLAYBACK_STREAM, &stream())?[..] else {
        return Err("the sound server made no stream".into());
    };
    loop {
        let frames: Vec<Frame> =
            source.mixer().by_ref().take((wanted / FRAME_BYTES) as usize).collect();
        if !frames.is_empty() {
            server.send(channel, bytemuck::cast_slice(&frames))?;
        }
        let request = server.wait_for(REQUEST).ok().and_then(|values| values.get(1).copied());
        wanted = request.ok_or("the sound device has gone away")?;
    }
}

fn stream() -> [Vec<u8>; 14] {
    const FLOATS: u8 = if cfg!(target_endian = "big") { 6 } else { 5 };
    const FULL_VOLUME: [u8; 4] = 0x10000_u32.to_be_bytes();
    let (no, yes) = (b'0', b'1');
    [
        [[b'a', FLOATS, 2].as_slice(), &RATE.to_be_bytes()].concat(), // The samples.
        vec![b'm', 2, 1, 2],           // Their channels are left and right.
        number(NONE),                  // The device's number.
        vec![b'N'],                    // It has no name either.
        number(NONE),                  // The most bytes to hold.
        vec![no],                      // Whether to begin paused.
        number(LATENCY_BYTES),         // The bytes to aim at holding.
        number(NONE),                  // The bytes to wait for at the start.
        number(5 * MILLISECOND_BYTES), // The fewest bytes to ask for.
        number(0),                     // The group of streams that it keeps in step with.
        [[b'v', 2].as_slice(), &FULL_VOLUME, &FULL_VOLUME].concat(),
        vec![no; 8], // Seven ways to hold the server to a format or a device, and muting.
        vec![yes],   // The latency counts the device's own.
        property("media.name", "Sound"),
    ]
}

fn number(value: u32) -> Vec<u8> {
    [b"L".as_slice(), &value.to_be_bytes()].concat()
}

fn bytes(value: &[u8]) -> Vec<u8> {
    [b"x".as_slice(), &(value.len() as u32).to_be_bytes(), value].concat()
}

/// A list with one property.
fn property(name: &str, value: &str) -> Vec<u8> {
    let (name, value) = (format!("Pt{name}\0").into(), format!("{value}\0"));
    [name, number(value.len() as u32), bytes(value.as_bytes()), b"N".into()].concat()
}

/// The server refuses a cookie of another length, even from its own user, who needs none.
fn cookie() -> Vec<u8> {
    let home = env::home_dir().unwrap_or_default();
    let named = env::var_os("PULSE_COOKIE").unwrap_or_default().into();
    let paths = [named, home.join(".config/pulse/cookie"), home.join(".pulse-cookie")];
    paths.iter().find_map(|path| fs::read(path).ok()).unwrap_or_else(|| vec![0; 256])
}

fn socket_path() -> Option<PathBuf> {
    let named = || Some(env::var("PULSE_SERVER").ok()?.strip_prefix("unix:")?.into());
    let inside = |variable, rest| Some(PathBuf::from(env::var_os(variable)?).join(rest));
    named()
        .or_else(|| inside("PULSE_RUNTIME_PATH", "native"))
        .or_else(|| inside("XDG_RUNTIME_DIR", "pulse/native"))
}

struct Server(BufReader<UnixStream>);

impl Server {
    fn connect() -> Result<Server, Box<dyn Error>> {
        let absent = "neither PulseAudio nor PipeWire is running";
        let path = socket_path().ok_or(absent)?;
        let socket = UnixStream::connect(path).map_err(|error| format!("{absent}: {error}"))?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        Ok(Server(BufReader::new(socket)))
    }

    fn ask(&mut self, command: u32, values: &[Vec<u8>]) -> Result<Vec<u32>, Box<dyn Error>> {
        self.send(NONE, &[number(command), number(0), values.concat()].concat())?;
        self.wait_for(REPLY)
    }

    /// One write, so that the server wakes once.
    fn send(&mut self, channel: u32, body: &[u8]) -> io::Result<()> {
        let header = [body.len() as u32, channel, 0, 0, 0].map(u32::to_be_bytes);
        self.0.get_mut().write_all(&[header.as_flattened(), body].concat())
    }

    /// Skips to the next command of the `wanted` kind, and gives the numbers that it begins with.
    fn wait_for(&mut self, wanted: u32) -> Result<Vec<u32>, Box<dyn Error>> {
        loop {
            let mut header = [[0; 4]; 5];
            self.0.read_exact(header.as_flattened_mut())?;
            let mut body = Vec::new();
            self.0.by_ref().take(u32::from_be_bytes(header[0]).into()).read_to_end(&mut body)?;
            let values = body.as_chunks::<5>().0.iter().take_while(|value| value[0] == b'L');
            let numbers: Vec<u32> =
                values.map(|&[_, rest @ ..]| u32::from_be_bytes(rest)).collect();
            // The second number pairs a reply with its question, and there is only one at a time.
            match numbers[..] {
                [command, _, ref values @ ..] if command == wanted => return Ok(values.to_vec()),
                [ERROR, _, code] => {
                    return Err(format!("the sound server gave error {code}").into());
                }
                [PLAYBACK_STREAM_KILLED, ..] => return Err("the stream was ended".into()),
                _ => {}
            }
        }
    }
}
