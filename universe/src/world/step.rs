//! What each event does to a world.

use std::any::Any;

use universe_engine::error::Error;
use universe_engine::event::{Event, Key, MouseEvent};
use universe_engine::program::{
    Checked, Effects, Failure, Handler, HandlerName, Machine, Memory, Predicate, Reaction,
    Reception, SERVER, Settings, Size, State, WorldSettings, receive,
};
use universe_engine::saved::{SavedValues, Slot};
use universe_image::api::Image;
use universe_sexp::api::Sexp;
use universe_sound::Sound;

use super::connection::Connection;
use super::saved::Best;
use super::{AnyWorld, Disconnection, Package, overlays};

pub(crate) type Clause<A> = Option<Reaction<AnyWorld, A, Package<AnyWorld>>>;
/// A clause that only looks at the world.
pub(super) type View<T> = Option<Handler<dyn Fn(&AnyWorld) -> T>>;
type SoundOf = dyn Fn(&AnyWorld, &AnyWorld) -> Sound;

/// A world and its clauses.
#[derive(Clone)]
pub(crate) struct WorldProgram {
    pub world: Checked<AnyWorld>,
    pub stopped: bool,
    /// What the window says about the network.
    pub notice: Option<String>,
    pub settings: Settings,
    pub world_settings: WorldSettings,
    pub on_tick: Clause<()>,
    pub(super) on_key: Clause<Key>,
    pub(super) on_pad: Clause<Key>,
    pub(super) on_release: Clause<Key>,
    pub(super) on_mouse: Clause<(f64, f64, MouseEvent)>,
    pub(super) on_right_click: Clause<(f64, f64)>,
    pub(super) on_display_size: Clause<(f64, f64)>,
    pub(super) connection: Connection,
    pub(super) on_receive: Option<Reception<AnyWorld, (), Package<AnyWorld>>>,
    pub(super) to_draw: View<Image>,
    pub(super) last_picture: View<Image>,
    pub(super) stop_when: Option<Predicate<AnyWorld>>,
    pub(super) to_sound: Option<Handler<SoundOf>>,
    pub(super) to_music: View<Sound>,
    pub(super) memory: Memory<AnyWorld>,
    pub(super) best: Option<Best>,
}

impl WorldProgram {
    pub(super) fn boxed(world: AnyWorld) -> Box<dyn Machine> {
        Box::new(WorldProgram {
            world: Checked::new(world),
            stopped: false,
            notice: None,
            settings: Settings { keep_history: true, ..Settings::default() },
            world_settings: WorldSettings::default(),
            on_tick: None,
            on_key: None,
            on_pad: None,
            on_release: None,
            on_mouse: None,
            on_right_click: None,
            on_display_size: None,
            connection: Connection::default(),
            on_receive: None,
            to_draw: None,
            last_picture: None,
            stop_when: None,
            to_sound: None,
            to_music: None,
            memory: Memory::new(),
            best: None,
        })
    }

    pub(super) fn inside(machine: &mut dyn Machine) -> &mut WorldProgram {
        (machine as &mut dyn Any).downcast_mut().expect("`big_bang` has made it")
    }

    fn key_clause(&self, key: Key) -> &Clause<Key> {
        if self.on_pad.is_some() && key.is_on_pad() { &self.on_pad } else { &self.on_key }
    }

    pub fn react<A>(
        &mut self,
        clause: Clause<A>,
        data: A,
        out: &mut Effects,
    ) -> Result<(), Failure> {
        let Some(handler) = clause else { return Ok(()) };
        let package = handler.call(|handle| handle(self.world.take(), data))?;
        self.unpack(package, handler.name, out)
    }

    fn unpack(
        &mut self,
        package: Package<AnyWorld>,
        by: HandlerName,
        out: &mut Effects,
    ) -> Result<(), Failure> {
        self.world.put(package.world, Some(by))?;
        for message in &package.messages {
            out.send(SERVER, message, self.settings.message_limit());
        }
        out.sounds.extend(package.sounds);
        self.stopped = package.stops || self.is_last()?;
        self.ask_whether_to_try()?;
        self.update_best()
    }

    fn update_best(&mut self) -> Result<(), Failure> {
        self.best.as_mut().map_or(Ok(()), |best| best.update(self.world.get()))
    }

    pub fn with_best(&self, scene: Image) -> Result<Image, Failure> {
        match &self.best {
            Some(best) => best.add_to(scene),
            None => Ok(scene),
        }
    }

    fn is_last(&self) -> Result<bool, Failure> {
        match &self.stop_when {
            Some(handler) => handler.call(|is_last| is_last(self.world.get())),
            None => Ok(false),
        }
    }
}

impl Machine for WorldProgram {
    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn world_settings(&self) -> Option<&WorldSettings> {
        Some(&self.world_settings)
    }

