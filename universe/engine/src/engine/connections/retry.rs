//! Worlds that keep trying to register, once they have lost their server or never found it.

use super::NetCommand;
use crate::engine::run::Connection;
use crate::engine::{Effect, Engine};
use crate::error::Error;
use crate::event::{Event, ProgramId};
use crate::program::Remark;

/// The seconds from the end of one try to the next.
const PAUSE: f64 = 1.0;

impl Engine {
    /// Plans the next try of a world that has no connection and wants one. On the agenda the try is
    /// an `Event::Connect`, and what the old connection left there is forgotten.
    pub(in crate::engine) fn plan_try(&mut self, id: ProgramId) {
        if self.runs[id.0].connection == Connection::Closed && self.wants_server(id) {
            self.runs[id.0].connection = Connection::BetweenTries;
            self.agenda.remove_messages_for(id);
            self.agenda.add(self.now + PAUSE, id, Event::Connect);
        }
    }

    /// Forgets the planned try, if there is one.
    pub(super) fn cancel_try(&mut self, id: ProgramId) {
        if self.runs[id.0].connection == Connection::BetweenTries {
            self.runs[id.0].connection = Connection::Closed;
            self.agenda.remove_messages_for(id);
        }
    }

    /// Makes the planned try now. If it fails, the world hears nothing of it.
    pub(super) fn try_again(&mut self, id: ProgramId) -> Result<(), Error> {
        self.cancel_try(id);
        if self.wants_server(id) { self.register_anew(id) } else { Ok(()) }
    }

    pub(super) fn register_anew(&mut self, id: ProgramId) -> Result<(), Error> {
        self.agenda.remove_messages_for(id);
        let run = &self.runs[id.0];
        let server = self.server_of(run).filter(|server| server.is_running()).map(|it| it.id);
        match (&mut self.network, server) {
            (None, _) => {
                let command = self.registration(run, 1).map(NetCommand::Register);
                self.effects.extend(command.map(Effect::Net));
                self.runs[id.0].connection = Connection::Trying;
            }
            (Some(network), Some(server)) => {
                network.connect(run, &self.runs[server.0], self.now, &mut self.agenda);
                return self.succeed_in_try(id);
            }
            (Some(_), None) => self.plan_try(id),
        }
        Ok(())
    }

    pub(super) fn succeed_in_try(&mut self, id: ProgramId) -> Result<(), Error> {
        self.runs[id.0].connection = Connection::Open;
        self.say(id, Remark::Note("on-line: the server has let this world in".to_owned()));
        self.step(id, &Event::Connect)
    }

    fn wants_server(&self, id: ProgramId) -> bool {
        self.runs[id.0].is_running() && self.runs[id.0].program.machine.keeps_trying()
    }
}
