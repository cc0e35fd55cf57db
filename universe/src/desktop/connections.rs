//! The sockets of one launch, as the handlers' thread sees them.

use std::collections::BTreeSet;
use std::time::Instant;
use std::vec;

use crossbeam_channel::Select;
use universe_engine::error::Error;
use universe_engine::event::{Event, NetEvent, ProgramId, WorldId};

use super::alarm::Alarm;
use super::net::{Command, Listener, Net, Registration};
use super::wait::Wait;
use crate::engine::{Engine, Log, Run};
use crate::environment::Environment;
use crate::program::{Remark, SERVER};

#[derive(Default)]
pub(super) struct Connections {
    /// `None` if no program uses the network, which then costs no thread.
    net: Option<Net>,
    commands: Vec<Command>,
    /// The rest of the batch that is being handled.
    batch: vec::IntoIter<(ProgramId, NetEvent)>,
    servers: BTreeSet<ProgramId>,
    registrations: Vec<Registration>,
    alarm: Option<Alarm>,
}

impl Connections {
    /// Opens the servers' ports, and starts to register the worlds.
    pub fn open(engine: &Engine, log: &mut Log) -> Result<Connections, Error> {
        let page = Environment::read()?.page;
        let mut listeners = Vec::new();
        for run in engine.runs() {
            let Some(server) = run.program.machine.server_settings() else { continue };
            let page = page.as_deref().or(server.page.as_deref());
            let listener = Listener::open(run.id, run.settings(), server, page)?;
            for line in listener.describe() {
                log.say(&run.name, &Remark::Note(line), 0.0);
            }
            if let Some(report) = &server.report_port {
                report(listener.address.port());
            }
            listeners.push(listener);
        }
        let registrations = registrations(engine, &listeners);
        let mut connections = Connections::default();
        connections.servers.extend(listeners.iter().map(|listener| listener.program));
        if !listeners.is_empty() || !registrations.is_empty() {
            let has_worlds = engine.runs().iter().any(Run::is_world);
            let net = Net::start(listeners, registrations.clone(), has_worlds)
                .map_err(Error::io("use the network"))?;
            connections.net = Some(net);
            connections.registrations = registrations;
        }
        Ok(connections)
    }

    /// Makes one more try to register `world`.
    pub fn try_again(&mut self, world: ProgramId) {
        if let Some(registration) = self.registrations.iter().find(|it| it.program == world) {
            self.command(Command::Register(registration.clone()));
        }
    }

    pub fn send(&mut self, from: ProgramId, to: WorldId, bytes: Vec<u8>) {
        self.command(Command::Send((from, to), bytes));
    }

    /// Closes one connection, once its mail has gone.
    pub fn close(&mut self, program: ProgramId, peer: WorldId) {
        self.command(Command::Close((program, peer)));
    }

    /// Closes all connections of `program`, once their mail has gone.
    pub fn close_all(&mut self, program: ProgramId) {
        if self.servers.contains(&program) {
            self.command(Command::Stop(program));
        } else {
            self.close(program, SERVER);
        }
    }

    fn command(&mut self, command: Command) {
        if self.net.is_some() {
            self.commands.push(command);
        }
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

fn registrations(engine: &Engine, listeners: &[Listener]) -> Vec<Registration> {
    let mut registrations = Vec::new();
    for run in engine.runs() {
        let Some(world) = run.world_settings() else { continue };
        let Some(host) = world.host() else { continue };
        let server = engine.server_of(run).filter(|_| world.registers_on_this_machine());
        let listener = listeners.iter().find(|ours| server.is_some_and(|it| it.id == ours.program));
        registrations.push(Registration {
            program: run.id,
            host: host.to_owned(),
            port: listener.map_or(run.settings().port(), |listener| listener.address.port()),
            name: run.name.clone(),
            message_limit: run.settings().message_limit(),
        });
    }
    registrations
}

/// The mail of the steps before a crash still goes out.
impl Drop for Connections {
    fn drop(&mut self) {
        self.flush();
    }
}
