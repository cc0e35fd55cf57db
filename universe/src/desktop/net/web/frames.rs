//! A WebSocket as a stream of bytes, in which the ends of frames mean nothing.
//!
//! WebSocket libraries keep each frame until it is whole, out of sight of the limits. Here a
//! frame's bytes are passed on as they come. RFC 6455 has the header, in section 5.2.

use std::io::Write;

pub const MOST_HEADER_BYTES: usize = 14;
const MOST_CONTROL_BYTES: u64 = 125;

// The bits of a header's first byte.
const IS_LAST: u8 = 0x80;
const EXTENSIONS: u8 = 0x70;
const OPCODE: u8 = 0x0f;
// Its second byte has this bit, and the length or a mark for the size of the length.
const IS_MASKED: u8 = 0x80;
const TWO_BYTES_FOLLOW: u8 = 126;
const EIGHT_BYTES_FOLLOW: u8 = 127;

/// What a frame, or a piece of one, is for. The numbers are opcodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Mail is always whole messages, so it is UTF-8 and can go as text.
    Data = 1,
    Close = 8,
    Ping = 9,
    Pong = 10,
}

pub fn write_frame(kind: Kind, payload: &[u8], out: &mut impl Write) {
    let length = (payload.len() as u64).to_be_bytes();
    let (mark, length) = match payload.len() {
        short @ ..=125 => (short as u8, &[][..]),
        126..=0xffff => (TWO_BYTES_FOLLOW, &length[6..]),
        _ => (EIGHT_BYTES_FOLLOW, &length[..]),
    };
    for part in [&[IS_LAST | kind as u8, mark], length, payload] {
        out.write_all(part).expect("memory takes all that is written to it");
    }
}

#[derive(Default)]
pub struct FrameReader {
    /// The start of a header, or of a control frame's payload.
    pending: Vec<u8>,
    frame: Option<Frame>,
}

/// A frame whose header has been read.
struct Frame {
    kind: Kind,
    /// Turned so that its first byte is for the next byte of the payload.
    mask: [u8; 4],
    bytes_left: u64,
}

impl FrameReader {
    /// Gives `receive` the data in `bytes` and each whole control frame, up to a close or a fault.
    pub fn feed(
        &mut self,
        mut bytes: &mut [u8],
        mut receive: impl FnMut(Kind, &[u8]),
    ) -> Result<(), String> {
        while !bytes.is_empty() {
            if self.frame.is_none() {
                let used = self.read_header(bytes)?;
                bytes = &mut bytes[used..];
            }
            let Some(frame) = &mut self.frame else { break };
            let length = frame.bytes_left.min(bytes.len() as u64) as usize;
            let (payload, rest) = bytes.split_at_mut(length);
            bytes = rest;
            frame.unmask(payload);
            let (kind, is_whole) = (frame.kind, frame.bytes_left == 0);
            if kind == Kind::Data {
                receive(kind, payload);
            } else {
                self.pending.extend_from_slice(payload);
            }
            if is_whole {
                if kind != Kind::Data {
                    receive(kind, &self.pending);
                }
                self.pending.clear();
                self.frame = None;
                if kind == Kind::Close {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Says how many of `bytes` belong to the header.
    fn read_header(&mut self, bytes: &[u8]) -> Result<usize, String> {
        let earlier = self.pending.len();
        self.pending.extend_from_slice(&bytes[..bytes.len().min(MOST_HEADER_BYTES)]);
        let Some((frame, size)) = Frame::parse(&self.pending)? else { return Ok(bytes.len()) };
        self.pending.clear();
        self.frame = Some(frame);
        Ok(size - earlier)
    }
}

impl Frame {
    /// The frame that `bytes` begin with and the size of its header, once that is whole.
    fn parse(bytes: &[u8]) -> Result<Option<(Frame, usize)>, String> {
        let [first, second, ref rest @ ..] = *bytes else { return Ok(None) };
        let kind = match first & OPCODE {
            0..=2 => Kind::Data,
            8 => Kind::Close,
            9 => Kind::Ping,
            10 => Kind::Pong,
            other => return Err(format!("it has an invalid opcode: {other}")),
        };
        if first & EXTENSIONS != 0 {
            return Err("it uses an extension that was not agreed".into());
        }
        if second & IS_MASKED == 0 {
            return Err("it has no mask".into());
        }
        let (short, count) = match second & !IS_MASKED {
            TWO_BYTES_FOLLOW => (0, 2),
            EIGHT_BYTES_FOLLOW => (0, 8),
            short => (u64::from(short), 0),
        };
        let Some(&mask) = rest.get(count..).and_then(<[u8]>::first_chunk) else { return Ok(None) };
        let length = rest[..count].iter().fold(short, |sum, &byte| sum << 8 | u64::from(byte));
        if kind != Kind::Data && (length > MOST_CONTROL_BYTES || first & IS_LAST == 0) {
            return Err("a control frame must be whole, and at most 125 bytes".into());
        }
        Ok(Some((Frame { kind, mask, bytes_left: length }, 2 + count + mask.len())))
    }

    fn unmask(&mut self, payload: &mut [u8]) {
        let (words, rest) = payload.as_chunks_mut::<4>();
        for word in words {
            *word = (u32::from_ne_bytes(*word) ^ u32::from_ne_bytes(self.mask)).to_ne_bytes();
        }
        for (byte, mask) in rest.iter_mut().zip(self.mask) {
            *byte ^= mask;
        }
        self.mask.rotate_left(rest.len());
        self.bytes_left -= payload.len() as u64;
    }
}
