//! The sockets of one launch, as the handlers' thread sees them.

use std::collections::BTreeMap;
use std::time::Instant;
use std::vec;

use crossbeam_channel::Select;
use universe_engine::error::Error;
use universe_engine::event::{Event, NetEvent, ProgramId, WorldId};
use universe_engine::handshake::Registration;
use universe_engine::program::{DEFAULT_PORT, SERVER};
use universe_engine::{Endpoints, NetCommand};

use super::alarm::Alarm;
use super::net::{Command, Listener, Net};
use super::wait::Wait;
use crate::environment::{Environment, Hosting};
use crate::protocol::Fact;

#[derive(Default)]
pub(super) struct Connections {
    /// `None` if no program uses the network, which then costs no thread.
    net: Option<Net>,
    commands: Vec<Command>,
    /// The rest of the batch that is being handled.
    batch: vec::IntoIter<(ProgramId, NetEvent)>,
    /// The port on which each server listens.
    ports: BTreeMap<ProgramId, u16>,
    alarm: Option<Alarm>,
}

impl Connections {
    /// Opens the servers' ports, and starts to register the worlds. Gives lines for the servers' logs.
    pub fn open(&mut self, endpoints: Endpoints) -> Result<Vec<(ProgramId, String)>, Error> {
        let Environment { page, hosting, .. } = Environment::read()?;
        let (mut listeners, mut lines) = (Vec::new(), Vec::new());
        for mut server in endpoints.servers {
            if let Some(Hosting { is_public, port }) = hosting {
                let own_port = Some(server.port).filter(|port| *port != 0);
                server.port = port.or(own_port).unwrap_or(DEFAULT_PORT);
                (server.settings.public, server.settings.address) = (is_public, None);
            }
            let listener =
                Listener::open(&server, page.as_deref().or(server.settings.page.as_deref()))?;
            match hosting {
                Some(_) => Fact::Listening(listener.address.port()).tell(),
                None => {
                    lines.extend(listener.describe().into_iter().map(|it| (server.program, it)))
                }
            }
            if let Some(report) = &server.settings.report_port {
                report(listener.address.port());
            }
            self.ports.insert(server.program, listener.address.port());
            listeners.push(listener);
        }
        let worlds: Vec<_> =
            endpoints.worlds.into_iter().map(|it| self.with_real_port(it)).collect();
        if !listeners.is_empty() || !worlds.is_empty() {
            let net = Net::start(listeners, worlds, endpoints.has_worlds);
            self.net = Some(net.map_err(Error::io("use the network"))?);
        }
        Ok(lines)
    }

    /// The world's own server may have asked for any free port.
    fn with_real_port(&self, world: Registration) -> Registration {
        let port = world.own_server.and_then(|server| self.ports.get(&server).copied());
        Registration { port: port.unwrap_or(world.port), ..world }
    }

    pub fn send(&mut self, command: NetCommand) {
        let command = match command {
            NetCommand::Send { from, to, bytes } => Command::Send((from, to), bytes),
            NetCommand::Register(world) => Command::Register(self.with_real_port(world)),
            NetCommand::Drop { server, world } => Command::Close((server, world)),
            NetCommand::Disconnect(id) if self.ports.contains_key(&id) => Command::Stop(id),
            NetCommand::Disconnect(id) => Command::Close((id, SERVER)),
        };
        if self.net.is_some() {
            self.commands.push(command);
        }
    }

    /// Closes one connection, once its mail has gone.
    fn close(&mut self, program: ProgramId, peer: WorldId) {
        self.commands.push(Command::Close((program, peer)));
    }

    pub fn flush(&mut self) {
        if let Some(net) = self.net.as_mut().filter(|_| !self.commands.is_empty()) {
            net.send(&mut self.commands);
        }
    }

    /// The next event that has come. Mail goes out between batches.
    pub fn next_event(&mut self) -> Option<(ProgramId, NetEvent)> {
        if self.batch.len() == 0 {
            self.flush();
            self.batch = self.net.as_mut()?.try_receive()?.into_iter();
        }
        let (program, event) = self.batch.next()?;
        // The peer has said all, and so the answers to it are all on their way.
        match event {
            NetEvent::Event(Event::Leave(world, _)) => self.close(program, world),
            NetEvent::Event(Event::Disconnect(_)) => self.close(program, SERVER),
            _ => {}
        }
        Some((program, event))
    }

    /// Has `wait` end when an event has come.
    pub fn shorten(&self, wait: &mut Wait) {
        wait.network = self.net.as_ref().map(|net| net.events.clone());
        if self.batch.len() > 0 {
            wait.end_by(Instant::now());
        }
    }

    /// Sleeps until `wait` is over, in a launch that has no windows.
    pub fn sleep(&mut self, mut wait: Wait) -> Result<(), Error> {
        let Some(net) = self.net.as_mut().filter(|net| !net.has_thread()) else {
            wait.sleep(Select::new());
            return Ok(());
        };
        let until = wait.until.take();
        if self.alarm.as_ref().is_none_or(Alarm::has_rung) {
            wait.network = None;
            self.alarm = Some(Alarm::set(wait, net.waker()).map_err(Error::io("start a thread"))?);
        }
        net.sleep(until);
        Ok(())
    }
}
