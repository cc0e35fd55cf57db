//! The device on Linux: PulseAudio's protocol, which PipeWire and WSL speak too.

use std::error::Error;
use std::ffi::CString;
use std::io::{BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, ChannelVolume, Command, CommandReply,
    CreatePlaybackStreamReply, PlaybackStreamParams, Prop, Props, SampleFormat, SampleSpec,
    SetClientNameReply,
};
use universe_sound::{Frame, RATE};

use super::{Failure, Source};

const FRAME_BYTES: u32 = size_of::<Frame>() as u32;
const MILLISECOND_BYTES: u32 = RATE / 1000 * FRAME_BYTES;
/// From the mixer to the ear.
const LATENCY_BYTES: u32 = 35 * MILLISECOND_BYTES;
/// A server that is silent for this long counts as gone.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) fn play(source: &Source) -> Failure {
    let mut server = Server::connect()?;
    let stream: CreatePlaybackStreamReply = server.ask(Command::CreatePlaybackStream(stream()))?;
    let mut wanted = stream.requested_bytes;
    loop {
        let frames: Vec<Frame> =
            source.mixer().by_ref().take((wanted / FRAME_BYTES) as usize).collect();
        server.send(stream.channel, &frames)?;
        wanted = server.next_request().map_err(|_| "the sound device has gone away")?;
    }
}

fn stream() -> PlaybackStreamParams {
    let format =
        if cfg!(target_endian = "big") { SampleFormat::Float32Be } else { SampleFormat::Float32Le };
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Sound");
    PlaybackStreamParams {
        sample_spec: SampleSpec { format, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: LATENCY_BYTES,
            minimum_request_length: 5 * MILLISECOND_BYTES,
            ..BufferAttr::default()
        },
        cvolume: Some(ChannelVolume::norm(2)),
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..PlaybackStreamParams::default()
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> Result<Server, Box<dyn Error>> {
        let absent = "neither PulseAudio nor PipeWire is running";
        let path = pulseaudio::socket_path_from_env().ok_or(absent)?;
        let socket = UnixStream::connect(path).map_err(|error| format!("{absent}: {error}"))?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut server = Server { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        // The server refuses a cookie of any other length, even from its own user, who needs none.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let reply: AuthReply = server.ask(Command::Auth(AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(reply.version);

        let mut props = Props::new();
        props.set(Prop::ApplicationName, CString::new(super::super::program_name())?);
        server.ask::<SetClientNameReply>(Command::SetClientName(props))?;
        Ok(server)
    }

    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R, Box<dyn Error>> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn send(&mut self, channel: u32, frames: &[Frame]) -> Result<(), Box<dyn Error>> {
        // One write, so that the server wakes once.
        let mut message = Vec::new();
        if !frames.is_empty() {
            protocol::write_memblock(&mut message, channel, bytemuck::cast_slice(frames), 0)?;
        }
        Ok(self.socket.get_mut().write_all(&message)?)
    }

    /// How many bytes the server wants next.
    fn next_request(&mut self) -> Result<u32, Box<dyn Error>> {
        loop {
            // Each message is read whole, so that one which the crate doesn't know is skipped.
            let mut message = vec![0; protocol::read_descriptor(&mut self.socket)?.length as usize];
            self.socket.read_exact(&mut message)?;
            match Command::read_tag_prefixed(&mut message.as_slice(), self.version) {
                Ok((_, Command::Request(request))) => return Ok(request.length),
                Ok((_, Command::PlaybackStreamKilled(_))) => {
                    return Err("the stream was ended".into());
                }
                _ => {}
            }
        }
    }
}
