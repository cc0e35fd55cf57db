//! What one step asks the engine to do.

use universe_sexp::api::{Sexp, SexpError};
use universe_sexp::{MOST_DEPTH, Reader, excerpt};
use universe_sound::Sound;

use super::Failure;
use crate::event::WorldId;

/// The address on a world's mail, which can only go to its server.
pub const SERVER: WorldId = 0;

/// A line for the person who runs the program.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// The everyday log of a server.
    Note(String),
    Warning(String),
    /// What `state`, `to_string` or `log_traffic` asked for.
    Trace(String),
}

#[derive(Default)]
pub struct Effects {
    /// Messages as they go over the wire, in order.
    pub mail: Vec<(WorldId, Vec<u8>)>,
    /// Worlds to disconnect once their mail has gone.
    pub drops: Vec<WorldId>,
    pub remarks: Vec<Remark>,
    pub sounds: Vec<Sound>,
    /// A panic that cost a pairing server only one of its games.
    pub survived: Option<Failure>,
    skips_mail: bool,
    /// What `encode` would make of the message that is being handled, if that is known.
    received: Option<Vec<u8>>,
}

impl Effects {
    /// For a step that is only being repeated, whose mail nobody will read.
    pub fn without_mail() -> Effects {
        Effects { skips_mail: true, ..Effects::default() }
    }

    pub fn is_repeat(&self) -> bool {
        self.skips_mail
    }

    pub fn with_received(bytes: Vec<u8>) -> Effects {
        Effects { received: Some(bytes), ..Effects::default() }
    }

    /// As `send`, for the message that is being handled.
    pub fn pass_on(&mut self, to: WorldId, message: &Sexp, most_bytes: usize) {
        match &self.received {
            Some(bytes) => self.mail.push((to, bytes.clone())),
            None => self.send(to, message, most_bytes),
        }
    }

    /// Posts `message`, unless it is past a limit, which would cost the sender its connection.
    pub fn send(&mut self, to: WorldId, message: &Sexp, most_bytes: usize) {
        if self.skips_mail {
            return;
        }
        match encode(message, most_bytes) {
            Ok(bytes) => self.mail.push((to, bytes)),
            Err(problem) => self.warn(format!("a message was not sent: {problem}")),
        }
    }

    pub fn warn(&mut self, text: String) {
        self.remarks.push(Remark::Warning(text));
    }

    pub fn note(&mut self, text: String) {
        self.remarks.push(Remark::Note(text));
    }

    pub fn trace(&mut self, text: String) {
        self.remarks.push(Remark::Trace(text));
    }
}

/// `message` as it goes over the wire, or the limit that it is past.
pub fn encode(message: &Sexp, most_bytes: usize) -> Result<Vec<u8>, String> {
    if message.depth() > MOST_DEPTH {
        return Err(format!("it is nested deeper than the limit of {MOST_DEPTH} levels"));
    }
    let mut bytes = Vec::with_capacity(512);
    message.write_to(&mut bytes);
    if bytes.len() > most_bytes {
        let (size, start) = (bytes.len(), excerpt(message));
        return Err(format!("its {size} bytes are past the limit of {most_bytes}: {start}"));
    }
    bytes.push(b'\n');
    Ok(bytes)
}

/// The message that `encode` made `bytes` of, as a peer with this limit reads it.
pub fn decode(bytes: &[u8], most_bytes: usize) -> Result<Option<Sexp>, SexpError> {
    let mut reader = Reader::new(most_bytes);
    reader.feed(bytes);
    Ok(reader.next_message()?.map(|(message, _size)| message))
}
