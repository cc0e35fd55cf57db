//! One player's program. It sends that player's events to the relay, and follows the relay's log.

use std::rc::Rc;

use universe_base::console::hold_back;
use universe_engine::error::Error;
use universe_engine::event::Event;
use universe_engine::history::check_of_state;
use universe_engine::program::{
    Effects, Failure, HandlerName, Machine, SERVER, Settings, Size, State, WorldSettings, guarded,
};
use universe_engine::saved::{SavedValues, Slot};
use universe_image::api::Image;
use universe_rooms::relay::{Entry, Rules, ToPlayer, ToRelay};
use universe_sexp::MOST_BYTES;
use universe_sexp::api::Sexp;
use universe_sound::Sound;

use super::Player;
use super::game::{Game, PlayerClauses};
use super::own_events::OwnEvents;
use crate::world::{AnyWorld, LOCALHOST, WorldProgram};

const FIRST_WORLDS_DIFFER: &str = "the players' first worlds differ. Build it from constants and \
    `random` alone, and from no saved data, clock or file";
const WORLDS_DIFFER: &str = "the players' worlds have come to differ. Most likely a handler uses a \
    static, a clock, a file, or the order of a HashMap or HashSet. BTreeMap and BTreeSet keep their order";

#[derive(Clone)]
pub(super) struct Replica {
    /// What the log has made of the first world. Sound, saved data and checks follow this alone.
    confirmed: Game,
    first_world: Option<Rc<AnyWorld>>,
    /// A guess, until the relay has said.
    me: Player,
    most_players: usize,
    is_connected: bool,
    own_events: OwnEvents,
    /// The ticks since a check was sent, until the relay answers it.
    ticks_since_check: Option<u64>,
}

impl Replica {
    pub fn new(
        mut program: WorldProgram,
        clauses: PlayerClauses,
        me: Player,
        title: String,
        most_players: usize,
    ) -> Replica {
        let settings = &mut program.world_settings;
        (settings.name, settings.host) = (Some(title), Some(LOCALHOST.to_owned()));
        settings.is_shared = true;
        Replica {
            confirmed: Game::new(program, clauses),
            first_world: None,
            me,
            most_players,
            is_connected: false,
            own_events: OwnEvents::default(),
            ticks_since_check: None,
        }
    }

    fn program(&self) -> &WorldProgram {
        &self.confirmed.program
    }

    fn connect(&mut self, out: &mut Effects) {
        (self.is_connected, self.confirmed.program.notice) = (true, None);
        let period = self.settings().tick_period();
        send(ToRelay::Hello(Rules { period, most_players: self.most_players }), out);
    }

    fn disconnect(&mut self) {
        (self.is_connected, self.own_events) = (false, OwnEvents::default());
        self.confirmed.program.notice = Some("Off-line".to_owned());
    }

    fn receive(&mut self, message: &Sexp, out: &mut Effects) -> Result<(), Failure> {
        match ToPlayer::read(message) {
            Some(ToPlayer::Welcome { number, name, seed, is_hosted }) => {
                (self.me, self.own_events.thins_moves) = (Player::new(number, name), is_hosted);
                let first = self.first_world.as_deref().expect("it has started");
                self.confirmed.begin(guarded(HandlerName::CLONE, || first.clone())?, seed)?;
                self.send_check(out);
            }
            Some(ToPlayer::Past(entries)) => {
                let unheard = &mut Effects::without_mail();
                let mut entries = entries.iter().filter_map(Entry::read);
                hold_back(|| entries.try_for_each(|entry| self.apply(entry, unheard))).0?;
            }
            Some(ToPlayer::Entry(entry)) => {
                if let Entry::Act { player, serial, .. } = entry
                    && player == self.me.number()
                {
                    self.own_events.confirm(serial);
                }
                self.apply(entry, out)?;
            }
            Some(ToPlayer::Pong) => {
                self.ticks_since_check.take().inspect(|it| self.own_events.notice_round_trip(*it));
            }
            None => {}
        }
        Ok(())
    }

    fn apply(&mut self, entry: Entry, out: &mut Effects) -> Result<(), Failure> {
        if let Entry::Differ(ticks) = entry {
            let words = if ticks == 0 { FIRST_WORLDS_DIFFER } else { WORLDS_DIFFER };
            self.confirmed.program.notice = Some(format!("Out of step: {words}"));
            out.warn(words.to_owned());
        }
        self.confirmed.apply(entry, out)
    }

