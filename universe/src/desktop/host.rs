//! Who calls the driver on a desktop, and what it sleeps for between the turns.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use universe_engine::error::Error;
use universe_engine::program::{Size, debug_text};
use universe_engine::session::Input;

use super::platform::Desktop;
use super::print_line;
use super::wait::Wait;
use super::watching::Watcher;
use super::window::{self, Reports, System};
use crate::driver::{Driver, Platform};
use crate::files::FileNames;

/// How much of its last state a replay prints.
const MOST_PRINTED_BYTES: usize = 64 << 20;
const PROGRESS_SPACING: Duration = Duration::from_secs(1);

struct Host<'a> {
    driver: &'a mut Driver<Desktop>,
    files: &'a [FileNames],
    watcher: Option<Watcher>,
}

/// Runs a launch to its end. Its programs write `files`.
pub(super) fn run(driver: &mut Driver<Desktop>, files: &[FileNames]) -> Result<(), Error> {
    let watcher = Watcher::start(&mut driver.platform.windows);
    let mut host = Host { driver, files, watcher };
    let outcome = match host.driver.start() {
        Ok(()) if host.driver.session.has_windows() => return host.run_with_windows(),
        Ok(()) => host.run_without_windows(),
        failure => failure,
    };
    host.finish(outcome)
}

impl Host<'_> {
    fn run_without_windows(&mut self) -> Result<(), Error> {
        self.driver.open_connections_and_files(self.files)?;
        if self.driver.session.is_replay() {
            return self.replay_at_full_speed();
        }
        self.driver.begin(None)?;
        loop {
            self.take_turn(Reports::new())?;
            if self.driver.session.is_over() {
                return Ok(());
            }
            let wait = self.next_wait();
            self.driver.platform.connections.sleep(wait)?;
        }
    }

    /// The window library has the loop, and calls back for each turn.
    fn run_with_windows(&mut self) -> Result<(), Error> {
        if let Some(watcher) = &self.watcher {
            self.driver.platform.windows.bounds = watcher.earlier_bounds(&self.driver.session);
        }
        let (mut outcome, mut has_begun) = (Ok(()), false);
        window::run(|system, reports| {
            let is_first = !std::mem::replace(&mut has_begun, true);
            let turn = if is_first { self.begin(system) } else { Ok(()) };
            let turn = turn.and_then(|()| self.take_turn(reports)).and_then(|()| self.show(system));
            if turn.is_ok() && !self.driver.session.is_over() {
                return Some(self.next_wait());
            }
            // A Mac may end the process as soon as the loop is over.
            outcome = self.finish(turn);
            None
        })?;
        outcome
    }

    fn begin(&mut self, system: &mut dyn System) -> Result<(), Error> {
        self.driver.platform.windows.apply_changes(system)?;
        self.driver.open_connections_and_files(self.files)?;
        self.driver.begin(Some(display_size(system)))
    }

    fn take_turn(&mut self, reports: Reports) -> Result<(), Error> {
        if let Some(watcher) = &mut self.watcher {
            watcher.notice(&reports);
            watcher.poll(&mut self.driver.session, &mut self.driver.platform.windows);
        }
        self.driver.platform.windows.reports.extend(reports);
        self.driver.take_turn()
    }

    fn show(&mut self, system: &mut dyn System) -> Result<(), Error> {
        self.driver.platform.windows.apply_changes(system)?;
        if self.driver.platform.windows.begin_frame() {
            self.driver.draw(|desktop, frame| desktop.windows.show(frame, system))?;
            self.driver.platform.windows.end_frame(system)?;
        }
        Ok(())
    }

    fn finish(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        let outcome = self.driver.finish(outcome);
        self.watcher.iter().for_each(|watcher| watcher.finish(&outcome));
        outcome
    }

    /// It lasts until something is due, or the network or Ctrl-C has something to say.
    fn next_wait(&self) -> Wait {
        let Desktop { windows, connections, interrupt, .. } = &self.driver.platform;
        let mut wait = Wait { interrupt: Some(interrupt.receiver.clone()), ..Wait::default() };
        if let Some(due) = self.driver.next_deadline() {
            let seconds = (due - Desktop::now()).clamp(0.0, 1e6);
            wait.end_by(Instant::now() + Duration::from_secs_f64(seconds));
        }
        windows.shorten(&mut wait);
        self.watcher.iter().for_each(|watcher| watcher.shorten(&mut wait));
        if !self.driver.session.is_paused() {
            connections.shorten(&mut wait);
        }
        wait
    }

    /// Plays a recording with no window, and prints the last states.
    fn replay_at_full_speed(&mut self) -> Result<(), Error> {
        let driver = &mut *self.driver;
        let shows_progress = self.files.iter().any(|names| names.gif.is_some());
        let length = shows_progress.then(|| driver.session.length_of_replay());
        let mut last_report = Instant::now();
        driver.session.draw_each_world(true);
        driver.begin(None)?;
        while !driver.platform.interrupt.has_come()
            && let Some(due) = driver.session.next_deadline()
        {
            driver.handle_at(Input::Time, due)?;
            if let Some(length) = length.filter(|_| last_report.elapsed() > PROGRESS_SPACING) {
                print_line(&format!("writing the GIF: {due:.0} of {length:.0} s"));
                last_report = Instant::now();
            }
        }
        for program in driver.session.programs() {
            let _ = writeln!(io::stdout(), "{}", debug_text(program.state(), MOST_PRINTED_BYTES));
        }
        Ok(())
    }
}

fn display_size(system: &dyn System) -> Size {
    let size = system.screen().size;
    (size.x.round() as usize, size.y.round() as usize)
}
