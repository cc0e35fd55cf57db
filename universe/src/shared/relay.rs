//! The relay, as a server that the engine can run.

use universe_base::Generator;
use universe_engine::event::Event;
use universe_engine::program::{
    Effects, Failure, Machine, Remark, ServerSettings, Settings, State, lent_generator,
};
use universe_rooms::greeting::Knock;
use universe_rooms::relay::{Post, Relay};

use crate::environment::Environment;

#[derive(Clone)]
pub(super) struct RelayProgram {
    relay: Relay,
    /// That of the world whose arrival is the next event.
    knock: Option<Knock>,
    /// Whether its players come from outside, and so must be pages.
    is_hosted: bool,
    settings: Settings,
    server_settings: ServerSettings,
}

impl RelayProgram {
    pub fn new(tick_period: Option<f64>) -> RelayProgram {
        RelayProgram {
            relay: Relay::new(Generator::new(0)),
            knock: None,
            is_hosted: Environment::is_hosted(),
            settings: Settings { tick_period, ..Settings::default() },
            server_settings: ServerSettings::default(),
        }
    }
}

impl Machine for RelayProgram {
    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn server_settings(&self) -> Option<&ServerSettings> {
        Some(&self.server_settings)
    }

    fn start(&mut self) -> Result<(), Failure> {
        self.relay = Relay::new(lent_generator().expect("a program starts with its generator"));
        Ok(())
    }

    fn handles(&self, event: &Event) -> bool {
        matches!(event, Event::Tick | Event::New(..) | Event::Msg(..) | Event::Leave(..))
    }

    fn step(&mut self, event: &Event, out: &mut Effects) -> Result<(), Failure> {
        let (mut post, knock) = (Post::default(), self.knock.take().unwrap_or_default());
        match event {
            Event::Tick => self.relay.advance(self.settings.tick_period(), &mut post),
            Event::New(id, name) if self.is_hosted && knock.ticket.is_none() => {
                out.warn(format!(
                    "turned {name:?} away: only its own page can play a shared world"
                ));
                post.drops.push(*id);
            }
            Event::New(id, name) => self.relay.arrive(*id, name, knock, &mut post),
            Event::Msg(id, message) => {
                self.knock = Knock::read(message);
                self.relay.hear(*id, message, &mut post);
            }
            Event::Leave(id, _) => self.relay.leave(*id, &mut post),
            _ => {}
        }
        (out.mail, out.drops) = (post.mail, post.drops);
        out.remarks.extend(post.notes.into_iter().map(Remark::Note));
        Ok(())
    }

    fn is_stopped(&self) -> bool {
        false
    }

    fn state(&self) -> &dyn State {
        &self.relay
    }

    fn boxed_clone(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