    fn validate(&self) -> Result<(), Error> {
        let advice = "big_bang: there is no to_draw clause; add `.to_draw(draw)`, \
                      where `draw` turns a world into an image";
        if self.to_draw.is_some() { Ok(()) } else { Err(Error::usage(advice)) }
    }

    fn start(&mut self) -> Result<(), Failure> {
        self.world.check_initial()?;
        self.stopped = self.is_last()?;
        self.update_best()
    }

    fn handles(&self, event: &Event) -> bool {
        match event {
            Event::Tick => self.on_tick.is_some(),
            Event::Key(key) => self.key_clause(*key).is_some(),
            Event::Release(_) => self.on_release.is_some(),
            Event::Mouse(..) => self.on_mouse.is_some(),
            Event::RightClick(..) => self.on_right_click.is_some(),
            Event::DisplaySize(..) => self.on_display_size.is_some(),
            Event::Receive(_) => self.on_receive.is_some(),
            Event::Connect => self.connection.awaits_server(),
            Event::Disconnect(_) | Event::Offline(_) => true,
            Event::New(..) | Event::Msg(..) | Event::Leave(..) => false,
        }
    }

    fn step(&mut self, event: &Event, out: &mut Effects) -> Result<(), Failure> {
        match event {
            Event::Tick => self.react(self.on_tick.clone(), (), out),
            Event::Key(key) => self.react(self.key_clause(*key).clone(), *key, out),
            Event::Release(key) => self.react(self.on_release.clone(), *key, out),
            Event::Mouse(kind, x, y) => self.react(self.on_mouse.clone(), (*x, *y, *kind), out),
            Event::RightClick(x, y) => self.react(self.on_right_click.clone(), (*x, *y), out),
            Event::DisplaySize(w, h) => self.react(self.on_display_size.clone(), (*w, *h), out),
            Event::Receive(message) => {
                let Some(handler) = &self.on_receive else { return Ok(()) };
                let received = receive(
                    handler,
                    &mut self.world,
                    ((), &"the server", message),
                    &mut out.remarks,
                )?;
                let name = handler.name;
                received.map_or(Ok(()), |package| self.unpack(package, name, out))
            }
            Event::Connect => self.gain_server(out),
            Event::Offline(why) => self.lose_server(Disconnection::Unreachable(why.clone()), out),
            Event::Disconnect(why) if why.is_empty() => {
                self.lose_server(Disconnection::ClosedByServer, out)
            }
            Event::Disconnect(why) => self.lose_server(Disconnection::Broken(why.clone()), out),
            Event::New(..) | Event::Msg(..) | Event::Leave(..) => Ok(()),
        }
    }

    fn draw(&self) -> Result<Option<Image>, Failure> {
        let last_picture = self.last_picture.as_ref().filter(|_| self.stopped);
        let handler = last_picture.or(self.to_draw.as_ref());
        let Some(handler) = handler else { return Ok(None) };
        self.with_best(handler.call(|draw| draw(self.world.get()))?).map(Some)
    }

    fn decorate(&self, scene: Image, size: Size) -> Image {
        let scene = if self.on_pad.is_some() { overlays::with_pad(scene, size) } else { scene };
        match &self.network_notice() {
            Some(notice) => overlays::with_notice(scene, size, notice),
            None => scene,
        }
    }

    fn state_for_sound(&self) -> Option<Box<dyn State>> {
        self.to_sound.as_ref().map(|_| Box::new(self.world.get().clone()) as Box<dyn State>)
    }

    fn sound_since(&self, before: &dyn State) -> Result<Option<Sound>, Failure> {
        let before = (before as &dyn Any).downcast_ref::<AnyWorld>();
        let (Some(handler), Some(before)) = (&self.to_sound, before) else { return Ok(None) };
        handler.call(|sound_of| Some(sound_of(before, self.world.get())))
    }

    fn has_music_or_memory(&self) -> bool {
        self.to_music.is_some() || self.best.is_some() || !self.memory.is_empty()
    }

    fn music(&self) -> Result<Option<Sound>, Failure> {
        let Some(handler) = &self.to_music else { return Ok(None) };
        handler.call(|music_of| Some(music_of(self.world.get())))
    }

    fn slot_to_recall(&self) -> Option<&Slot> {
        self.best.as_ref().map(|best| &best.slot)
    }

    fn recall(&mut self, saved: &SavedValues) {
        if let Some(best) = &mut self.best {
            best.recall(saved);
        }
    }

    fn to_remember(&self) -> Result<Vec<(&Slot, Sexp)>, Failure> {
        let mut values = self.memory.values(self.world.get())?;
        values.extend(self.best.as_ref().and_then(|best| Some((&best.slot, best.value.clone()?))));
        Ok(values)
    }

    fn keeps_trying(&self) -> bool {
        self.connection.keeps_trying
    }

    fn stop(&mut self) {
        self.stopped = true;
    }

    fn is_stopped(&self) -> bool {
        self.stopped
    }

    fn state(&self) -> &dyn State {
        self.world.get().as_state()
    }

    fn boxed_clone(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}
