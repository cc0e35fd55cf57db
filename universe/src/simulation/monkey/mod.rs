//! Plays at random to find a bug, and shrinks what it finds.

mod moves;
mod shrink;
mod trial;
mod unchanged;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::{self, Debug};

use moves::Choices;
pub(crate) use unchanged::play_unchanged;
use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_base::plain_text::{escape, shorten};
use universe_base::posn::Posn;
use universe_engine::error::or_panic;
use universe_engine::event::Key;
use universe_engine::recording::Header;
use universe_sexp::api::ToSexp;

use super::simulator::print_past_the_test;
use crate::chance::random_seed;
use crate::programs::{ProgramList, Programs, StateReader};
use crate::protocol::Fact;

const MOST_WARNINGS: usize = 5;

/// Makes the programs of the run with this seed.
type Build<S> = dyn Fn(u64) -> (ProgramList, StateReader<S>, Header);

type Rule<S> = dyn Fn(&S, &S) -> bool;

enum Test<S> {
    Invariant(Box<dyn Fn(&S) -> bool>),
    Rule(Box<Rule<S>>),
}

/// A search for bugs that has not run yet. [`monkey`] makes one.
#[must_use = "a monkey does nothing until you call `.run()` on it"]
pub struct Monkey<S> {
    build: Box<Build<S>>,
    tests: Vec<(String, Test<S>)>,
    choices: Choices,
    seed: u64,
    runs: u64,
    moves: usize,
    delay: f64,
    /// The different warnings of all runs so far.
    warnings: RefCell<BTreeSet<String>>,
}

/// What a [`Monkey`] found. It prints as a report that ends with a short recording.
#[derive(Clone, thiserror::Error)]
#[error(
    "the monkey found a bug. {problem}\n\
     To see it, save these lines as bug.rec, and run `cargo run --config \"env.UNIVERSE_REPLAY='bug.rec'\"`:\n\
     {recording}"
)]
pub struct Bug {
    problem: String,
    recording: String,
}

impl Bug {
    /// The events that lead to it, for [`simulate_recording`](crate::simulate_recording).
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let build = || big_bang(0).on_tick(|n| n + 1);
    /// let bug = monkey(build).invariant("below 50", |n| *n < 50).try_run().unwrap_err();
    /// assert_eq!(simulate_recording(bug.recording(), build).state(), 50);
    /// ```
    pub fn recording(&self) -> &str {
        &self.recording
    }

    pub(crate) fn problem(&self) -> &str {
        &self.problem
    }
}

/// As `Display`, so that `unwrap` shows the report.
impl Debug for Bug {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Starts to describe a test that plays random ticks, keys and mouse gestures at what `build`
/// makes: one program, or a server with its worlds.
///
/// It watches for a panic in any handler, `to_draw` too, for a state that `check_with` refuses,
/// and for a broken invariant. It goes the same way each time.
///
/// ```
/// use universe::prelude::*;
///
/// fn steer(x: i32, key: Key) -> i32 {
///     match key {
///         Key::Left => (x - 1).max(0),
///         Key::Right => x + 1,
///         _ => x,
///     }
/// }
///
/// let search = || monkey(|| big_bang(0).on_key(steer));
/// search().invariant("never left of the edge", |x| *x >= 0).run();
///
/// let bug = search().invariant("never right of it", |x| *x < 2).try_run().unwrap_err();
/// assert_eq!(bug.recording().matches("(key \"right\")").count(), 2);
/// ```
pub fn monkey<P, F>(build: F) -> Monkey<P::States>
where
    P: Programs,
    F: Fn() -> P + 'static, // give a function that makes the program: monkey(|| big_bang(…))
{
    Monkey::new(Box::new(move |seed| {
        random_seed(seed);
        let (programs, states) = ProgramList::of(build());
        (programs, states, Header { seed: Some(seed), ..Header::default() })
    }))
}

impl<S> Monkey<S> {
    fn new(build: Box<Build<S>>) -> Monkey<S> {
        let (choices, warnings) = (Choices::default(), RefCell::default());
        Monkey {
            build,
            tests: Vec::new(),
            choices,
            seed: 1,
            runs: 20,
            moves: 200,
            delay: 0.0,
            warnings,
        }
    }

    /// Requires that `holds` is true of the first state, and after each tick, key and gesture.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let search = monkey(|| big_bang(0).on_tick(|n| n + 2));
    /// assert!(search.invariant("even", |n| n % 2 == 0).try_run().is_ok());
    /// ```
    pub fn invariant(mut self, name: &str, holds: impl Fn(&S) -> bool + 'static) -> Self {
        self.tests.push((name.to_owned(), Test::Invariant(Box::new(holds))));
        self
    }

    /// Requires that `holds` is true of the states before and after each tick, key and gesture.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let search = monkey(|| big_bang(0).on_tick(|n| (n + 1) % 10));
    /// assert!(search.rule("it never falls", |before, after| before <= after).try_run().is_err());
    /// ```
    pub fn rule(mut self, name: &str, holds: impl Fn(&S, &S) -> bool + 'static) -> Self {
        self.tests.push((name.to_owned(), Test::Rule(Box::new(holds))));
        self
    }

