//! What a test can ask of a simulation: its states, pictures, messages, sounds and saved data.

use universe_base::argument::Arguments;
use universe_engine::error::or_panic;
use universe_engine::program::decode;
use universe_engine::saved::from_saved;
use universe_image::api::Image;
use universe_sexp::api::{FromSexp, Sexp};
use universe_sound::{Sound, silence};

use super::Simulation;

impl<S> Simulation<S> {
    /// A copy of the world, or of all the programs' states in the shape in which they were given.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(simulate((universe("server"), big_bang(1))).state(), ("server", 1));
    /// ```
    pub fn state(&self) -> S {
        self.states.read(&self.simulator.session)
    }

    /// What the world's window would show.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(9).on_tick(|side| side + 1).to_draw(|side| square(side, Solid, RED));
    /// assert_eq!(simulate(program).tick().picture(), square(10, Solid, RED));
    /// ```
    #[track_caller]
    pub fn picture(&mut self) -> Image {
        let session = &mut self.simulator.session;
        let picture = session.picture(session.focus());
        or_panic(self.simulator.carry_out(picture))
    }

    /// Every message that the program has sent, as its receiver reads it.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| make_package(n + 1, n));
    /// assert_eq!(simulate(program).ticks(2).sent(), [0.to_sexp(), 1.to_sexp()]);
    /// ```
    pub fn sent(&self) -> Vec<Sexp> {
        let sent = self.simulator.sent[self.focused().id().0].iter();
        sent.filter_map(|bytes| decode(bytes, bytes.len()).ok()?).collect()
    }

    /// Every warning so far, of all the programs. A healthy simulation has none.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let mut run = simulate(big_bang(0).on_receive(|_, score: i32| score));
    /// assert!(run.receive(9).warnings().is_empty());
    /// assert!(run.receive("nine").warnings()[0].contains("skipped \"nine\""));
    /// ```
    pub fn warnings(&self) -> Vec<String> {
        self.simulator.warnings.clone()
    }

    /// Every line that the programs have logged so far, but for the warnings.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let mut run = simulate((universe(()), big_bang(()).name("Ann").register(LOCALHOST)));
    /// assert_eq!(run.tick().log(), ["\"Ann\" (#1) arrived"]);
    /// ```
    pub fn log(&self) -> Vec<String> {
        self.simulator.other_lines.clone()
    }

    /// Whether the program has stopped.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert!(simulate(big_bang(0).stop_when(|n| *n == 0)).is_stopped());
    /// ```
    pub fn is_stopped(&self) -> bool {
        self.focused().is_stopped()
    }

    /// Whether the world's window would be gone by now. A world that has stopped stays on show,
    /// unless it asks otherwise.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = || big_bang(0).on_key(|n, _key| stop_with(n));
    /// assert!(!simulate(program()).tap('q').is_closed());
    /// assert!(simulate(program().close_on_stop(true)).tap('q').is_closed());
    /// ```
    pub fn is_closed(&self) -> bool {
        !self.focused().has_window()
    }

    /// All that has happened, as a recording for `UNIVERSE_REPLAY` or [`simulate_recording`](crate::simulate_recording).
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let program = big_bang(0).on_tick(|n| n + 1).on_key(|_, _| 0);
    /// assert!(simulate(program).ticks(3).tap('r').recording().contains("(tick 3)\n(key \"r\")\n"));
    /// ```
    #[track_caller]
    pub fn recording(&self) -> String {
        if self.simulator.session.programs().count() > 1 {
            return self.simulator.session.script();
        }
        or_panic(self.focused().plain_recording())
    }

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
