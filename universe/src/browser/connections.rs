//! The connections of a page's worlds to the server that handed out the page, whatever host and
//! port they name.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use universe_engine::event::{Event, NetEvent, ProgramId};
use universe_engine::handshake::{Handshake, Heard, Progress, SECONDS_BETWEEN_TRIES};
use universe_engine::{NetCommand, reasons};
use universe_sexp::Reader;

use crate::worker::imports::now;
use crate::worker::messages::{SocketMessage, ToPage};

#[derive(Default)]
pub(super) struct Connections {
    /// What the page has said of its sockets.
    pub unread: VecDeque<(ProgramId, SocketMessage)>,
    connections: BTreeMap<ProgramId, Connection>,
    events: VecDeque<(ProgramId, NetEvent)>,
}

enum Connection {
    Registering(Registering),
    Open(Reader),
}

struct Registering {
    handshake: Handshake,
    /// `None` while a try is under way.
    next_try: Option<f64>,
    /// What to send once the socket is open.
    greeting: String,
    /// What to send once the world is let in.
    mail: Vec<u8>,
    /// Whether the world has ended, and only its mail is left to go.
    is_closing: bool,
}

impl Registering {
    fn deadline(&self) -> f64 {
        self.next_try.unwrap_or(self.handshake.deadline())
    }
}

impl Connections {
    pub fn send(&mut self, command: NetCommand) {
        match command {
            NetCommand::Register(world) => {
                let id = world.program;
                let registering = Registering {
                    handshake: Handshake::new("this page's server".to_owned(), world),
                    next_try: Some(now()),
                    greeting: String::new(),
                    mail: Vec::new(),
                    is_closing: false,
                };
                self.connections.insert(id, Connection::Registering(registering));
            }
            NetCommand::Send { from, bytes, .. } => match self.connections.get_mut(&from) {
                Some(Connection::Registering(registering)) => registering.mail.extend(bytes),
                Some(Connection::Open(_)) => ToPage::Send(from, &bytes).post(),
                None => {}
            },
            NetCommand::Disconnect(world) => match self.connections.get_mut(&world) {
                Some(Connection::Registering(it)) if !it.mail.is_empty() => it.is_closing = true,
                Some(_) => self.close(world, None),
                None => {}
            },
            // A server in a page has its worlds in memory.
            NetCommand::Drop { .. } => {}
        }
    }

    /// When `next_event` next has something to do.
    pub fn deadline(&self) -> Option<f64> {
        let has_news = !self.unread.is_empty() || !self.events.is_empty();
        if has_news { Some(0.0) } else { self.most_urgent().map(|(_, time)| time) }
    }

    pub fn next_event(&mut self) -> Option<(ProgramId, NetEvent)> {
        while self.events.is_empty() {
            match self.unread.pop_front() {
                Some((world, message)) => self.take(world, message),
                None => self.meet_deadline(self.most_urgent().filter(|it| it.1 <= now())?.0),
            }
        }
        self.events.pop_front()
    }

    fn most_urgent(&self) -> Option<(ProgramId, f64)> {
        let deadlines =
            self.connections.iter().filter_map(|(world, connection)| match connection {
                Connection::Registering(registering) => Some((*world, registering.deadline())),
                Connection::Open(_) => None,
            });
        deadlines.min_by(|one, other| one.1.total_cmp(&other.1))
    }

    fn meet_deadline(&mut self, world: ProgramId) {
        match self.connections.get_mut(&world) {
            Some(Connection::Registering(it)) if it.next_try.is_some() => {
                (it.next_try, it.greeting) = (None, it.handshake.begin_try(now()));
                ToPage::Connect(world).post();
            }
            _ => self.hear(world, Heard::Nothing),
        }
    }

    fn take(&mut self, world: ProgramId, message: SocketMessage) {
        match (self.connections.get_mut(&world), message) {
            (Some(Connection::Open(reader)), SocketMessage::Bytes(bytes)) => {
                reader.feed(&bytes);
                self.read(world, false);
            }
            (Some(Connection::Open(_)), SocketMessage::Closed(why)) if why.is_empty() => {
                self.read(world, true);
            }
            (Some(Connection::Open(_)), SocketMessage::Closed(why)) => {
                self.close(world, Some(Event::Disconnect(reasons::left_server(&why))));
            }
            (Some(Connection::Registering(it)), message) if it.next_try.is_none() => {
                match message {
                    SocketMessage::Open => ToPage::Send(world, it.greeting.as_bytes()).post(),
                    SocketMessage::Bytes(bytes) => self.hear(world, Heard::Bytes(&bytes)),
                    SocketMessage::Closed(why) if why.is_empty() => self.hear(world, Heard::Closed),
                    SocketMessage::Closed(why) => self.hear(world, Heard::Unreachable(why)),
                }
            }
            _ => {}
        }
    }

    fn hear(&mut self, world: ProgramId, heard: Heard) {
        let Some(Connection::Registering(it)) = self.connections.get_mut(&world) else { return };
        match it.handshake.hear(heard) {
            Progress::Waiting => {}
            Progress::TryAgain => {
                it.next_try = Some(now() + SECONDS_BETWEEN_TRIES);
                ToPage::Disconnect(world).post();
            }
            Progress::GivenUp(why) => self.close(world, Some(Event::Offline(why))),
            Progress::LetIn(reader) => {
                if !it.mail.is_empty() {
                    ToPage::Send(world, &mem::take(&mut it.mail)).post();
                }
                if it.is_closing {
                    return self.close(world, None);
                }
                self.connections.insert(world, Connection::Open(reader));
                self.events.push_back((world, NetEvent::Event(Event::Connect)));
                self.read(world, false);
            }
        }
    }

    fn read(&mut self, world: ProgramId, has_ended: bool) {
        let Some(Connection::Open(reader)) = self.connections.get_mut(&world) else { return };
        let why = loop {
            let next = match has_ended {
                true => reader.finish(),
                false => reader.next_message().map(|next| next.map(|(message, _size)| message)),
            };
            match next {
                Ok(Some(it)) => self.events.push_back((world, NetEvent::Event(Event::Receive(it)))),
                Ok(None) if has_ended => break String::new(),
                Ok(None) => return,
                Err(error) => break reasons::left_server(&reasons::bad_message(error)),
            }
        };
        self.close(world, Some(Event::Disconnect(why)));
    }

    /// Ends a connection, with the `last` event for its world.
    fn close(&mut self, world: ProgramId, last: Option<Event>) {
        self.connections.remove(&world);
        ToPage::Disconnect(world).post();
        self.events.extend(last.map(|event| (world, NetEvent::Event(event))));
        self.events.push_back((world, NetEvent::Gone));
    }
}
