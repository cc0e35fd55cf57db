//! What a simulation would have played, and saved.

use universe_base::argument::Arguments;
use universe_engine::saved::from_saved;
use universe_sexp::api::FromSexp;
use universe_sound::{Sound, silence};

use super::Simulation;

impl<S> Simulation<S> {
    /// Every sound that the world has played, in order. Nothing is heard.
    ///
    /// ```
    /// # use universe::{prelude::*, sound::*};
    /// let program = big_bang(440).on_tick(|hertz| play(hertz * 2, tone(hertz, 1, Sine)));
    /// assert_eq!(simulate(program).ticks(2).played(), [tone(440, 1, Sine), tone(880, 1, Sine)]);
    /// ```
    pub fn played(&self) -> Vec<Sound> {
        let played = self.simulator.played.iter().filter(|(id, _)| *id == self.focused().id());
        played.map(|(_, sound)| sound.clone()).collect()
    }

    /// The music that the world plays now, or else `silence()`.
    ///
    /// ```
    /// # use universe::{prelude::*, sound::*};
    /// let mut run = simulate(big_bang(0).on_key(|n, _| stop_with(n)).to_music(|_| noise(1)));
    /// assert_eq!(run.music(), noise(1));
    /// assert_eq!(run.tap('q').music(), silence());
    /// ```
    pub fn music(&self) -> Sound {
        self.simulator.session.music_of(self.focused().id()).cloned().unwrap_or_else(silence)
    }

    /// What a real run would have saved under `name` by now. Nothing is written.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| n + 1).remember("ticks", |n| *n);
    /// assert_eq!(simulate(program).ticks(3).saved("ticks"), Some(3));
    /// ```
    #[track_caller]
    pub fn saved<T: FromSexp>(&self, name: &str) -> Option<T> {
        let value = self.focused().saved(name)?;
        let rule = "that of a value of the type that is asked for";
        Some(Arguments("saved").succeed("name", rule, &name, from_saved(value)))
    }
}
