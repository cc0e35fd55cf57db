//! What every run begins and ends with: the environment, its files, and the report of a crash.

use std::cell::Cell;

use universe_engine::error::Error;
use universe_engine::saved::take_for_run;

use super::{host, interrupt, key_patterns, monkey, print_line, saved_data, saving};
use crate::chance::take_seed_for_run;
use crate::engine::{Engine, LaunchSettings, ProgramList, StateReader, WatchdogSettings};
use crate::environment::Environment;
use crate::launch_files::{file_names, recording_to_play};
use crate::recording::Header;
use crate::watchdog::watched;

thread_local! {
    /// How often this thread has called `run`.
    static RUNS: Cell<u64> = const { Cell::new(0) };
}

/// The number of the next call of `run`.
pub(super) fn next_run() -> u64 {
    RUNS.get()
}

/// Runs the programs to their end, and gives their last states.
pub(crate) fn launch<S>(programs: ProgramList, states: StateReader<S>) -> Result<S, Error> {
    let _log = super::log_writer::FlushGuard;
    let environment = Environment::read()?;
    programs.iter().try_for_each(|machine| machine.validate())?;
    let slots = programs.iter().filter_map(|machine| machine.slot_to_recall());
    let remembered = take_for_run(slots, saved_data::read_saved);
    let run = RUNS.replace(RUNS.get() + 1);
    if let (Some(runs), None) = (environment.monkey, &environment.replay) {
        let engine = monkey::play(programs, run, runs.get(), environment.record.as_deref())?;
        return Ok(states.read(engine.runs()));
    }
    let files = file_names(&programs, &environment, run)?;
    let replay = recording_to_play(&programs, &environment, run, &files, print_line)?;
    let is_replay = replay.is_some();
    let (seed, simulations) = take_seed_for_run();
    let settings = LaunchSettings {
        header: Header { seed: Some(seed), run, simulations, program: None, remembered },
        replay,
        is_in_real_time: !is_replay,
        headless: environment.headless,
        ..LaunchSettings::default()
    };
    let watch = WatchdogSettings {
        time_limit: environment.time_limit,
        is_interrupted: interrupt::is_pending,
        save: saving::for_watchdog(is_replay),
    };
    let mut engine = Engine::new(programs, watched(settings, watch))?;
    key_patterns::check(engine.runs());
    let mut outcome = host::run(&mut engine, &files).map_err(|it| engine.explain(it, print_line));
    saved_data::flush();
    if !is_replay {
        if let (Err(Error::Crash { report, .. }), Some(run)) = (&mut outcome, engine.crashed_run())
        {
            *report += &saving::replay_hint(run, files[run.id.0].recording.as_deref());
        }
        saving::keep_for_later_runs(engine.runs());
    }
    outcome.map(|()| states.read(engine.runs()))
}
