//! The program's side of `cargo universe watch`. The two share the folder `UNIVERSE_WATCH`:
//!
//! | File | Written by | Holds |
//! | --- | --- | --- |
//! | `lock` | The command | Nothing. It is locked for as long as the command runs |
//! | `compile-error` | The command | What to show while the latest edit does not compile |
//! | `last-words` | The command | What the last process printed, if it died |
//! | `journal` | The program | All that has happened |
//! | `restart` | The program | Nothing. While it is there, the program is to be started again if it dies |
//! | `windows` | The program | Where its windows are |
//! | `status` | The program | `running`, or how its last run ended: `closed`, `ended` or `again` |

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};
use std::{process, thread};

use universe_base::posn::{Posn, make_posn};
use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_engine::input::RawInput;
use universe_engine::session::{Journal, JournalEnd, Session, WindowId};

use super::saved_data;
use super::wait::Wait;
use super::window::{Bounds, Report, Reports};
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
    pub fn start() -> Option<Watcher> {
        let (folder, next_poll) = (watched_folder()?, Instant::now());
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
            let id = if number < 0.0 {
                WindowId::Inspector
            } else {
                WindowId::Program(ProgramId(number as usize))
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

    pub fn poll(&mut self, session: &mut Session, bounds: &WindowBounds) {
        if *bounds != self.saved_bounds {
            self.saved_bounds = bounds.clone();
            let line = |(id, bounds): (&WindowId, &Bounds)| {
                let number = if let WindowId::Program(id) = id { id.0 as f64 } else { -1.0 };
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

/// A world's window is measured in scenes, and the inspector's in pixels.
fn unit_of_size(session: &Session, id: WindowId) -> Posn {
    let world = session.programs().find(|run| WindowId::Program(run.id()) == id);
    world.map_or(make_posn(1, 1), |world| make_posn(world.size().0, world.size().1))
}

/// One journal has room for one thread's calls of `run`.
fn watched_folder() -> Option<PathBuf> {
    Environment::read().ok()?.watch.filter(|_| thread::current().name() == Some("main"))
}

pub(super) fn journal() -> Result<Option<Rc<RefCell<Journal>>>, Error> {
    thread_local!(static JOURNAL: OnceCell<Rc<RefCell<Journal>>> = const { OnceCell::new() });
    let Some(folder) = watched_folder() else { return Ok(None) };
    if let Some(journal) = JOURNAL.with(|cell| cell.get().cloned()) {
        return Ok(Some(journal));
    }
    end_with_the_command(&folder);
    let journal = Rc::new(RefCell::new(open_journal(&folder)?));
    Ok(Some(JOURNAL.with(|cell| cell.get_or_init(|| journal).clone())))
}

fn open_journal(folder: &Path) -> Result<Journal, Error> {
    let path = folder.join("journal");
    let last_words = fs::read_to_string(folder.join("last-words")).ok();
    let bytes = fs::read(&path).unwrap_or_default();
    let file = File::options().create(true).write(true).truncate(false).open(&path);
    let mut file = file.map_err(Error::file("open the journal", &path))?;
    let mut length = bytes.len();
    let (restart, mut has_asked) = (folder.join("restart"), false);
    let store = move |JournalEnd { place, text, wants_restart }: JournalEnd| {
        if wants_restart && !std::mem::replace(&mut has_asked, true) {
            fs::write(&restart, "").map_err(Error::file("write", &restart))?;
        }
        let mut replace_end = || {
            file.seek(SeekFrom::Start(place as u64))?;
            file.write_all(text.as_bytes())?;
            let end = place + text.len();
            if std::mem::replace(&mut length, end) > end {
                file.set_len(end as u64)
            } else {
                Ok(())
            }
        };
        replace_end().map_err(Error::file("write the journal", &path))
    };
    Ok(Journal::new(String::from_utf8_lossy(&bytes).into_owned(), last_words, Box::new(store)))
}

/// Even a command that is killed lets go of its lock.
fn end_with_the_command(folder: &Path) {
    let Ok(lock) = File::open(folder.join("lock")) else { return };
    let _ = thread::Builder::new().spawn(move || {
        if lock.lock_shared().is_ok() {
            process::exit(0);
        }
    });
}
