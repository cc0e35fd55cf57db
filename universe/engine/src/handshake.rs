//! How a world registers with its server, on every kind of connection.

use std::fmt::Display;
use std::mem;

use universe_rooms::greeting::{OKAY, greeting};
use universe_sexp::{Reader, excerpt};

use crate::event::ProgramId;
use crate::reasons;

/// How long each side waits for the other's first message.
pub const SECONDS_TO_REGISTER: f64 = 10.0;
/// From the end of one try to the next.
pub const SECONDS_BETWEEN_TRIES: f64 = 0.5;

/// Where a world wants to register, and under what name.
#[derive(Clone, Debug)]
pub struct Registration {
    pub program: ProgramId,
    pub name: String,
    /// The code of the room that it asks for.
    pub room: Option<String>,
    pub host: String,
    pub port: u16,
    /// The server of the same launch that it looks for, which may not know its port yet.
    pub own_server: Option<ProgramId>,
    pub message_limit: usize,
    pub tries: u32,
}

/// A world's side of the handshake. The host connects, and passes the bytes on.
pub struct Handshake {
    /// How messages name the server.
    server: String,
    registration: Registration,
    reader: Reader,
    deadline: f64,
}

/// What came of waiting for the server.
pub enum Heard<'a> {
    Bytes(&'a [u8]),
    /// The deadline has passed.
    Nothing,
    Closed,
    /// The connection broke, for this reason.
    Broken(String),
    /// There was no connection. This says why, and what to do.
    Unreachable(String),
}

pub enum Progress {
    Waiting,
    /// Close the connection, and begin another try after `SECONDS_BETWEEN_TRIES`.
    TryAgain,
    /// The reader has whatever came after the server's answer.
    LetIn(Reader),
    GivenUp(String),
}

impl Handshake {
    pub fn new(server: String, registration: Registration) -> Handshake {
        Handshake { server, registration, reader: Reader::new(0), deadline: 0.0 }
    }

    /// Gives what to send first on the new connection.
    pub fn begin_try(&mut self, now: f64) -> String {
        self.reader = Reader::new(self.registration.message_limit);
        self.deadline = now + SECONDS_TO_REGISTER;
        greeting(&self.registration.name, self.registration.room.as_deref())
    }

    /// When this try has taken too long.
    pub fn deadline(&self) -> f64 {
        self.deadline
    }

    pub fn hear(&mut self, heard: Heard) -> Progress {
        match heard {
            Heard::Bytes(bytes) => self.read(bytes),
            Heard::Nothing => self.refused(format!("it said nothing for {SECONDS_TO_REGISTER} s")),
            Heard::Closed => self.refused("it closed the connection"),
            Heard::Broken(why) => self.refused(why),
            Heard::Unreachable(why) => self.end_try(why),
        }
    }

    fn read(&mut self, bytes: &[u8]) -> Progress {
        self.reader.feed(bytes);
        match self.reader.next_message() {
            Ok(None) => Progress::Waiting,
            Ok(Some((answer, _))) if answer.to_string() == OKAY => {
                Progress::LetIn(mem::replace(&mut self.reader, Reader::new(0)))
            }
            Ok(Some((answer, _))) => self.refused(format!("it answered {}", excerpt(&answer))),
            Err(error) => self.refused(error),
        }
    }

    fn refused(&mut self, why: impl Display) -> Progress {
        self.end_try(reasons::not_let_in(&self.server, why))
    }

    fn end_try(&mut self, why: String) -> Progress {
        self.registration.tries = self.registration.tries.saturating_sub(1);
        if self.registration.tries > 0 { Progress::TryAgain } else { Progress::GivenUp(why) }
    }
}

#[cfg(test)]
mod tests {
    use universe_sexp::api::ToSexp;

    use super::*;

    fn handshake(tries: u32) -> Handshake {
        let (name, host) = ("Ann".to_owned(), String::new());
        let (program, own_server, message_limit) = (ProgramId(0), None, 99);
        let registration = Registration {
            program,
            name,
            room: None,
            host,
            port: 0,
            own_server,
            message_limit,
            tries,
        };
        Handshake::new("the server".to_owned(), registration)
    }

    #[test]
    fn each_try_has_its_own_time_and_the_last_gives_the_reason() {
        let mut handshake = handshake(3);
        for (now, heard) in [(0.0, Heard::Closed), (5.0, Heard::Bytes(b"(NO) (OK"))] {
            handshake.begin_try(now);
            assert_eq!(handshake.deadline(), now + 10.0);
            assert!(matches!(handshake.hear(heard), Progress::TryAgain));
        }
        handshake.begin_try(6.0);
        let Progress::GivenUp(why) = handshake.hear(Heard::Nothing) else { panic!("it goes on") };
        assert!(why.starts_with("the server did not let this world in (it said nothing for 10 s)"));
    }

    #[test]
    fn what_comes_with_the_answer_is_kept() {
        let mut handshake = handshake(1);
        assert_eq!(handshake.begin_try(0.0), "(REGISTER ((name \"Ann\")))\n");
        assert!(matches!(handshake.hear(Heard::Bytes(b"(OK")), Progress::Waiting));
        let Progress::LetIn(mut reader) = handshake.hear(Heard::Bytes(b"AY)\n7\n")) else {
            panic!("it is not let in")
        };
        assert_eq!(reader.next_message().unwrap().unwrap().0, 7.to_sexp());
    }
}