    /// Presses only `keys`, rather than arrows, letters, digits and the other common ones.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let search = monkey(|| big_bang(Key::Up).on_key(|_, key| key)).keys([Key::Up]);
    /// assert!(search.invariant("up", |key| *key == Key::Up).try_run().is_ok());
    /// ```
    #[track_caller]
    pub fn keys(mut self, keys: impl IntoIterator<Item = impl Into<Key>>) -> Self {
        self.choices.keys.clear();
        for key in keys {
            self.choices.keys.push(super::actions::on_keyboard("keys", key.into()));
        }
        self
    }

    /// Aims half of the mouse's gestures at `targets`, which chance alone would rarely hit.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let build = || big_bang(false).size(900, 900).on_mouse(|_, x, y, _| (x, y) == (7.0, 7.0));
    /// let search = monkey(build).targets([make_posn(7, 7)]);
    /// assert!(search.invariant("missed", |hit| !hit).try_run().is_err());
    /// ```
    pub fn targets(mut self, targets: impl IntoIterator<Item = Posn>) -> Self {
        self.choices.targets = targets.into_iter().collect();
        self
    }

    /// Forges `messages` now and then: worlds send them to their server, or receive them if they
    /// have none.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let search = monkey(|| big_bang(1).on_receive(|n, divisor: i32| n / divisor));
    /// assert!(search.messages([1, 0]).try_run().unwrap_err().recording().contains("(receive 0)"));
    /// ```
    pub fn messages(mut self, messages: impl IntoIterator<Item = impl ToSexp>) -> Self {
        self.choices.messages.extend(messages.into_iter().map(|message| message.to_sexp()));
        self
    }

    /// Cuts a world's connection now and then.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let search = monkey(|| big_bang(true).register(LOCALHOST).on_disconnect(|_| false));
    /// assert!(search.disconnects(true).invariant("on-line", |on| *on).try_run().is_err());
    /// ```
    pub fn disconnects(mut self, disconnects: bool) -> Self {
        self.choices.disconnects = disconnects;
        self
    }

    /// Delays each message by up to `seconds`, as [`Simulation::delay`](crate::Simulation::delay) does.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let server = || universe(0).on_msg(|_, _, n: i32| n);
    /// let world = || big_bang(0).register(LOCALHOST).on_tick(|n| make_package(n + 1, n + 1));
    /// let search = monkey(move || (server(), world())).delay(1);
    /// assert!(search.invariant("close behind", |(heard, n)| n - heard < 5).try_run().is_err());
    /// ```
    #[track_caller]
    pub fn delay(mut self, seconds: impl Number) -> Self {
        self.delay = super::actions::duration("delay", seconds);
        self
    }

    /// Gives the first run this seed, rather than 1. Each further run has the next.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let search = monkey(|| big_bang(0)).seed(77).invariant("never", |_| false);
    /// assert!(search.try_run().unwrap_err().recording().contains("(seed 77)"));
    /// ```
    pub fn seed(self, seed: u64) -> Self {
        Monkey { seed, ..self }
    }

    /// Starts afresh `count` times, rather than 20.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let search = monkey(|| big_bang(random(100))).runs(2000);
    /// assert!(search.invariant("not 13", |n| *n != 13).try_run().is_err());
    /// ```
    #[track_caller]
    pub fn runs(self, count: impl Number) -> Self {
        Monkey { runs: Arguments("runs").count("count", count, 1), ..self }
    }

    /// Makes `count` moves in each run, rather than 200. A move is a key, a gesture or some ticks.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let search = monkey(|| big_bang(0).on_key(|n, _| n + 1)).moves(5);
    /// assert!(search.invariant("few", |n| *n <= 5).try_run().is_ok());
    /// ```
    #[track_caller]
    pub fn moves(self, count: impl Number) -> Self {
        Monkey { moves: Arguments("moves").count("count", count, 1) as usize, ..self }
    }

    /// Searches, and panics with a report and a short recording if it finds a bug.
    ///
    /// ```should_panic
    /// # use universe::prelude::*;
    /// monkey(|| big_bang(3).on_tick(|n| n - 1).check_with(|n| *n >= 0)).run();
    /// ```
    #[track_caller]
    pub fn run(self) {
        or_panic(self.try_run());
    }

    /// Searches, and returns the bug that it finds.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// let search = monkey(|| big_bang(3).on_tick(|n| n - 1).check_with(|n| *n >= 0));
    /// assert!(search.try_run().unwrap_err().recording().ends_with("(tick 4)\n"));
    /// ```
    pub fn try_run(self) -> Result<(), Bug> {
        let mut seeds = (0..self.runs).map(|run| self.seed.wrapping_add(run));
        let outcome = seeds.try_for_each(|seed| self.search(seed).map(drop));
        self.print_warnings(print_past_the_test);
        outcome.inspect_err(|bug| Fact::Bug(&bug.recording).tell())
    }

    /// Prints the first few of the warnings so far, and says how many there were.
    fn print_warnings(&self, print: fn(&str)) -> usize {
        let warnings = self.warnings.take();
        for warning in warnings.iter().take(MOST_WARNINGS) {
            print(&escape(&format!("the monkey met a warning: {}", shorten(warning, 400))));
        }
        warnings.len()
    }
}

impl<S> Debug for Monkey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monkey").field("seed", &self.seed).finish_non_exhaustive()
    }
}
