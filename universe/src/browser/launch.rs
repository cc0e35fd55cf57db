//! `run`, where nothing may wait.
//!
//! A Worker hears of no input until it returns. So `run` moves its driver to the heap and leaves
//! `main`, and the worker calls `step` from then on. When the run is over the worker starts `main`
//! again, and each call of `run` that is over returns its last world at once.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use universe_base::files::{Files, hand_down};
use universe_engine::error::Error;
use universe_engine::program::Size;
use universe_engine::recording::Header;
use universe_engine::saved::Slot;
use universe_engine::session::Session;
use universe_sexp::api::Sexp;

use super::platform::Browser;
use super::{console, progress};
use crate::chance::restart_thread_chance;
use crate::driver::{self, Driver, Launch, next_header};
use crate::programs::ProgramList;
use crate::worker::files::{self, IS_REPEATING};
use crate::worker::imports;
use crate::worker::messages::ToPage;

const NO_WORLD: &str = "a page cannot be a server for others: run the server and a world with \
                        `launch_many_worlds`, and then `cargo universe host`";

thread_local! {
    static DRIVER: RefCell<Option<Driver<Browser>>> = const { RefCell::new(None) };
    /// The sessions of the calls of `run` that are over.
    static FINISHED: RefCell<Vec<Session>> = const { RefCell::new(Vec::new()) };
    /// How often `main` has called `run` since it last started.
    static RUNS: Cell<usize> = const { Cell::new(0) };
}

/// The worker calls this once, before `main`.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn universe_prepare() {
    hand_down(Files { read: files::read, write: files::write });
    universe_base::console::hand_down(console::print);
    universe_image::hand_down_browser(imports::look_up);
    progress::start();
}

/// The worker calls this while a run is under way. It gives the time of the next step, or -1 when
/// the run is over.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn universe_step() -> f64 {
    let Some(mut driver) = DRIVER.take() else { return f64::INFINITY };
    let outcome = step(&mut driver);
    if outcome.is_ok() && !driver.session.is_over() {
        let network =
            driver.platform.connections.deadline().filter(|_| !driver.session.is_paused());
        let deadline =
            driver.next_deadline().into_iter().chain(network).fold(f64::INFINITY, f64::min);
        DRIVER.set(Some(driver));
        return deadline.max(0.0);
    }
    if let Err(error) = driver.finish(outcome) {
        ToPage::Error(&error.to_string()).post();
        return f64::INFINITY;
    }
    driver.session.forget_history();
    FINISHED.with_borrow_mut(|finished| finished.push(driver.into_session()));
    count_runs(0);
    progress::begin_step();
    restart_thread_chance();
    -1.0
}

/// An error is never returned, because what `main` would print of it goes nowhere. The page shows it.
pub(crate) fn launch(programs: ProgramList, at_end: &mut dyn FnMut(&Session)) -> Result<(), Error> {
    let run = RUNS.get();
    let header = next_header(&programs, run as u64, read_saved);
    count_runs(run + 1);
    if FINISHED.with_borrow(|all| all.get(run).map(at_end).is_some()) {
        return Ok(());
    }
    match start(programs, header) {
        Ok(driver) => DRIVER.set(Some(driver)),
        Err(error) => ToPage::Error(&error.to_string()).post(),
    }
    imports::leave_main()
}

/// What the next run finds in `slot`. If `main` has been there before, it is what it was then.
pub(crate) fn read_saved(slot: &Slot) -> Option<Sexp> {
    FINISHED.with_borrow(|all| match all.get(RUNS.get()) {
        Some(session) => session.programs().next()?.header().remembered.get(&slot.name).cloned(),
        None => driver::read_saved::<Browser>(slot, RUNS.get() as u64),
    })
}

fn count_runs(runs: usize) {
    RUNS.set(runs);
    IS_REPEATING.set(runs < FINISHED.with_borrow(Vec::len));
}

fn start(programs: ProgramList, header: Header) -> Result<Driver<Browser>, Error> {
    programs.validate()?;
    let servers = programs.iter().filter(|machine| machine.world_settings().is_none()).count();
    if servers > 0 && servers == programs.len() {
        return Err(Error::usage(NO_WORLD));
    }
    let mut launch = Launch::new::<Browser>(programs, header)?;
    launch.settings.network_in_memory = servers > 0 && launch.settings.only.is_none();
    launch.settings.toggle_mute = Some(|| ToPage::ToggleMute.post());
    let (session, files) = launch.into_session(Rc::new(progress::Informer))?;
    let mut driver = Driver::new(session, Browser::default());
    let begun = driver.start().and_then(|()| driver.open_connections_and_files(&files));
    match begun.and_then(|()| driver.begin(display_size())) {
        Ok(()) => Ok(driver),
        Err(error) => driver.finish(Err(error)).map(|()| driver),
    }
}

/// One turn, and then a frame if the page is ready for one.
fn step(driver: &mut Driver<Browser>) -> Result<(), Error> {
    progress::begin_step();
    driver.platform.sort_messages();
    driver.take_turn()?;
    if driver.platform.is_showing_frame {
        return Ok(());
    }
    let mut has_drawn = false;
    driver.draw(|browser, frame| {
        has_drawn |= browser.windows.get_mut(&frame.window).is_some_and(|it| it.show(frame));
        Ok(())
    })?;
    for window in driver.platform.windows.values_mut() {
        has_drawn |= window.draw();
    }
    if has_drawn {
        driver.platform.is_showing_frame = true;
        ToPage::Drawn.post();
    }
    Ok(())
}

/// The room that the page has for a fullscreen world.
fn display_size() -> Option<Size> {
    let length = |name| imports::look_up_text("display", name)?.parse().ok();
    Some((length("width")?, length("height")?))
}
