//! A call of `run` on a desktop, with the monkey or a person, and the last line of a crash report.

use std::cell::Cell;

use universe_engine::error::Error;
use universe_engine::saved::Slot;
use universe_engine::session::Session;
use universe_sexp::api::Sexp;

use super::platform::Desktop;
use super::{host, interrupt, monkey, saved_data, saving, window};
use crate::driver::{self, Driver, Launch, next_header};
use crate::environment::Environment;
use crate::programs::ProgramList;
use crate::protocol::Fact;
use crate::watchdog::{self, UNATTENDED_LIMIT, WatchdogSettings};

thread_local! {
    /// How often this thread has called `run`.
    static RUNS: Cell<u64> = const { Cell::new(0) };
}

/// What the next run finds in `slot`.
pub(crate) fn read_saved(slot: &Slot) -> Option<Sexp> {
    driver::read_saved::<Desktop>(slot, RUNS.get())
}

/// Runs the programs to their end, and shows `at_end` their session.
pub(crate) fn launch(programs: ProgramList, at_end: &mut dyn FnMut(&Session)) -> Result<(), Error> {
    let _log = super::log_writer::FlushGuard;
    if programs.has_handlers() {
        Fact::HasHandlers.tell();
    }
    Fact::Running(true).tell();
    let outcome = play(programs).map(|session| at_end(&session));
    Fact::Running(false).tell();
    outcome.inspect_err(|error| Fact::Cause(&error.to_string()).tell())
}

fn play(programs: ProgramList) -> Result<Session, Error> {
    let environment = Environment::read()?;
    programs.validate()?;
    let header = next_header(&programs, RUNS.get(), read_saved);
    RUNS.set(RUNS.get() + 1);
    if let (Some(runs), None) = (environment.monkey, &environment.replay) {
        let session = monkey::play(programs, header, runs.get(), environment.record.as_deref())?;
        Fact::MonkeyPlayed.tell();
        return Ok(session);
    }
    let default_limit = is_lone_server(&programs, &environment).then_some(UNATTENDED_LIMIT);
    let launch = Launch::new::<Desktop>(programs, header)?;
    let is_replay = launch.settings.replay.is_some();
    let (session, files) = launch.into_session(watchdog::observer(WatchdogSettings {
        time_limit: environment.time_limit.or(default_limit),
        is_interrupted: || interrupt::is_pending() || window::take_close_request(),
        save: saving::for_watchdog(is_replay),
    }))?;
    let mut driver = Driver::new(session, Desktop::new());
    let mut outcome = host::run(&mut driver, &files);
    let session = driver.into_session();
    if let Err(Error::Recording { .. }) = outcome {
        Fact::RecordingIsForOthers.tell();
    }
    saved_data::flush();
    if !is_replay {
        if let (Err(Error::Crash { report, .. }), Some(run)) =
            (&mut outcome, session.crashed_program())
        {
            *report += &saving::replay_hint(run, files[run.id().0].recording.as_deref());
        }
        saving::keep_for_later_runs(&session);
    }
    outcome.map(|()| session)
}

/// Whether there is a server and no window, so that nobody may be there to see it stuck.
fn is_lone_server(programs: &ProgramList, environment: &Environment) -> bool {
    let mut worlds = programs.iter().filter_map(|program| program.world_settings());
    programs.iter().any(|program| program.server_settings().is_some())
        && (environment.headless
            || environment.hosting.is_some()
            || worlds.all(|world| world.headless))
}
