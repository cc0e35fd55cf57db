//! Lets a test drive programs, with no window, clock or network.

mod actions;
mod monkey;
mod outputs;
mod simulator;

use std::fmt::{self, Debug};

pub(crate) use monkey::play_unchanged;
pub use monkey::{Bug, Monkey, monkey};
use simulator::{BoxedSimulator, Simulator};
use universe_engine::Run;
use universe_engine::error::{Error, or_panic};
use universe_engine::event::{Event, Key};
use universe_engine::inspector::Inspector;
use universe_engine::recording::{Header, Recording};
use universe_engine::saved::{read_so_far, with_saved};

use crate::chance::{random_seed, take_seed_for_simulation};
use crate::files::{FileNames, open_replay_clause, separate_files};
use crate::programs::{ProgramList, Programs, StateReader};
use crate::world::{BigBang, big_bang};

/// Programs that run only as far as a test drives them. [`simulate`] makes one.
///
/// Keys, clicks and questions go to the program in [focus](Self::focus), which is at first the
/// first world. If a handler panics, so does the simulation, with a crash report.
pub struct Simulation<S> {
    simulator: BoxedSimulator,
    states: StateReader<S>,
}

/// Starts one program, or a server with its worlds, in memory and on a virtual clock.
///
/// The handlers run just as they would for real, `to_draw` sees every world, and messages go
/// through the same encoding. Warnings are printed, even by a test that passes.
/// Chance follows [`random_seed`](crate::random_seed) or `UNIVERSE_SEED`, and each further
/// simulation has the next seed.
///
/// ```
/// use universe::prelude::*;
///
/// let program = big_bang(0).on_tick(|n| n + 1).on_key(|n, _key| n * 10);
/// let mut run = simulate(program);
/// run.ticks(3).tap(Key::Space).tick();
/// assert_eq!(run.state(), 31);
/// ```
#[track_caller]
pub fn simulate<P: Programs>(programs: P) -> Simulation<P::States> {
    or_panic(open(programs, None))
}

/// Plays the text of a recording at the programs that `build` makes, and can go on from there.
///
/// `build` runs with the recording's seed and saved data, so the first world comes out the same.
///
/// ```
/// use universe::prelude::*;
///
/// let build = || big_bang(random(1000)).on_tick(|n| n + random(6));
/// let mut run = simulate_recording("(seed 7)\n(tick 20)", build);
/// assert_eq!(simulate_recording(&run.recording(), build).state(), run.state());
/// ```
#[track_caller]
pub fn simulate_recording<P: Programs>(
    recording: &str,
    build: impl FnOnce() -> P,
) -> Simulation<P::States> {
    let recording = or_panic(Recording::parse("the recording", recording));
    if let Some(seed) = recording.header.seed {
        random_seed(seed);
    }
    let programs = with_saved(recording.header.remembered.clone(), build);
    or_panic(open(programs, Some(recording)))
}

/// Starts `programs`, and plays `recording`, or else the one that a clause of theirs names.
fn open<P: Programs>(
    programs: P,
    recording: Option<Recording>,
) -> Result<Simulation<P::States>, Error> {
    let (programs, states) = ProgramList::of(programs);
    Ok(Simulation { simulator: start(programs, recording)?, states })
}

fn start(programs: ProgramList, mut recording: Option<Recording>) -> Result<BoxedSimulator, Error> {
    let mut files: Vec<FileNames> = programs.iter().map(FileNames::of_clauses).collect();
    separate_files(&mut files)?;
    if recording.is_none() {
        recording = open_replay_clause(programs.iter(), &files)?;
    }
    let (seed, remembered) = (Some(take_seed_for_simulation()), read_so_far());
    let header = Header { seed, remembered, ..Header::default() };
    let mut simulator = Simulator::new(programs, header, recording, |line| eprintln!("{line}"))?;
    simulator.show_warnings();
    simulator.start(&files)?;
    Ok(BoxedSimulator::new(simulator))
}

/// Lets the benchmark see what history costs.
pub fn drop_history<S>(simulation: &mut Simulation<S>) {
    simulation.simulator.session.forget_history();
}

/// Lets the benchmark leave out `to_draw`, which would hide that cost.
pub fn stop_drawing<S>(simulation: &mut Simulation<S>) {
    simulation.simulator.session.draw_each_world(false);
}

/// The inspector as F12 would open it on the program in focus, for the benchmark.
pub fn inspector_of<S>(simulation: &Simulation<S>) -> BigBang<Inspector> {
    let inspector = simulation.focused().inspector(false).expect("a simulation keeps history");
    big_bang(inspector.after(&Event::Release(Key::End)))
        .on_tick(|inspector| inspector.after(&Event::Tick))
        .on_key(|inspector, key| inspector.after(&Event::Key(key)))
        .on_mouse(|inspector, x, y, kind| inspector.after(&Event::Mouse(kind, x, y)))
        .to_draw(Inspector::draw)
}

impl<S> Simulation<S> {
    fn focused(&self) -> &Run {
        self.simulator.session.program(self.simulator.session.focus())
    }
}

/// Completes the programs' recordings and GIFs.
impl<S> Drop for Simulation<S> {
    fn drop(&mut self) {
        let finished = self.simulator.finish();
        if !std::thread::panicking() {
            or_panic(finished);
        }
    }
}

impl<S: Debug> Debug for Simulation<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Simulation").field(&self.state()).finish()
    }
}
