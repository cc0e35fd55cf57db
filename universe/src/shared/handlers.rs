//! The clauses of `shared_world` that take a function.

use std::fmt::Debug;
use std::rc::Rc;

use universe_engine::event::{Key, MouseEvent};
use universe_engine::program::Handler;
use universe_image::api::Image;
use universe_sexp::api::{FromSexp, ToSexp};
use universe_sound::Sound;

use super::{Player, SharedWorld};
use crate::world::{AnyWorld, HandlerResult};

impl<W: Clone + Debug + 'static> SharedWorld<W> {
    /// Shows each player the picture that `draw` makes for them. That player has always joined.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(()).to_draw(|(), me| text(me.name(), 20, RED));
    /// assert_eq!(simulate(game).focus(1).picture(), text("Player 2", 20, RED));
    /// ```
    pub fn to_draw<F>(mut self, draw: F) -> Self
    where
        F: Fn(&W, Player) -> Image + 'static, // write it as fn draw(world: &World, me: Player) -> Image
    {
        let name = self.common.program().settings.name_handler("to_draw", &draw);
        let draw = move |world: &AnyWorld, player| draw(world.get(), player);
        self.clauses.to_draw = Some(Handler::new(name, Rc::new(draw)));
        self
    }

    /// Calls `handler` with each new player, before any of their keys. One who reloads the page, or
    /// loses the connection for a moment, is not new.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(String::new()).on_join(|names, player| names + player.name());
    /// assert_eq!(simulate(game).state(), "Player 1Player 2");
    /// ```
    pub fn on_join<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, Player) -> R + 'static, // write it as fn join(world: World, player: Player) -> World
        R: HandlerResult<W>,
    {
        self.clauses.on_join =
            self.common.clause("on_join", handler, |f, world, who| f(world, who));
        self
    }

    /// Calls `handler` with a player who has gone for good. The keys that they held are released first.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(None).on_leave(|_, player| Some(player.number()));
    /// assert_eq!(simulate(game).focus(1).disconnect().focus(0).state(), Some(1));
    /// ```
    pub fn on_leave<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, Player) -> R + 'static, // write it as fn leave(world: World, player: Player) -> World
        R: HandlerResult<W>,
    {
        self.clauses.on_leave =
            self.common.clause("on_leave", handler, |f, world, who| f(world, who));
        self
    }

    /// Calls `handler` with each key that a player presses, and again while it is held.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(None).on_key(|_, player, key| Some((player.number(), key)));
    /// assert_eq!(simulate(game).focus(1).tap(Key::Up).state(), Some((1, Key::Up)));
    /// ```
    pub fn on_key<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, Player, Key) -> R + 'static, // the world, then the player, then the key
        R: HandlerResult<W>,
    {
        self.clauses.on_key =
            self.common.clause("on_key", handler, |f, world, (who, key)| f(world, who, key));
        self
    }

    /// Calls `handler` with each key that a player lets go of, or held as the connection broke.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(0).on_key(|held, _, _| held + 1).on_release(|held, _, _| held - 1);
    /// assert_eq!(simulate(game).tap('a').press('b').state(), 1);
    /// ```
    pub fn on_release<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, Player, Key) -> R + 'static, // the world, then the player, then the key
        R: HandlerResult<W>,
    {
        self.clauses.on_release =
            self.common.clause("on_release", handler, |f, world, (who, key)| f(world, who, key));
        self
    }

    /// Calls `handler` with all that a player's mouse or finger does. Between computers, only one
    /// move or drag of each player's is kept for each tick.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(None).on_mouse(|_, player, x, _y, _event| Some((player.number(), x)));
    /// assert_eq!(simulate(game).focus(1).click(30, 40).state(), Some((1, 30.0)));
    /// ```
    pub fn on_mouse<F, R>(mut self, handler: F) -> Self
    where
        F: Fn(W, Player, f64, f64, MouseEvent) -> R + 'static, // the world, the player, x, y, the event
        R: HandlerResult<W>,
    {
        let call = |f: &F, world, (who, x, y, event)| f(world, who, x, y, event);
        self.clauses.on_mouse = self.common.clause("on_mouse", handler, call);
        self
    }

    /// Calls `handler` at each tick of the one clock that all players have.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// assert_eq!(simulate(shared_world(0).on_tick(|age| age + 1)).wait(1).state(), 28);
    /// ```
    pub fn on_tick<F, R>(self, handler: F) -> Self
    where
        F: Fn(W) -> R + 'static, // a tick has no player: fn tick(world: World) -> World
        R: HandlerResult<W>,
    {
        SharedWorld { common: self.common.on_tick(handler), ..self }
    }

    /// Ends the game for all, once a handler returns a world of which `is_last` holds.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(0).on_tick(|age| age + 1).stop_when(|age| *age == 3);
    /// assert_eq!(simulate(game).wait(1).focus(1).state(), 3);
    /// ```
    pub fn stop_when<F>(self, is_last: F) -> Self
    where
        F: Fn(&W) -> bool + 'static, // it only borrows: fn is_over(world: &World) -> bool
    {
        SharedWorld { common: self.common.stop_when(is_last), ..self }
    }

    /// As [`BigBang::check_with`](crate::BigBang::check_with).
    ///
    /// ```should_panic
    /// # use universe::{prelude::*, shared::*};
    /// simulate(shared_world(0).on_join(|count, _| count + 1).check_with(|count| *count < 2));
    /// ```
    pub fn check_with<F>(self, is_valid: F) -> Self
    where
        F: Fn(&W) -> bool + 'static, // it only borrows: fn is_valid(world: &World) -> bool
    {
        SharedWorld { common: self.common.check_with(is_valid), ..self }
    }

    /// As [`BigBang::to_sound`](crate::BigBang::to_sound). Each player hears each event once, when
    /// it has its place among everyone's.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*, sound::*};
    /// let game = shared_world(0).on_key(|count, _, _| count + 1).to_sound(|_, _| tone(440, 0.1, Sine));
    /// assert_eq!(simulate(game).tap('a').focus(1).played(), [tone(440, 0.1, Sine)]);
    /// ```
    pub fn to_sound<F>(self, sound_of: F) -> Self
    where
        F: Fn(&W, &W) -> Sound + 'static, // it borrows two: fn sound(before: &World, after: &World) -> Sound
    {
        SharedWorld { common: self.common.to_sound(sound_of), ..self }
    }

    /// As [`BigBang::to_music`](crate::BigBang::to_music).
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*, sound::*};
    /// assert_eq!(simulate(shared_world(()).to_music(|()| tone(440, 2, Sine))).music(), tone(440, 2, Sine));
    /// ```
    pub fn to_music<F>(self, music_of: F) -> Self
    where
        F: Fn(&W) -> Sound + 'static, // it only borrows: fn music(world: &World) -> Sound
    {
        SharedWorld { common: self.common.to_music(music_of), ..self }
    }

    /// As [`BigBang::remember_best`](crate::BigBang::remember_best). Each player keeps the best of
    /// the games that they were in. It is no part of the world, which must be the same for all.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(0).on_tick(|age| age + 1);
    /// let game = game.remember_best("oldest", |age| *age, |_best, scene| scene);
    /// assert_eq!(simulate(game).ticks(3).saved("oldest"), Some(3));
    /// ```
    #[track_caller]
    pub fn remember_best<F, D, T>(self, name: impl AsRef<str>, score: F, show: D) -> Self
    where
        F: Fn(&W) -> T + 'static, // it only borrows: fn score(world: &World) -> u32
        D: Fn(&T, Image) -> Image + 'static, // write it as fn show(best: &u32, scene: Image) -> Image
        T: PartialOrd + ToSexp + FromSexp,
    {
        SharedWorld { common: self.common.remember_best(name, score, show), ..self }
    }
}
