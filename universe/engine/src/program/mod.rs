//! The pure step that worlds and servers share: (program, event) -> (program, effects).
//!
//! Nothing here knows a clock, a window or a socket. The engine drives it.

mod calls;
mod chance;
mod checked;
mod effects;
mod guard;
mod memory;
mod printing;
mod reaction;
mod settings;
#[cfg(test)]
pub(crate) mod toy;

use std::any::Any;
use std::fmt::Debug;

pub use calls::{Stopwatch, Times, lock, observe_calls, time_handlers};
pub use chance::{lend, lent_generator, return_generator};
pub use checked::{Checked, Predicate, predicate};
pub use effects::{Effects, Remark, SERVER, decode, encode};
pub use guard::{Failure, Handler, HandlerName, guarded};
pub use memory::Memory;
pub use printing::{debug_text, describe, write_limited};
pub use reaction::{Reaction, Reception, receive, reception};
pub use settings::{
    DEFAULT_PORT, DisplayMode, ServerSettings, Settings, Size, TouchButtons, WorldSettings,
};
use universe_base::Generator;
use universe_base::stack::on_large_stack;
use universe_image::api::Image;
use universe_sexp::api::Sexp;
use universe_sound::Sound;

use crate::error::Error;
use crate::event::{Event, WorldId};
use crate::saved::{SavedValues, Slot};

/// No program can name this, so none can implement or call a method that takes it.
pub struct Seal;

/// Any world, or any state of a server.
pub trait State: Any + Debug {}

impl<S: Any + Debug> State for S {}

/// The worlds that one world plays with, itself included.
pub enum Company {
    Everyone,
    /// Their game has yet to fill.
    Waiting(Vec<WorldId>),
    Playing(Vec<WorldId>),
}

/// A world or a server with its handlers, whatever the type of its state.
pub trait Machine: Any {
    fn settings(&self) -> &Settings;
    fn world_settings(&self) -> Option<&WorldSettings> {
        None
    }
    fn server_settings(&self) -> Option<&ServerSettings> {
        None
    }
    /// Finds the clauses that are missing for a real run.
    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }
    /// Checks the initial state.
    fn start(&mut self) -> Result<(), Failure>;
    /// Whether `event` could change anything.
    fn handles(&self, event: &Event) -> bool;
    fn step(&mut self, event: &Event, effects: &mut Effects) -> Result<(), Failure>;
    /// The scene, unless there is no `to_draw`.
    fn draw(&self) -> Result<Option<Image>, Failure> {
        Ok(None)
    }
    /// `scene`, with what the library itself has to show over it.
    fn decorate(&self, scene: Image, _size: Size) -> Image {
        scene
    }
    /// A copy of the state for `sound_since`, unless there is no `to_sound`.
    fn state_for_sound(&self) -> Option<Box<dyn State>> {
        None
    }
    fn sound_since(&self, _before: &dyn State) -> Result<Option<Sound>, Failure> {
        Ok(None)
    }
    /// Whether `music` or `to_remember` can give anything.
    fn has_music_or_memory(&self) -> bool {
        false
    }
    fn music(&self) -> Result<Option<Sound>, Failure> {
        Ok(None)
    }
    /// The saved value that it wants for `recall`, before it starts.
    fn slot_to_recall(&self) -> Option<&Slot> {
        None
    }
    fn recall(&mut self, _saved: &SavedValues) {}
    fn to_remember(&self) -> Result<Vec<(&Slot, Sexp)>, Failure> {
        Ok(Vec::new())
    }
    /// With whom a server has one of its worlds play.
    fn company_of(&self, _world: WorldId) -> Company {
        Company::Everyone
    }
    /// Whether a world has lost its server, and wants it back.
    fn keeps_trying(&self) -> bool {
        false
    }
    /// Comes at the `tick_limit`.
    fn stop(&mut self) {}
    fn is_stopped(&self) -> bool;
    fn state(&self) -> &dyn State;
    fn boxed_clone(&self) -> Box<dyn Machine>;
}

impl Clone for Box<dyn Machine> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// All that decides what a running program does next. A clone of it is a checkpoint.
#[derive(Clone)]
pub struct Program {
    pub machine: Box<dyn Machine>,
    chance: Generator,
    ticks: u64,
}

impl Program {
    pub fn new(machine: Box<dyn Machine>, chance: Generator) -> Program {
        Program { machine, chance, ticks: 0 }
    }

    pub fn start(&mut self) -> Result<(), Failure> {
        lend(&mut self.chance, || self.machine.start())
    }

    pub fn handles(&self, event: &Event) -> bool {
        let counts = *event == Event::Tick && self.machine.settings().tick_limit.is_some();
        !self.machine.is_stopped() && (counts || self.machine.handles(event))
    }

    pub fn step(&mut self, event: &Event, effects: &mut Effects) -> Result<(), Failure> {
        if *event == Event::Tick {
            self.ticks += 1;
            if self.machine.settings().tick_limit.is_some_and(|limit| self.ticks > limit) {
                self.machine.stop();
                return Ok(());
            }
        }
        let before = if effects.is_repeat() { None } else { self.machine.state_for_sound() };
        lend(&mut self.chance, || self.machine.step(event, effects))?;
        if let Some(before) = before {
            let mut throwaway = self.chance.branch(self.ticks);
            effects.sounds.extend(lend(&mut throwaway, || self.machine.sound_since(&*before))?);
        }
        Ok(())
    }

    /// Looks at the machine with a throwaway generator, so that looking changes nothing.
    pub fn ask<T>(&self, question: impl FnOnce(&dyn Machine) -> T) -> T {
        lend(&mut self.chance.branch(self.ticks), || question(&*self.machine))
    }

    /// Draws with a throwaway generator, so that the number of frames drawn changes nothing.
    pub fn scene(&self) -> Result<Option<Image>, Failure> {
        lend(&mut self.chance.branch(self.ticks), || self.machine.draw())
    }

    /// What a phone shows beside the scene, unless there is no `touch_buttons`.
    pub fn touch_buttons(&self) -> Result<Option<TouchButtons>, Failure> {
        let clause = self.machine.world_settings().and_then(|it| it.touch_buttons.as_ref());
        let Some(handler) = clause else { return Ok(None) };
        self.ask(|machine| handler.call(|buttons_of| Some(buttons_of(machine.state()))))
    }

    pub fn try_clone(&self) -> Result<Program, Failure> {
        guarded(HandlerName::CLONE, || self.clone())
    }

    /// What a window of `size` shows.
    pub fn picture(&self, size: Size) -> Result<Option<Image>, Failure> {
        Ok(self.scene()?.map(|scene| self.machine.decorate(scene, size)))
    }
}
