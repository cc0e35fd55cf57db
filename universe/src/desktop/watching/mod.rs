//! The program's side of `cargo universe watch`. The two share the folder `UNIVERSE_WATCH`:
//!
//! | File | Written by | Holds |
//! | --- | --- | --- |
//! | `lock` | The command | Nothing. It is locked for as long as the command runs |
//! | `compile-error` | The command | What to show while the latest edit does not compile |
//! | `last-words` | The command | What the last process printed, if it died |
//! | `tests` | The command | The results of the tests, in the rows of `test_results.rs` |
//! | `journal` | The program | All that has happened |
//! | `restart` | The program | Nothing. While it is there, the program is to be started again if it dies |
//! | `played` | The program | Nothing. It is there once this process has taken the game further |
//! | `tests-open` | The program | Nothing. It is there while the tests have their window |
//! | `windows` | The program | Where its windows are |
//! | `status` | The program | `running`, or how its last run ended: `closed`, `ended` or `again` |

mod journal;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{process, thread};

pub(super) use journal::journal;
use universe_base::posn::{Posn, make_posn};
use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_engine::input::RawInput;
use universe_engine::session::{Session, WindowId};

use super::saved_data;
use super::test_results::{LINE_HEIGHT, TestResults};
use super::wait::Wait;
use super::window::{Bounds, Report, Reports};
use super::windows::Windows;
use crate::environment::Environment;

const START_OVER: &str = "F5";
/// How often the command's files are looked at.
const POLL: Duration = Duration::from_millis(50);

type WindowBounds = BTreeMap<WindowId, Bounds>;

pub(super) struct Watcher {
    folder: PathBuf,
    next_poll: Instant,
    /// What the file `windows` has.
    saved_bounds: WindowBounds,
    was_closed: bool,
}

impl Watcher {
    /// `None` unless the process is under watch.
    pub fn start(windows: &mut Windows) -> Option<Watcher> {
        let (folder, next_poll) = (watched_folder()?, Instant::now());
        windows.tests = Some(TestResults::new(&folder));
        let watcher =
            Watcher { folder, next_poll, saved_bounds: WindowBounds::new(), was_closed: false };
        watcher.write("status", "running");
        Some(watcher)
    }

    /// Where the windows were. One whose scene has changed its size keeps its corner and its zoom.
    pub fn earlier_bounds(&self, session: &Session) -> WindowBounds {
        let text = fs::read_to_string(self.folder.join("windows")).unwrap_or_default();
        let mut bounds = WindowBounds::new();
        for line in text.lines() {
            let numbers: Vec<f64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
            let [number, x, y, width, height] = numbers[..] else { continue };
            let id = match number {
                -2.0 => WindowId::Tests,
                -1.0 => WindowId::Inspector,
                _ => WindowId::Program(ProgramId(number as usize)),
            };
            let unit = unit_of_size(session, id);
            let size = make_posn((width * unit.x).round(), (height * unit.y).round());
            bounds.insert(id, Bounds { corner: make_posn(x, y), size });
        }
        bounds
    }

    /// Sees what was done to the windows, before the programs do.
    pub fn notice(&mut self, reports: &Reports) {
        for report in reports {
            match report {
                (WindowId::Program(_), Report::CloseRequested) => self.was_closed = true,
                (_, Report::Input(RawInput::KeyDown { name, .. })) if name == START_OVER => {
                    self.write("status", "again");
                    saved_data::flush();
                    process::exit(0);
                }
                _ => {}
            }
        }
    }

    pub fn poll(&mut self, session: &mut Session, windows: &mut Windows) {
        let bounds = &windows.bounds;
        if *bounds != self.saved_bounds {
            self.saved_bounds = bounds.clone();
            let line = |(id, bounds): (&WindowId, &Bounds)| {
                let number = match id {
                    WindowId::Tests => -2.0,
                    WindowId::Inspector => -1.0,
                    WindowId::Program(id) => id.0 as f64,
                };
                let (Bounds { corner, size }, unit) = (bounds, unit_of_size(session, *id));
                format!(
                    "{number} {} {} {} {}\n",
                    corner.x,
                    corner.y,
                    size.x / unit.x,
                    size.y / unit.y
                )
            };
            self.write("windows", &bounds.iter().map(line).collect::<String>());
        }
        if Instant::now() >= self.next_poll {
            self.next_poll = Instant::now() + POLL;
            session.show_compile_error(fs::read_to_string(self.folder.join("compile-error")).ok());
            windows.tests.iter_mut().for_each(TestResults::read);
        }
    }

    pub fn shorten(&self, wait: &mut Wait) {
        wait.end_by(self.next_poll);
    }

    pub fn finish(&self, outcome: &Result<(), Error>) {
        match outcome {
            _ if self.was_closed => self.write("status", "closed"),
            Err(Error::Crash { .. }) => {}
            _ => self.write("status", "ended"),
        }
    }

    /// The game matters more than these files.
    fn write(&self, name: &str, text: &str) {
        let _ = fs::write(self.folder.join(name), text);
    }
}

/// A world's window is measured in scenes, and any other in pixels.
fn unit_of_size(session: &Session, id: WindowId) -> Posn {
    let world = session.programs().find(|run| WindowId::Program(run.id()) == id);
    let first = session.programs().find(|run| run.has_window());
    let has_line = first.is_some_and(|run| WindowId::Program(run.id()) == id);
    let (width, height) = world.map_or((1, 1), |world| world.size());
    make_posn(width, height + if has_line { LINE_HEIGHT } else { 0 })
}

/// One journal has room for one thread's calls of `run`.
fn watched_folder() -> Option<PathBuf> {
    Environment::read().ok()?.watch.filter(|_| thread::current().name() == Some("main"))
}
