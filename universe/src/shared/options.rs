//! The clauses of `shared_world` that take a value.

use std::fmt::Debug;

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_engine::event::Key;
use universe_rooms::relay::MOST_PLAYERS;

use super::SharedWorld;

impl<W: Clone + Debug + 'static> SharedWorld<W> {
    /// Gives `cargo run` and a simulation so many players, rather than two.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// assert_eq!(simulate(shared_world(0).on_join(|count, _| count + 1).players(5)).state(), 5);
    /// ```
    #[track_caller]
    pub fn players(self, count: impl Number) -> Self {
        SharedWorld { players: count_of_players("players", count), ..self }
    }

    /// Lets so many into one game, rather than eight. Whoever else wants to play with anyone gets
    /// another game.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(0).on_join(|count, _| count + 1).players(5).most_players(3);
    /// assert_eq!(simulate(game).state(), 3);
    /// ```
    #[track_caller]
    pub fn most_players(self, count: impl Number) -> Self {
        SharedWorld { most_players: Some(count_of_players("most_players", count)), ..self }
    }

    /// As [`BigBang::ticks_per_second`](crate::BigBang::ticks_per_second), but for 120 at most.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(0).on_tick(|age| age + 1).ticks_per_second(60);
    /// assert_eq!(simulate(game).wait(1).state(), 60);
    /// ```
    #[track_caller]
    pub fn ticks_per_second(self, ticks: impl Number) -> Self {
        let ticks = ticks.to_f64();
        let (rule, fits) = ("above 0, and 120 at most", ticks > 0.0 && ticks <= 120.0);
        let ticks = Arguments("ticks_per_second").check("ticks", rule, ticks, fits);
        SharedWorld { common: self.common.ticks_per_second(ticks), ..self }
    }

    /// Names the game in the titles of its windows.
    ///
    /// ```
    /// # use universe::shared::*;
    /// let game = shared_world(()).name("Tag");
    /// ```
    pub fn name(self, name: impl Into<String>) -> Self {
        SharedWorld { common: self.common.name(name), ..self }
    }

    /// As [`BigBang::size`](crate::BigBang::size).
    ///
    /// ```
    /// # use universe::shared::*;
    /// let game = shared_world(()).size(640, 480);
    /// ```
    #[track_caller]
    pub fn size(self, width: impl Number, height: impl Number) -> Self {
        SharedWorld { common: self.common.size(width, height), ..self }
    }

    /// As [`BigBang::touch_keys`](crate::BigBang::touch_keys).
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(()).touch_keys([Key::Left, Key::Right]);
    /// ```
    pub fn touch_keys(self, keys: impl IntoIterator<Item = Key>) -> Self {
        SharedWorld { common: self.common.touch_keys(keys), ..self }
    }

    /// As [`BigBang::touch_buttons`](crate::BigBang::touch_buttons).
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(()).touch_buttons(|()| vec![(Key::Space, "Jump")]);
    /// ```
    pub fn touch_buttons<F>(self, buttons_of: F) -> Self
    where
        F: Fn(&W) -> Vec<(Key, &str)> + 'static, // write fn buttons(world: &World) -> Vec<(Key, &str)>
    {
        SharedWorld { common: self.common.touch_buttons(buttons_of), ..self }
    }

    /// As [`BigBang::repeat_keys`](crate::BigBang::repeat_keys).
    ///
    /// ```
    /// # use universe::shared::*;
    /// let game = shared_world(()).repeat_keys(false);
    /// ```
    pub fn repeat_keys(self, repeat: bool) -> Self {
        SharedWorld { common: self.common.repeat_keys(repeat), ..self }
    }

    /// As [`BigBang::mute_key`](crate::BigBang::mute_key). It silences only the one who presses it.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*, sound::*};
    /// let game = shared_world(()).to_music(|()| tone(440, 2, Sine)).mute_key('m');
    /// assert_eq!(simulate(game).tap('m').music(), silence());
    /// ```
    pub fn mute_key(self, key: impl Into<Key>) -> Self {
        SharedWorld { common: self.common.mute_key(key), ..self }
    }
}

#[track_caller]
fn count_of_players(function: &'static str, count: impl Number) -> usize {
    let count = Arguments(function).count("count", count, 1) as usize;
    if count > MOST_PLAYERS {
        Arguments(function).refuse("count", &format!("{MOST_PLAYERS} at most"), &count);
    }
    count
}
