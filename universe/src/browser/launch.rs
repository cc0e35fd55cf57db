//! `run`, where nothing may wait.
//!
//! A Worker hears of no input until it returns. So `run` moves its engine to the heap and leaves
//! `main`, and the worker calls `step` from then on. When the run is over the worker starts `main`
//! again, and each call of `run` that is over returns its last world at once.

use std::cell::{Cell, RefCell};

use universe_engine::error::Error;
use universe_engine::saved::{SavedValues, take_for_run};

use super::host::Host;
use super::messages::ToPage;
use super::{imports, print_line, progress, watching};
use crate::chance::{restart_thread_chance, take_seed_for_run};
use crate::engine::{Engine, LaunchSettings, ProgramList, StateReader};
use crate::environment::Environment;
use crate::launch_files::{file_names, recording_to_play};
use crate::recording::Header;

const NO_WORLD: &str = "a page cannot be a server for others: run the server on a computer, and \
                        give it the page of a world, with UNIVERSE_PAGE=FILE";

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
    /// The engines of the calls of `run` that are over.
    static FINISHED: RefCell<Vec<Engine>> = const { RefCell::new(Vec::new()) };
    /// How often `main` has called `run` since it last started.
    static RUNS: Cell<usize> = const { Cell::new(0) };
}

/// An error is never returned, because what `main` would print of it goes nowhere. The page shows it.
pub(crate) fn launch<S>(programs: ProgramList, states: StateReader<S>) -> Result<S, Error> {
    let slots = programs.iter().filter_map(|machine| machine.slot_to_recall());
    let remembered = take_for_run(slots, super::read_saved);
    let run = RUNS.replace(RUNS.get() + 1);
    let (seed, simulations) = take_seed_for_run();
    if let Some(last) = FINISHED.with_borrow(|all| Some(states.read(all.get(run)?.runs()))) {
        return Ok(last);
    }
    let header =
        Header { seed: Some(seed), run: run as u64, simulations, program: None, remembered };
    match start(programs, header) {
        Ok(host) => HOST.set(Some(host)),
        Err(error) => ToPage::Error(&error.to_string()).post(),
    }
    imports::leave_main()
}

/// Whether `main` has been here before.
pub(super) fn is_repeating() -> bool {
    RUNS.get() < FINISHED.with_borrow(Vec::len)
}

/// The number of the next call of `run`.
pub(super) fn next_run() -> u64 {
    RUNS.get() as u64
}

/// The saved data that the next call of `run` had, if `main` has been there before.
pub(super) fn values_of_repeated_run() -> Option<SavedValues> {
    FINISHED.with_borrow(|all| Some(all.get(RUNS.get())?.runs().first()?.header.remembered.clone()))
}

fn start(programs: ProgramList, header: Header) -> Result<Host, Error> {
    let environment = Environment::read()?;
    programs.iter().try_for_each(|machine| machine.validate())?;
    let servers = programs.iter().filter(|machine| machine.world_settings().is_none()).count();
    if servers > 0 && servers == programs.len() {
        return Err(Error::usage(NO_WORLD));
    }
    let files = file_names(&programs, &environment, header.run)?;
    let replay = recording_to_play(&programs, &environment, header.run, &files, print_line)?;
    let has_sockets = servers == 0 && replay.is_none();
    let settings = LaunchSettings {
        header,
        is_in_real_time: replay.is_none(),
        stopwatch: Some(super::imports::now),
        replay,
        network_in_memory: servers > 0,
        ..LaunchSettings::default()
    };
    let mut engine = Engine::new(programs, settings)?;
    watching::start(&mut engine)?;
    Host::start(engine, &files, has_sockets)
}

/// Takes the run a little further, and gives the time of its next step, or `None` if it is over.
pub(super) fn step() -> Option<f64> {
    let Some(mut host) = HOST.take() else { return Some(f64::INFINITY) };
    let outcome = host.step();
    if outcome.is_ok() && !host.is_over() {
        let deadline = host.next_deadline();
        HOST.set(Some(host));
        return Some(deadline);
    }
    match host.finish(outcome) {
        Ok(engine) => {
            FINISHED.with_borrow_mut(|finished| finished.push(engine));
            RUNS.set(0);
            progress::begin_step();
            restart_thread_chance();
            None
        }
        Err(error) => {
            ToPage::Error(&error.to_string()).post();
            Some(f64::INFINITY)
        }
    }
}
