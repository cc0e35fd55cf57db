//! The way into a server. Worlds that ask for a room get a copy of the server for themselves, and
//! pages are told whom they play. The server's handlers know nothing of either.

mod guests;

use std::collections::BTreeMap;

use guests::{Guest, Guests, Page, Stage};
use universe_engine::event::{Event, WorldId};
use universe_engine::program::{
    Company, Effects, Failure, HandlerName, Machine, ServerSettings, Settings, State, guarded,
};
use universe_engine::saved::Slot;
use universe_rooms::MOST_ROOMS;
use universe_rooms::door::{Notice, Refusal, Signal};
use universe_rooms::greeting::{Knock, plain_name};
use universe_sexp::api::Sexp;

use crate::environment::Environment;

/// The key of the room for anyone. Others have their code, or `#` and a number for partners who
/// have found each other again.
const ANYONE: &str = "";

#[derive(Clone)]
pub(crate) struct Hall {
    /// The server for anyone. It alone is shown.
    main: Box<dyn Machine>,
    /// The server as it started, unless it saves.
    fresh: Option<Box<dyn Machine>>,
    rooms: BTreeMap<String, Box<dyn Machine>>,
    guests: Guests,
    /// That of the world whose arrival is the next event.
    knock: Option<(WorldId, Knock)>,
    saves: bool,
    /// Whether `main` is replaced when it stops. One that saves data must end, to read that again.
    renews_main: bool,
}

impl Hall {
    pub fn around(main: Box<dyn Machine>) -> Box<dyn Machine> {
        let (rooms, guests) = (BTreeMap::new(), Guests::default());
        let saves = main.server_settings().is_some_and(|settings| settings.saves);
        let renews_main = Environment::is_hosted() && !saves;
        Box::new(Hall { main, fresh: None, rooms, guests, knock: None, saves, renews_main })
    }

    fn arrive(&mut self, id: WorldId, name: &str, out: &mut Effects) -> Result<(), Failure> {
        let knock = self.knock.take().filter(|it| it.0 == id).map(|it| it.1).unwrap_or_default();
        if let Some(earlier) = self.guests.with_ticket(&knock) {
            out.mail.push((earlier, Notice::Moved.to_bytes()));
            self.leave(earlier, "it came again", out)?;
            out.drops.push(earlier);
        }
        let partners = self.guests.waiting_for(&knock);
        // In a room of their own, partners would lose what their server saves.
        let stay = partners.is_empty() || self.saves;
        let room = if stay { knock.code.clone() } else { format!("#{id}") };
        if let Some(why) = self.refusal(&knock, &room) {
            out.note(format!("turned {name:?} away from room {}: {why}", knock.code));
            out.mail.push((id, Notice::Refused(why).to_bytes()));
            out.drops.push(id);
            return Ok(());
        }
        let Some(ticket) = knock.ticket else {
            self.guests.add(id, Guest::new(name.to_owned(), knock.code, room, None));
            return self.enter(id, out);
        };
        for partner in &partners {
            self.guests.move_to(*partner, &room);
            self.welcome(*partner, true, out);
        }
        self.guests
            .add(id, Guest::new(plain_name(name), knock.code, room, Some(Page::new(ticket))));
        self.welcome(id, !partners.is_empty(), out);
        Ok(())
    }

    fn refusal(&self, knock: &Knock, room: &str) -> Option<Refusal> {
        if room != ANYONE && self.saves {
            return Some(Refusal::ServerSaves);
        }
        let too_many =
            self.guests.count_rooms() > MOST_ROOMS && self.guests.of(room).next().is_none();
        let too_many = (too_many && room != ANYONE).then_some(Refusal::TooManyRooms);
        too_many.or_else(|| Refusal::of(knock.wish, self.guests.has_code(&knock.code)))
    }

    fn welcome(&mut self, id: WorldId, is_back: bool, out: &mut Effects) {
        let place = self.guests.give_place(id, &self.company_of(id));
        out.mail.push((id, Notice::Welcome { place, seed: None, is_back }.to_bytes()));
    }

    /// Tells the server of a guest's room that the guest has come.
    fn enter(&mut self, id: WorldId, out: &mut Effects) -> Result<(), Failure> {
        let Some(guest) = self.guests.get_mut(id) else { return Ok(()) };
        guest.stage = Stage::Inside;
        let (room, event) = (guest.room.clone(), Event::New(id, guest.name.clone()));
        if room != ANYONE && !self.rooms.contains_key(&room) {
            let server = self.fresh_server()?;
            self.rooms.insert(room.clone(), server);
        }
        self.step_room(&room, &event, None, out)?;
        self.guests.tell_all(id, &self.company_of(id), out);
        Ok(())
    }

