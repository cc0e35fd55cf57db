//! Who is connected to a server, in which room, and what the pages among them are told.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use universe_engine::event::WorldId;
use universe_engine::program::{Company, Effects};
use universe_rooms::door::{MOST_SHOWN, Notice, Pulse};
use universe_rooms::greeting::Knock;

#[derive(Clone)]
pub(super) struct Guest {
    pub name: String,
    /// The one that it asked for. It stays when the guest moves to be with a partner.
    code: String,
    pub room: String,
    pub stage: Stage,
    pub page: Option<Page>,
    /// Which of a launch's worlds it runs, if it was told.
    place: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Stage {
    /// A page whose program has yet to register.
    Outside,
    Inside,
    /// A page whose world was dropped. It is in no room, and may wait for the one with this ticket.
    Dismissed(Option<String>),
}

#[derive(Clone)]
pub(super) struct Page {
    ticket: String,
    pub pulse: Pulse,
}

impl Guest {
    pub fn new(name: String, code: String, room: String, page: Option<Page>) -> Guest {
        Guest { name, code, room, stage: Stage::Outside, page, place: None }
    }

    fn ticket(&self) -> Option<&String> {
        self.page.as_ref().map(|page| &page.ticket)
    }
}

impl Page {
    pub fn new(ticket: String) -> Page {
        Page { ticket, pulse: Pulse { beats: Some(0), ..Pulse::default() } }
    }
}

#[derive(Clone, Default)]
pub(super) struct Guests {
    all: HashMap<WorldId, Guest>,
    by_room: BTreeMap<String, BTreeSet<WorldId>>,
}

impl Guests {
    pub fn get(&self, id: WorldId) -> Option<&Guest> {
        self.all.get(&id)
    }

    pub fn get_mut(&mut self, id: WorldId) -> Option<&mut Guest> {
        self.all.get_mut(&id)
    }

    /// Those of one room, in the order in which they came.
    pub fn of(&self, room: &str) -> impl Iterator<Item = WorldId> + use<'_> {
        self.by_room.get(room).into_iter().flatten().copied()
    }

    pub fn count_rooms(&self) -> usize {
        self.by_room.len()
    }

    pub fn has_code(&self, code: &str) -> bool {
        !code.is_empty() && self.all.values().any(|guest| guest.code == code)
    }

    pub fn with_ticket(&self, knock: &Knock) -> Option<WorldId> {
        let ticket = Some(knock.ticket.as_ref()?);
        self.all.iter().find(|(_, guest)| guest.ticket() == ticket).map(|(id, _)| *id)
    }

    /// The pages whose game ended when the one who knocks went.
    pub fn waiting_for(&self, knock: &Knock) -> Vec<WorldId> {
        if knock.ticket.is_none() {
            return Vec::new();
        }
        let waits = Stage::Dismissed(knock.ticket.clone());
        let partners = self.all.iter().filter(|(_, guest)| guest.stage == waits).map(|it| *it.0);
        BTreeSet::from_iter(partners).into_iter().collect()
    }

    pub fn add(&mut self, id: WorldId, guest: Guest) {
        self.by_room.entry(guest.room.clone()).or_default().insert(id);
        self.all.insert(id, guest);
    }

    pub fn remove(&mut self, id: WorldId) -> Option<Guest> {
        let guest = self.all.remove(&id)?;
        if let Some(room) = self.by_room.get_mut(&guest.room)
            && room.remove(&id)
            && room.is_empty()
        {
            self.by_room.remove(&guest.room);
        }
        Some(guest)
    }

    pub fn move_to(&mut self, id: WorldId, room: &str) {
        if let Some(guest) = self.remove(id) {
            self.add(id, Guest::new(guest.name, guest.code, room.to_owned(), guest.page));
        }
    }

    /// Ends a guest's game. A page stays connected, in case the one who has `gone` comes back.
    pub fn dismiss(&mut self, id: WorldId, gone: Option<&Guest>, out: &mut Effects) {
        match self.remove(id) {
            Some(guest @ Guest { page: Some(_), .. }) => {
                out.mail.push((id, Notice::Ended(gone.map(|it| it.name.as_str())).to_bytes()));
                let stage = Stage::Dismissed(gone.and_then(Guest::ticket).cloned());
                self.all.insert(id, Guest { stage, room: NOWHERE.to_owned(), ..guest });
            }
            _ => out.drops.push(id),
        }
    }

    /// The lowest place that nobody has who is to be in this guest's game.
    pub fn give_place(&mut self, id: WorldId, company: &Company) -> usize {
        let is_to_play = |other: &WorldId| match company {
            Company::Waiting(ids) => ids.contains(other) || self.all[other].stage == Stage::Outside,
            _ => true,
        };
        let others = self.of(&self.all[&id].room).filter(|other| *other != id).filter(is_to_play);
        let places: Vec<_> = others.map(|other| self.all[&other].place).collect();
        let taken: BTreeSet<usize> = places.iter().flatten().copied().collect();
        // Worlds that are not in pages count as the first ones.
        let placeless = places.len() - taken.len();
        let place = (0..).filter(|it| !taken.contains(it)).nth(placeless).unwrap_or_default();
        self.all.entry(id).and_modify(|guest| guest.place = Some(place));
        place
    }

    /// Those who play in `company`, as far as a page shows them.
    fn members(&self, room: &str, company: &Company) -> Vec<WorldId> {
        let is_inside = |id: &WorldId| self.get(*id).is_some_and(|it| it.stage == Stage::Inside);
        match company {
            Company::Everyone => self.of(room).filter(is_inside).take(MOST_SHOWN).collect(),
            Company::Waiting(ids) | Company::Playing(ids) => {
                ids.iter().copied().filter(is_inside).take(MOST_SHOWN).collect()
            }
        }
    }

    pub fn any_other(&self, room: &str, company: &Company) -> Option<WorldId> {
        self.members(room, company).first().copied()
    }

    /// Tells a page whom it plays.
    pub fn tell(&self, id: WorldId, company: &Company, out: &mut Effects) {
        let Some(guest) = self.get(id).filter(|guest| guest.page.is_some()) else { return };
        let mut members = self.members(&guest.room, company);
        members.retain(|other| *other != id && guest.stage == Stage::Inside);
        let pulse = |other: &Guest| other.page.as_ref().map(|page| page.pulse).unwrap_or_default();
        let others = members.iter().map(|other| &self.all[other]);
        let others: Vec<_> = others.map(|other| (other.name.as_str(), pulse(other))).collect();
        let is_waiting = matches!(company, Company::Waiting(_));
        out.mail.push((id, Notice::Company { others: &others, is_waiting }.to_bytes()));
    }

    /// Tells all in the company of the guest `id`.
    pub fn tell_all(&self, id: WorldId, company: &Company, out: &mut Effects) {
        let Some(guest) = self.get(id) else { return };
        for member in self.members(&guest.room, company) {
            self.tell(member, company, out);
        }
    }
}

/// The room of a dismissed page. No code has this letter.
const NOWHERE: &str = "-";
