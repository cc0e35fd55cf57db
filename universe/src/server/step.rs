//! What each event does to a server.

use std::fmt::Debug;
use std::rc::Rc;

use universe_base::status::with_detail;
use universe_engine::event::{Event, WorldId};
use universe_engine::program::{
    Company, Effects, Failure, HandlerName, Machine, ServerSettings, Settings, State, receive,
};
use universe_engine::saved::Slot;
use universe_sexp::api::Sexp;
use universe_sexp::excerpt;

use super::{Bundle, Clause, IWorld, Universe};

impl<U: Clone + Debug + 'static> Universe<U> {
    fn react<A>(
        &mut self,
        clause: Clause<U, A>,
        data: A,
        out: &mut Effects,
    ) -> Result<(), Failure> {
        let Some(handler) = clause else { return Ok(()) };
        let bundle = handler.call(|handle| handle(self.state.take(), data))?;
        self.unpack(bundle, handler.name, None, out)
    }

    fn react_to(
        &mut self,
        clause: Clause<U, IWorld>,
        world: IWorld,
        out: &mut Effects,
    ) -> Result<(), Failure> {
        with_detail(&|| format!("the world: {world}"), || self.react(clause, world, out))
    }

    fn receive(&mut self, id: WorldId, message: &Sexp, out: &mut Effects) -> Result<(), Failure> {
        // A dropped world's last messages may still have been on their way.
        let Some(&world) = self.worlds.get(&id) else { return Ok(()) };
        if self.server_settings.log_traffic {
            out.trace(format!("from {world}: {}", excerpt(message)));
        }
        let Some(handler) = &self.on_msg else { return Ok(()) };
        let detail = || format!("the message: {} from {world}", excerpt(message));
        let received = with_detail(&detail, || {
            receive(handler, &mut self.state, (world, &world, message), &mut out.remarks)
        })?;
        match received {
            Some(bundle) => self.unpack(bundle, handler.name, Some(message), out),
            None => Ok(()),
        }
    }

    fn unpack(
        &mut self,
        bundle: Bundle<U>,
        by: HandlerName,
        received: Option<&Sexp>,
        out: &mut Effects,
    ) -> Result<(), Failure> {
        self.state.put(bundle.state, Some(by))?;
        self.stopped = bundle.stops;
        out.survived = out.survived.take().or(bundle.survived);
        out.remarks.extend(bundle.log);
        if let Some(describe) = &self.to_string {
            out.trace(describe.call(|describe| describe(self.state.get()))?);
        }
        let limit = self.settings.message_limit();
        for to in &bundle.passes_on_to {
            match received {
                Some(message) if self.announce_mail(to, message, out) => {
                    out.pass_on(to.id, message, limit)
                }
                Some(_) => {}
                None => out.warn(format!("{by} has no message to pass on; only on_msg has")),
            }
        }
        for mail in &bundle.mails {
            if self.announce_mail(&mail.to, &mail.message, out) {
                out.send(mail.to.id, &mail.message, limit);
            }
        }
        for world in bundle.drops.iter().filter_map(|world| self.worlds.remove(&world.id)) {
            out.note(format!("{world} was dropped"));
            out.drops.push(world.id);
        }
        Ok(())
    }

    /// Says whether `to` is still there to get `message`, and then logs it if the traffic is logged.
    fn announce_mail(&self, to: &IWorld, message: &Sexp, out: &mut Effects) -> bool {
        let is_there = self.worlds.contains_key(&to.id);
        if is_there && self.server_settings.log_traffic {
            out.trace(format!("to {to}: {}", excerpt(message)));
        }
        is_there
    }
}

impl<U: Clone + Debug + 'static> Machine for Universe<U> {
    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn server_settings(&self) -> Option<&ServerSettings> {
        Some(&self.server_settings)
    }

    fn start(&mut self) -> Result<(), Failure> {
        if self.server_settings.restart_when_empty {
            self.initial = Some(Rc::new(self.state.get().clone()));
        }
        self.state.check_initial()
    }

    fn handles(&self, event: &Event) -> bool {
        match event {
            Event::Tick => self.on_tick.is_some(),
            _ => matches!(event, Event::New(..) | Event::Msg(..) | Event::Leave(..)),
        }
    }

    fn step(&mut self, event: &Event, out: &mut Effects) -> Result<(), Failure> {
        let had_worlds = !self.worlds.is_empty() || matches!(event, Event::New(..));
        match event {
            Event::Tick => self.react(self.on_tick.clone(), (), out)?,
            Event::New(id, name) => {
                let world = IWorld::new(*id, name);
                self.worlds.insert(*id, world);
                out.note(format!("{world} arrived"));
                self.react_to(self.on_new.clone(), world, out)?;
            }
            Event::Msg(id, message) => self.receive(*id, message, out)?,
            Event::Leave(id, why) => {
                let Some(world) = self.worlds.remove(id) else { return Ok(()) };
                let separator = if why.is_empty() { "" } else { ": " };
                out.note(format!("{world} left{separator}{why}"));
                self.react_to(self.on_disconnect.clone(), world, out)?;
            }
            _ => {}
        }
        match &self.initial {
            Some(initial) if had_worlds && self.worlds.is_empty() && !self.stopped => {
                self.state.put(U::clone(initial), None)
            }
            _ => Ok(()),
        }
    }

    fn has_music_or_memory(&self) -> bool {
        !self.memory.is_empty()
    }

    fn to_remember(&self) -> Result<Vec<(&Slot, Sexp)>, Failure> {
        self.memory.values(self.state.get())
    }

    fn company_of(&self, world: WorldId) -> Company {
        (self.company_of)(self.state.get(), world)
    }

    fn stop(&mut self) {
        self.stopped = true;
    }

    fn is_stopped(&self) -> bool {
        self.stopped
    }

    fn state(&self) -> &dyn State {
        self.state.get()
    }

    fn boxed_clone(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