    fn hear(
        &mut self,
        id: WorldId,
        event: &Event,
        message: &Sexp,
        out: &mut Effects,
    ) -> Result<(), Failure> {
        let Some(guest) = self.guests.get_mut(id) else {
            self.knock = Knock::read(message).map(|knock| (id, knock));
            return Ok(());
        };
        let signal = guest.page.as_mut().and_then(|page| Some((Signal::read(message)?, page)));
        match (signal, &guest.stage) {
            (None, Stage::Inside) => {
                let room = guest.room.clone();
                self.step_room(&room, event, None, out)?;
            }
            (Some((Signal::Enter, _)), Stage::Outside) => self.enter(id, out)?,
            (Some((Signal::Beat(presence), page)), _) => {
                let has_changed = page.pulse.beat(presence);
                let tell = if has_changed { Guests::tell_all } else { Guests::tell };
                tell(&self.guests, id, &self.company_of(id), out);
            }
            _ => {}
        }
        Ok(())
    }

    fn leave(&mut self, id: WorldId, why: &str, out: &mut Effects) -> Result<(), Failure> {
        let company = self.company_of(id);
        let Some(guest) = self.guests.remove(id) else { return Ok(()) };
        if guest.stage == Stage::Inside {
            self.step_room(&guest.room, &Event::Leave(id, why.to_owned()), Some(&guest), out)?;
        }
        // Nobody else can come to partners who were about to begin again.
        if guest.room.starts_with('#') && matches!(company, Company::Waiting(_)) {
            self.close_room(&guest.room, Some(&guest), out);
        }
        if let Some(other) = self.guests.any_other(&guest.room, &company) {
            self.guests.tell_all(other, &self.company_of(other), out);
        }
        self.forget_if_empty(&guest.room);
        Ok(())
    }

    /// Gives `event` to the server of one room. Those whom that drops hear who has `gone`.
    fn step_room(
        &mut self,
        room: &str,
        event: &Event,
        gone: Option<&Guest>,
        out: &mut Effects,
    ) -> Result<(), Failure> {
        let server = if room == ANYONE { Some(&mut self.main) } else { self.rooms.get_mut(room) };
        let Some(server) = server else { return Ok(()) };
        let earlier_drops = out.drops.len();
        let is_over = match server.step(event, out) {
            Ok(()) => server.is_stopped() && (room != ANYONE || self.renews_main),
            Err(failure) if room == ANYONE => return Err(failure),
            Err(failure) => {
                out.note(format!("room {room} ends: {failure}"));
                out.survived = Some(failure);
                true
            }
        };
        for id in out.drops.split_off(earlier_drops) {
            self.guests.dismiss(id, gone, out);
            self.forget_if_empty(room);
        }
        if is_over {
            self.close_room(room, gone, out);
            if room == ANYONE {
                self.main = self.fresh_server()?;
            }
        }
        Ok(())
    }

    fn close_room(&mut self, room: &str, gone: Option<&Guest>, out: &mut Effects) {
        for id in self.guests.of(room).collect::<Vec<_>>() {
            self.guests.dismiss(id, gone, out);
        }
        self.rooms.remove(room);
    }

    fn forget_if_empty(&mut self, room: &str) {
        if self.guests.of(room).next().is_none() {
            self.rooms.remove(room);
        }
    }

    fn fresh_server(&self) -> Result<Box<dyn Machine>, Failure> {
        guarded(HandlerName::CLONE, || {
            self.fresh.clone().expect("it has started, and does not save")
        })
    }

    fn company_of(&self, id: WorldId) -> Company {
        let room = self.guests.get(id).map_or(ANYONE, |guest| &guest.room);
        let server = if room == ANYONE { Some(&self.main) } else { self.rooms.get(room) };
        server.or(self.fresh.as_ref()).map_or(Company::Everyone, |server| server.company_of(id))
    }
}

impl Machine for Hall {
    fn settings(&self) -> &Settings {
        self.main.settings()
    }

    fn server_settings(&self) -> Option<&ServerSettings> {
        self.main.server_settings()
    }

    fn start(&mut self) -> Result<(), Failure> {
        self.main.start()?;
        if !self.saves {
            self.fresh = Some(guarded(HandlerName::CLONE, || self.main.clone())?);
        }
        Ok(())
    }

    fn handles(&self, event: &Event) -> bool {
        self.main.handles(event)
    }

    fn step(&mut self, event: &Event, out: &mut Effects) -> Result<(), Failure> {
        match event {
            Event::New(id, name) => self.arrive(*id, name, out),
            Event::Msg(id, message) => self.hear(*id, event, message, out),
            Event::Leave(id, why) => self.leave(*id, why, out),
            _ => {
                for room in self.rooms.keys().cloned().collect::<Vec<_>>() {
                    self.step_room(&room, event, None, out)?;
                }
                self.step_room(ANYONE, event, None, out)
            }
        }
    }

    fn has_music_or_memory(&self) -> bool {
        self.main.has_music_or_memory()
    }

    fn to_remember(&self) -> Result<Vec<(&Slot, Sexp)>, Failure> {
        self.main.to_remember()
    }

    fn stop(&mut self) {
        self.main.stop();
    }

    fn is_stopped(&self) -> bool {
        self.main.is_stopped()
    }

    fn state(&self) -> &dyn State {
        self.main.state()
    }

    fn boxed_clone(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
