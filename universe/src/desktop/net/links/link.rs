//! The life of one connection, from its greeting to its last mail.

use std::mem;
use std::net::{IpAddr, Shutdown, SocketAddr};
use std::time::Instant;

use universe_engine::event::{Event, NetEvent, ProgramId, WorldId};
use universe_engine::program::SERVER;
use universe_engine::reasons;
use universe_sexp::api::Sexp;

use crate::desktop::net::Address;
use crate::desktop::net::handshake::turned_away;
use crate::desktop::net::incoming::Reading;
use crate::desktop::net::outbox::Outbox;
use crate::desktop::net::socket::Socket;

const MOST_UNSENT_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// A stranger at a server's port, who has yet to register.
    Greeting(SocketAddr),
    Open,
    /// The program has been told that nothing more will come, and may still answer.
    Ended,
    /// The program is done with it. Its mail goes out, and then the peer should close.
    Closing,
}

pub(super) struct Link {
    pub program: ProgramId,
    /// `None` until a server's peer has registered.
    pub peer: Option<WorldId>,
    /// Where a server's peer has come from.
    pub ip: Option<IpAddr>,
    pub phase: Phase,
    /// `None` while a world is still connecting.
    pub socket: Option<Box<Socket>>,
    /// When it is given up, if it is still greeting or closing.
    pub deadline: Option<Instant>,
    /// Whether it waits for a turn to read.
    pub has_turn: bool,
    /// Whether the peer has closed its half.
    pub peer_has_closed: bool,
    /// Its share of its server's count of held bytes.
    pub counted_bytes: usize,
    pub message_limit: usize,
    outbox: Outbox,
    page_bytes_sent: Option<usize>,
    can_write: bool,
}

impl Link {
    pub fn new(program: ProgramId, phase: Phase, message_limit: usize) -> Link {
        Link {
            program,
            peer: (phase == Phase::Open).then_some(SERVER),
            ip: if let Phase::Greeting(peer) = phase { Some(peer.ip()) } else { None },
            phase,
            socket: None,
            deadline: None,
            has_turn: false,
            peer_has_closed: false,
            counted_bytes: 0,
            message_limit,
            outbox: Outbox::default(),
            page_bytes_sent: None,
            can_write: true,
        }
    }

    pub fn address(&self) -> Option<Address> {
        Some((self.program, self.peer?))
    }

    /// Makes a world of a stranger.
    pub fn open(&mut self, id: WorldId) {
        self.peer = Some(id);
        self.phase = Phase::Open;
        self.deadline = None;
        if let Some(socket) = &mut self.socket {
            socket.incoming.reader.set_limit(self.message_limit);
        }
    }

    pub fn read(&mut self, buffer: &mut [u8]) -> Reading {
        match (&mut self.socket, self.phase) {
            (Some(socket), Phase::Greeting(_) | Phase::Open) => {
                socket.read(buffer, &mut self.outbox)
            }
            (Some(socket), Phase::Closing) => socket.skip(buffer),
            (None, _) | (_, Phase::Ended) => Reading::Drained,
        }
    }

    pub fn has_mail(&self) -> bool {
        !self.outbox.is_empty()
    }

    /// Its unsent mail and its half-read message.
    pub fn held_bytes(&self) -> usize {
        let unread = self.socket.as_ref().map_or(0, |socket| socket.incoming.reader.held_bytes());
        self.outbox.len() + unread
    }

    pub fn post(&mut self, bytes: Vec<u8>) {
        if self.can_write && self.phase != Phase::Closing {
            self.outbox.push_owned(bytes);
        }
    }

    /// Fails if too much is in the outbox, even after another try to write it.
    pub fn check_unsent(&mut self) -> Result<(), String> {
        let most_unsent = MOST_UNSENT_BYTES.max(self.message_limit.saturating_mul(2));
        if self.outbox.len() > most_unsent {
            self.flush();
        }
        if self.outbox.len() > most_unsent {
            let most = most_unsent >> 20;
            return Err(format!("it does not read its mail, and the limit is {most} MiB unsent"));
        }
        Ok(())
    }

    pub fn start_closing(&mut self) {
        self.phase = Phase::Closing;
        self.outbox.push_end();
    }

    /// Whether the peer has taken more of the page since this was last asked.
    pub fn is_fetching_page(&mut self) -> bool {
        self.flush();
        let sent = self.outbox.page_bytes_sent();
        mem::replace(&mut self.page_bytes_sent, sent) != sent
    }

    pub fn flush(&mut self) {
        let has_work = self.has_mail() || self.phase == Phase::Closing;
        let Some(socket) = self.socket.as_mut().filter(|_| has_work) else { return };
        // Reading goes on after an error here: the peer's last messages may still be waiting.
        if self.outbox.write_to(&mut socket.stream).is_err() {
            self.can_write = false;
            self.outbox = Outbox::default();
        }
        if self.outbox.is_empty() && self.phase == Phase::Closing && self.can_write {
            self.can_write = false;
            let _ = socket.stream.shutdown(Shutdown::Write);
        }
    }

    /// Whether it can be dropped with nothing lost.
    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Closing
            && !self.has_mail()
            && (self.peer_has_closed || self.socket.is_none())
    }

    pub fn event_for(&self, message: Sexp) -> NetEvent {
        let text = self.socket.as_ref().and_then(|socket| socket.incoming.reader.text_as_written());
        match (self.peer, text) {
            (Some(SERVER) | None, _) => NetEvent::Event(Event::Receive(message)),
            (Some(id), None) => NetEvent::Event(Event::Msg(id, message)),
            (Some(id), Some(text)) => {
                NetEvent::MsgWithBytes(id, message, [text.as_bytes(), b"\n"].concat())
            }
        }
    }

    /// What to tell the program when no more can come from the peer, unless it knows.
    pub fn end(&mut self, why: String) -> Option<NetEvent> {
        let may_be_spare =
            self.socket.as_ref().is_some_and(|socket| socket.incoming.may_be_spare());
        let event = match (self.phase, self.peer) {
            (Phase::Greeting(_), _) if why.is_empty() || may_be_spare => None,
            (Phase::Greeting(peer), _) => Some(turned_away(peer, &why)),
            (Phase::Open, _) if self.socket.is_none() => Some(NetEvent::Event(Event::Offline(why))),
            (Phase::Open, Some(SERVER)) if why.is_empty() => {
                Some(NetEvent::Event(Event::Disconnect(why)))
            }
            (Phase::Open, Some(SERVER) | None) => {
                Some(NetEvent::Event(Event::Disconnect(reasons::left_server(&why))))
            }
            (Phase::Open, Some(id)) => Some(NetEvent::Event(Event::Leave(id, why))),
            (Phase::Ended | Phase::Closing, _) => return None,
        };
        self.phase = Phase::Ended;
        event
    }
}
