//! What programs send and receive, through the host or in memory.

use universe_engine::error::Error;
use universe_engine::event::{Event, NetEvent, ProgramId};
use universe_sexp::recycle;

use super::network::LEAST_DELAY;
use super::run::Connection;
use super::{Engine, Output, Run, reasons};
use crate::program::{Effects, Remark, SERVER};
use crate::server::MOST_NAME_BYTES;

impl Engine {
    /// The server of this launch on whose port `world` looks.
    pub fn server_of(&self, world: &Run) -> Option<&Run> {
        self.servers().find(|server| world.settings().joins(server.settings()))
    }

    fn servers(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| !run.is_world())
    }

    /// Begins the connection of a world that registers, or says why it can't.
    pub(super) fn connect(&mut self, id: ProgramId) -> Result<(), String> {
        let run = &self.runs[id.0];
        let Some(settings) = run.world_settings() else {
            self.warn_of_shared_port(id);
            return Ok(());
        };
        let Some(host) = settings.host().filter(|_| !self.lines.is_alone) else { return Ok(()) };
        if self.network.is_none() {
            self.runs[id.0].connection = Connection::Open;
            return Ok(());
        }
        // With no server here, the test or the script plays that part.
        if self.servers().next().is_none() {
            return Ok(());
        }
        let address = reasons::server_address(host, run.settings().port());
        let server = self.server_of(run).ok_or_else(|| reasons::no_server(&address))?.id;
        if run.name.len() > MOST_NAME_BYTES {
            return Err(reasons::not_let_in(&address, "it closed the connection"));
        }
        if let Some(network) = &mut self.network {
            network.connect(run, &self.runs[server.0], self.now, &mut self.agenda);
        }
        if run.program.handles(&Event::Connect) {
            self.agenda.add(self.now + LEAST_DELAY, id, Event::Connect);
        }
        self.runs[id.0].connection = Connection::Open;
        self.warn_of_private_server(id, server);
        Ok(())
    }

    /// On real sockets the world would be off-line. Simulations have always let it in.
    fn warn_of_private_server(&mut self, id: ProgramId, server: ProgramId) {
        let server = self.runs[server.0].program.machine.server_settings();
        let is_private = server.is_some_and(|it| !it.public && it.address.is_none());
        let world = self.runs[id.0].world_settings();
        if is_private && world.is_some_and(|it| !it.registers_on_this_machine()) {
            let warning = "a real run would be off-line, as this world's host is not localhost \
                           and its server is not public";
            self.say(id, Remark::Warning(warning.to_owned()));
        }
    }

    /// On real sockets this is an error. Simulations have always allowed it.
    fn warn_of_shared_port(&mut self, id: ProgramId) {
        let port = self.runs[id.0].settings().port();
        let has_it_first = |other: &Run| other.id < id && other.settings().port() == port;
        if port != 0 && !self.lines.is_alone && self.servers().any(has_it_first) {
            let error = Error::port_in_use(port);
            self.say(id, Remark::Warning(format!("a real run would fail, as {error}")));
        }
    }

    pub(super) fn receive_from_host(
        &mut self,
        id: ProgramId,
        event: NetEvent,
    ) -> Result<(), Error> {
        let is_trying = self.runs[id.0].connection == Connection::Trying;
        match event {
            NetEvent::Event(Event::Connect) if is_trying => return self.succeed_in_try(id),
            NetEvent::Event(_) if is_trying => {}
            // Its server stopped while it was on its way, which it could as well have just missed.
            NetEvent::Event(Event::Offline(_)) if self.has_stopped_server(id) => {
                return self.receive(id, Event::Disconnect(String::new()));
            }
            NetEvent::Event(event) => return self.receive(id, event),
            NetEvent::MsgWithBytes(world, message, _) if self.watch.is_some() => {
                return self.receive(id, Event::Msg(world, message));
            }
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
    pub(super) fn receive(&mut self, id: ProgramId, event: Event) -> Result<(), Error> {
        let run = &mut self.runs[id.0];
        match run.connection {
            Connection::Closed => return Ok(()),
            Connection::BetweenTries if event == Event::Connect => return self.try_again(id),
            _ => {}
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

    /// Cuts a world's connection in memory. Says whether it has yet to learn that it has none.
    pub(super) fn cut_connection(&mut self, id: ProgramId) -> bool {
        let connection = self.runs[id.0].connection;
        if connection == Connection::Open {
            self.runs[id.0].connection = Connection::Closed;
            if let Some(network) = &mut self.network {
                network.close((id, SERVER), "", self.now, &mut self.agenda);
            }
        }
        matches!(connection, Connection::Open | Connection::None)
    }

    /// Plays a `(connect)` line. With a server at hand, it only brings the next try forward.
    pub(super) fn play_connect(&mut self, id: ProgramId) -> Result<(), Error> {
        match self.runs[id.0].connection {
            Connection::None => self.step(id, &Event::Connect),
            Connection::BetweenTries => self.try_again(id),
            _ => Ok(()),
        }
    }

    pub(super) fn carry_out(&mut self, id: ProgramId, effects: Effects) {
        for remark in effects.remarks {
            self.say(id, remark);
        }
        for sound in effects.sounds {
            self.play_sound(id, sound);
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
            self.outputs.push_back(Output::Send { from: id, to, bytes });
        }
        for world in effects.drops {
            if let Some(network) = &mut self.network {
                network.close((id, world), "", self.now, &mut self.agenda);
            }
            self.outputs.push_back(Output::Drop { server: id, world });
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
        self.outputs.push_back(Output::Disconnect(id));
    }
}
