//! What programs send and receive, through the host or in memory.

mod retry;

use universe_base::Generator;
use universe_rooms::greeting::MOST_NAME_BYTES;
use universe_rooms::relay::TICK;
use universe_sexp::api::Sexp;
use universe_sexp::recycle;

use super::network::{LEAST_DELAY, MemoryNetwork};
use super::run::Connection;
use super::{Effect, Engine, Run};
use crate::error::Error;
use crate::event::{Event, NetEvent, ProgramId, WorldId};
use crate::handshake::Registration;
use crate::program::{Effects, Remark, SERVER, ServerSettings};
use crate::reasons;

/// How often a world tries to register at first. Its server may be just starting.
const FIRST_TRIES: u32 = 3;

/// A host ignores what is for a connection that it doesn't have.
#[derive(Debug)]
pub enum NetCommand {
    /// A message with its newline, for a server's world or for a world's `SERVER`.
    Send { from: ProgramId, to: WorldId, bytes: Vec<u8> },
    /// Registers a world anew. It ends in `Event::Connect`, or in `NetEvent::Gone`.
    Register(Registration),
    /// Closes a server's connection to one world, once its mail has gone.
    Drop { server: ProgramId, world: WorldId },
    /// Closes all connections of a program, once their mail has gone. A server stops listening.
    Disconnect(ProgramId),
}

/// The ports and the connections that a launch begins with.
#[derive(Default)]
pub struct Endpoints {
    pub servers: Vec<ServerPort>,
    pub worlds: Vec<Registration>,
    /// Whether it has any world, even one that does not register.
    pub has_worlds: bool,
}

pub struct ServerPort {
    pub program: ProgramId,
    pub port: u16,
    pub message_limit: usize,
    pub settings: ServerSettings,
}

impl Engine {
    /// Has worlds reach the servers of this launch in memory, and no others. `chance` delays them.
    pub fn connect_in_memory(&mut self, chance: Generator) {
        self.network.get_or_insert_with(|| MemoryNetwork::new(chance));
    }

    /// From now on each message in memory takes up to `seconds` longer.
    pub fn delay_messages(&mut self, seconds: f64) {
        if let Some(network) = &mut self.network {
            network.most_delay = seconds;
        }
    }

    /// What the host has to open. That is nothing, if the connections are in memory.
    pub fn endpoints(&self) -> Endpoints {
        let has_worlds = self.runs().any(Run::is_world);
        let mut endpoints = Endpoints { has_worlds, ..Endpoints::default() };
        for run in self.runs().filter(|_| self.network.is_none()) {
            endpoints.worlds.extend(self.registration(run, FIRST_TRIES));
            endpoints.servers.extend(run.server_settings().map(|settings| ServerPort {
                program: run.id,
                port: run.settings().port(),
                message_limit: run.settings().message_limit(),
                settings: settings.clone(),
            }));
        }
        endpoints
    }

    fn registration(&self, run: &Run, tries: u32) -> Option<Registration> {
        let world = run.world_settings()?;
        let own_server = self.server_of(run).filter(|_| world.registers_on_this_machine());
        Some(Registration {
            program: run.id,
            name: run.name.to_string(),
            room: world.room.clone(),
            host: world.host()?.to_owned(),
            port: run.settings().port(),
            own_server: own_server.map(Run::id),
            message_limit: run.settings().message_limit(),
            tries,
        })
    }

    /// The server of this launch that `world` reaches. A private one is only at localhost.
    fn server_of(&self, world: &Run) -> Option<&Run> {
        let is_local = world.world_settings()?.registers_on_this_machine();
        let is_in_reach = |server: &&Run| {
            is_local || !server.server_settings().is_some_and(ServerSettings::is_private)
        };
        self.servers().filter(is_in_reach).find(|server| world.settings().joins(server.settings()))
    }

    fn servers(&self) -> impl Iterator<Item = &Run> {
        self.runs().filter(|run| !run.is_world())
    }

    /// Begins a program's connections. For a world that can have none, it gives the reason.
    pub(super) fn connect(&mut self, id: ProgramId) -> Result<Option<String>, Error> {
        let run = &self.runs[id.0];
        let port = run.settings().port();
        let Some(settings) = run.world_settings() else {
            let has_it_first = |other: &Run| other.id < id && other.settings().port() == port;
            let is_in_use = port != 0 && self.servers().any(has_it_first);
            return if is_in_use { Err(Error::PortInUse { port }) } else { Ok(None) };
        };
        let Some(host) = settings.host() else { return Ok(None) };
        let address = reasons::server_address(host, port);
        let (has_servers, server) = (self.servers().next().is_some(), self.server_of(run));
        match (server.map(Run::id), &mut self.network) {
            (_, None) => {}
            // The test or the script plays the server's part.
            _ if !has_servers => return Ok(None),
            (None, _) => return Ok(Some(reasons::no_server(&address))),
            _ if run.name.len() > MOST_NAME_BYTES => {
                return Ok(Some(reasons::not_let_in(&address, "it closed the connection")));
            }
            (Some(server), Some(network)) => {
                network.connect(run, &self.runs[server.0], self.now, &mut self.agenda);
                if run.handles(&Event::Connect) {
                    self.agenda.add(self.now + LEAST_DELAY, id, Event::Connect);
                }
            }
        }
        self.runs[id.0].connection = Connection::Open;
        Ok(None)
    }

