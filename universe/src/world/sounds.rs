//! The clauses of `big_bang` that make sound.

use std::fmt::Debug;
use std::rc::Rc;

use universe_engine::event::Key;
use universe_engine::program::Handler;
use universe_sound::Sound;

use super::{AnyWorld, BigBang};

impl<W: Clone + Debug + 'static> BigBang<W> {
    /// After each event, plays the sound that `sound_of` makes of the worlds before and after it.
    ///
    /// It is to the ear what `to_draw` is to the eye: the other handlers need not know of sound.
    ///
    /// ```
    /// use universe::{prelude::*, sound::*};
    ///
    /// fn sound_of(before: &i32, after: &i32) -> Sound {
    ///     if after < before { noise(0.3) } else { silence() }
    /// }
    ///
    /// let program = big_bang(0).on_tick(|n| (n + 1) % 10).to_sound(sound_of);
    /// assert_eq!(simulate(program).ticks(25).played(), [noise(0.3), noise(0.3)]);
    /// ```
    pub fn to_sound<F>(mut self, sound_of: F) -> Self
    where
        F: Fn(&W, &W) -> Sound + 'static, // it borrows two: fn sound(before: &World, after: &World) -> Sound
    {
        let name = self.program().settings.name_handler("to_sound", &sound_of);
        let sound_of =
            move |before: &AnyWorld, after: &AnyWorld| sound_of(before.get(), after.get());
        self.program().to_sound = Some(Handler::new(name, Rc::new(sound_of)));
        self
    }

    /// Loops the sound that `music_of` makes of the world, until the program stops. It starts
    /// afresh only when it becomes another sound.
    ///
    /// A [`louder`](crate::sound::louder) around it makes no other sound: the music goes on at that
    /// volume. `louder(0, song)` pauses it where it is, and `silence()` ends it.
    ///
    /// ```
    /// use universe::{prelude::*, sound::*};
    ///
    /// let tune = || melody("C4 E4 G4 E4", 0.25, Triangle);
    /// let program = big_bang(3)
    ///     .on_key(|lives, _key| lives - 1)
    ///     .to_music(move |lives| if *lives > 1 { tune() } else { faster(2, tune()) });
    /// let mut run = simulate(program);
    /// assert_eq!(run.music(), tune());
    /// assert_eq!(run.tap('x').tap('x').music(), faster(2, tune()));
    /// ```
    pub fn to_music<F>(mut self, music_of: F) -> Self
    where
        F: Fn(&W) -> Sound + 'static, // it only borrows: fn music(world: &World) -> Sound
    {
        self.program().to_music = self.view("to_music", music_of);
        self
    }

    /// Makes `key` turn all sound off, and on again. The key still goes to `on_key`.
    ///
    /// ```
    /// # use universe::{prelude::*, sound::*};
    /// let mut run = simulate(big_bang(0).on_tick(|n| play(n, noise(1))).mute_key('m'));
    /// assert_eq!(run.tap('m').ticks(5).played(), []);
    /// assert_eq!(run.tap('m').tick().played(), [noise(1)]);
    /// ```
    pub fn mute_key(mut self, key: impl Into<Key>) -> Self {
        self.program().world_settings.mute_key = Some(key.into());
        self
    }
}