    /// About once a second the players compare their worlds, and so measure the round trip too.
    fn tick(&mut self, out: &mut Effects) -> Result<(), Failure> {
        self.confirmed.tick(out)?;
        self.own_events.notice_tick(out);
        let ticks_a_second = (1.0 / self.settings().tick_period()).round().max(1.0) as u64;
        match &mut self.ticks_since_check {
            Some(ticks) => *ticks += 1,
            None if self.confirmed.ticks.is_multiple_of(ticks_a_second) => self.send_check(out),
            None => {}
        }
        Ok(())
    }

    fn send_check(&mut self, out: &mut Effects) {
        self.ticks_since_check = Some(0);
        if !out.is_repeat() {
            let hash = check_of_state(self.state()).unwrap_or_default();
            send(ToRelay::Check { ticks: self.confirmed.ticks, hash }, out);
        }
    }
}

fn send(message: ToRelay, out: &mut Effects) {
    out.send(SERVER, &message.to_sexp(), MOST_BYTES);
}

impl Machine for Replica {
    fn settings(&self) -> &Settings {
        &self.program().settings
    }

    fn world_settings(&self) -> Option<&WorldSettings> {
        Some(&self.program().world_settings)
    }

    fn validate(&self) -> Result<(), Error> {
        let advice = "shared_world: there is no to_draw clause; add `.to_draw(draw)`, \
                      where `draw` turns a world and a player into an image";
        self.confirmed.clauses.to_draw.as_ref().map(drop).ok_or_else(|| Error::usage(advice))
    }

    fn start(&mut self) -> Result<(), Failure> {
        let first = guarded(HandlerName::CLONE, || self.program().world.get().clone())?;
        self.first_world = Some(Rc::new(first));
        // `stop_when` is not asked, since a world with nobody in it looks as if all had lost.
        self.confirmed.program.world.check_initial()
    }

    fn handles(&self, event: &Event) -> bool {
        let clauses = &self.confirmed.clauses;
        match event {
            Event::Key(_) => clauses.on_key.is_some(),
            Event::Release(_) => clauses.on_release.is_some(),
            Event::Mouse(..) => clauses.on_mouse.is_some(),
            Event::Tick | Event::Receive(_) => true,
            Event::Connect | Event::Disconnect(_) | Event::Offline(_) => true,
            _ => false,
        }
    }

    fn step(&mut self, event: &Event, out: &mut Effects) -> Result<(), Failure> {
        match event {
            Event::Tick => self.tick(out)?,
            Event::Receive(message) => self.receive(message, out)?,
            Event::Connect => self.connect(out),
            Event::Disconnect(_) | Event::Offline(_) => self.disconnect(),
            _ if self.is_connected => self.own_events.add(event, self.confirmed.ticks, out),
            _ => {}
        }
        if self.is_stopped() {
            send(ToRelay::Over, out);
        }
        Ok(())
    }

    fn draw(&self) -> Result<Option<Image>, Failure> {
        let is_whole = self.own_events.add_nothing() && self.confirmed.has(self.me);
        if is_whole || (self.is_stopped() && self.confirmed.has(self.me)) {
            return self.confirmed.draw(self.me);
        }
        let mut guess = guarded(HandlerName::CLONE, || self.confirmed.clone())?;
        guess.program.stopped = false;
        hold_back(|| self.own_events.guess(&mut guess, self.me)).0?;
        guess.draw(self.me)
    }

    fn decorate(&self, scene: Image, size: Size) -> Image {
        self.program().decorate(scene, size)
    }

    fn has_music_or_memory(&self) -> bool {
        self.program().has_music_or_memory()
    }

    fn music(&self) -> Result<Option<Sound>, Failure> {
        self.program().music()
    }

    fn slot_to_recall(&self) -> Option<&Slot> {
        self.program().slot_to_recall()
    }

    fn recall(&mut self, saved: &SavedValues) {
        self.confirmed.program.recall(saved);
    }

    fn to_remember(&self) -> Result<Vec<(&Slot, Sexp)>, Failure> {
        self.program().to_remember()
    }

    fn stop(&mut self) {
        self.confirmed.program.stop();
    }

    fn is_stopped(&self) -> bool {
        self.program().stopped
    }

    fn state(&self) -> &dyn State {
        self.program().state()
    }

    fn boxed_clone(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
