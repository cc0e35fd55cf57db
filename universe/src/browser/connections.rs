//! The connections of a page's worlds to the server that handed out the page.

use std::collections::BTreeMap;
use std::fmt::Display;

use universe_engine::event::{Event, NetEvent, ProgramId};
use universe_sexp::api::{Sexp, SexpError};
use universe_sexp::{Reader, excerpt};

use super::messages::{SocketMessage, ToPage};
use crate::engine::handshake::{OKAY, greeting};
use crate::engine::{Run, reasons};

#[derive(Default)]
pub(super) struct Connections(BTreeMap<ProgramId, Connection>);

struct Connection {
    reader: Reader,
    /// The greeting and the first mail, until the socket is open.
    unsent: Option<Vec<u8>>,
    is_registered: bool,
}

impl Connections {
    /// Starts to register the worlds that have a server, whatever host and port they name.
    pub fn open(runs: &[Run]) -> Connections {
        let mut connections = Connections::default();
        for run in runs {
            if run.world_settings().is_some_and(|settings| settings.host.is_some()) {
                connections.connect(run);
            }
        }
        connections
    }

    /// Starts one try to register a world.
    pub fn connect(&mut self, run: &Run) {
        let reader = Reader::new(run.settings().message_limit());
        let unsent = Some(greeting(&run.name).into_bytes());
        self.0.insert(run.id, Connection { reader, unsent, is_registered: false });
        ToPage::Connect(run.id).post();
    }

    pub fn send(&mut self, world: ProgramId, bytes: Vec<u8>) {
        match self.0.get_mut(&world) {
            Some(Connection { unsent: Some(unsent), .. }) => unsent.extend(bytes),
            Some(_) => ToPage::Send(world, &bytes).post(),
            None => {}
        }
    }

    /// Closes the world's connection, if it has one, and gives the event that says so.
    pub fn close(&mut self, world: ProgramId) -> Option<NetEvent> {
        self.0.remove(&world)?;
        ToPage::Disconnect(world).post();
        Some(NetEvent::Gone)
    }

    /// What `message` means to the world.
    pub fn events_of(&mut self, world: ProgramId, message: SocketMessage) -> Vec<NetEvent> {
        let Some(connection) = self.0.get_mut(&world) else { return Vec::new() };
        let mut events = Vec::new();
        let outcome = match message {
            SocketMessage::Open => {
                ToPage::Send(world, &connection.unsent.take().unwrap_or_default()).post();
                Ok(())
            }
            SocketMessage::Bytes(bytes) => connection.read(&bytes, &mut events),
            SocketMessage::Closed(why) => connection.read_to_end(why, &mut events),
        };
        if let Err(last) = outcome {
            events.push(NetEvent::Event(last));
            events.extend(self.close(world));
        }
        events
    }
}

/// Each `Err` here is the event that ends the connection.
impl Connection {
    fn read(&mut self, bytes: &[u8], events: &mut Vec<NetEvent>) -> Result<(), Event> {
        self.reader.feed(bytes);
        while let Some((message, _size)) = self.reader.next().map_err(|it| self.refuse(it))? {
            self.receive(message, events)?;
        }
        Ok(())
    }

    fn read_to_end(&mut self, why: String, events: &mut Vec<NetEvent>) -> Result<(), Event> {
        if !why.is_empty() {
            return Err(if self.is_registered { self.give_up(why) } else { Event::Offline(why) });
        }
        while let Some(message) = self.reader.finish().map_err(|it| self.refuse(it))? {
            self.receive(message, events)?;
        }
        match self.is_registered {
            true => Err(Event::Disconnect(why)),
            false => Err(self.give_up("it closed the connection")),
        }
    }

    fn receive(&mut self, message: Sexp, events: &mut Vec<NetEvent>) -> Result<(), Event> {
        if self.is_registered {
            events.push(NetEvent::Event(Event::Receive(message)));
        } else if message.to_string() == OKAY {
            self.is_registered = true;
            events.push(NetEvent::Event(Event::Connect));
        } else {
            return Err(self.give_up(format!("it answered {}", excerpt(&message))));
        }
        Ok(())
    }

    fn refuse(&self, error: SexpError) -> Event {
        self.give_up(reasons::bad_message(error))
    }

    fn give_up(&self, why: impl Display) -> Event {
        match self.is_registered {
            true => Event::Disconnect(reasons::left_server(&why.to_string())),
            false => Event::Offline(reasons::not_let_in("this page's server", why)),
        }
    }
}