    pub fn receive_from_host(&mut self, id: ProgramId, event: NetEvent) -> Result<(), Error> {
        let is_trying = self.runs[id.0].connection == Connection::Trying;
        match event {
            NetEvent::Event(Event::Connect) if is_trying => return self.succeed_in_try(id),
            NetEvent::Event(_) if is_trying => {}
            // Its server stopped while it was on its way, which it could as well have just missed.
            NetEvent::Event(Event::Offline(_)) if self.has_stopped_server(id) => {
                return self.receive(id, Event::Disconnect(String::new()));
            }
            NetEvent::Event(event) => return self.receive(id, event),
            NetEvent::MsgWithBytes(world, message, bytes) => {
                let (event, size) = (Event::Msg(world, message), bytes.len());
                self.step_with(id, &event, Effects::with_received(bytes))?;
                if let Event::Msg(_, message) = event {
                    recycle(message, size);
                }
            }
            NetEvent::Warning(text) => self.say(id, Remark::Warning(text)),
            NetEvent::Gone => {
                self.runs[id.0].connection = Connection::Closed;
                self.plan_try(id);
            }
        }
        Ok(())
    }

    fn has_stopped_server(&self, id: ProgramId) -> bool {
        let world = &self.runs[id.0];
        world.world_settings().is_some_and(|settings| settings.registers_on_this_machine())
            && self.server_of(world).is_some_and(|server| server.is_stopped())
    }

    /// Gives a program an event of the network.
    pub fn receive(&mut self, id: ProgramId, event: Event) -> Result<(), Error> {
        let run = &mut self.runs[id.0];
        match run.connection {
            Connection::Closed => return Ok(()),
            Connection::BetweenTries if event == Event::Connect => return self.try_again(id),
            _ => {}
        }
        if run.is_shared() && event == Event::Receive(TICK) {
            return self.step(id, &Event::Tick);
        }
        if self.network.is_some() && matches!(event, Event::Disconnect(_)) {
            run.connection = Connection::Closed;
        }
        let remark = match &event {
            _ if !run.is_running() => None,
            Event::Disconnect(why) if why.is_empty() => {
                Some(Remark::Note("the server closed the connection".to_owned()))
            }
            Event::Disconnect(why) => Some(Remark::Warning(format!("disconnected: {why}"))),
            Event::Offline(why) => Some(Remark::Note(format!("off-line: {why}"))),
            _ => None,
        };
        if let Some(remark) = remark {
            self.say(id, remark);
        }
        self.step(id, &event)
    }

    /// Gives a world the `Disconnect` or `Offline` of a script, unless it has had one.
    pub fn cut_connection(&mut self, id: ProgramId, event: &Event) -> Result<(), Error> {
        let connection = self.runs[id.0].connection;
        if let Some(network) = &mut self.network {
            if matches!(event, Event::Offline(_)) {
                network.cancel_arrival(id, &mut self.agenda);
            }
            if connection == Connection::Open {
                self.runs[id.0].connection = Connection::Closed;
                network.close((id, SERVER), "", self.now, &mut self.agenda);
            }
        }
        match connection {
            Connection::Open | Connection::None => self.step(id, event),
            _ => Ok(()),
        }
    }

    /// Gives a world the `Connect` of a script. With a server at hand, it only brings the next try forward.
    pub fn let_in(&mut self, id: ProgramId) -> Result<(), Error> {
        match self.runs[id.0].connection {
            Connection::None => self.step(id, &Event::Connect),
            Connection::BetweenTries => self.try_again(id),
            Connection::Closed if self.runs[id.0].is_shared() => self.register_anew(id),
            _ => Ok(()),
        }
    }

    /// Sends a world's server `message`, whatever the world's handlers would do.
    pub fn send(&mut self, id: ProgramId, message: &Sexp) {
        let mut effects = Effects::default();
        effects.send(SERVER, message, self.runs[id.0].settings().message_limit());
        self.carry_out(id, effects);
    }

    /// Hands over the oldest message in memory, if it comes by `time`. Says whether it did.
    pub fn deliver_message(&mut self, time: f64) -> Result<bool, Error> {
        let Some(due) = self.agenda.pop_message_by(time) else { return Ok(false) };
        self.receive(due.program, due.event).map(|()| true)
    }

    pub(super) fn carry_out(&mut self, id: ProgramId, effects: Effects) {
        for remark in effects.remarks {
            self.say(id, remark);
        }
        for sound in effects.sounds {
            self.effects.push_back(Effect::Play(id, sound));
        }
        if let Some(failure) = effects.survived {
            self.runs[id.0].survived.get_or_insert(failure);
        }
        // What a world says before it knows of a new connection is not meant for that one.
        let is_trying = self.runs[id.0].connection == Connection::Trying;
        for (to, bytes) in effects.mail.into_iter().filter(|_| !is_trying) {
            if let Some(network) = &mut self.network {
                network.send((id, to), &bytes, self.now, &mut self.agenda);
            }
            self.effects.push_back(Effect::Net(NetCommand::Send { from: id, to, bytes }));
        }
        for world in effects.drops {
            if let Some(network) = &mut self.network {
                network.close((id, world), "", self.now, &mut self.agenda);
            }
            self.effects.push_back(Effect::Net(NetCommand::Drop { server: id, world }));
        }
    }

    /// Closes all connections of a program, once their mail has gone.
    pub(super) fn disconnect(&mut self, id: ProgramId) {
        self.cancel_try(id);
        if let Some(network) = &mut self.network {
            for address in network.addresses_of(id) {
                network.close(address, "", self.now, &mut self.agenda);
            }
        }
        self.effects.push_back(Effect::Net(NetCommand::Disconnect(id)));
    }
}
