//! Saves a run that was not being recorded, and words the command that replays it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::{env, process};

use universe_engine::Run;
use universe_engine::error::Error;
use universe_engine::recording::{Header, numbered};
use universe_engine::session::Session;

use super::print_line;
use crate::files::write_private;
use crate::shell;
use crate::watchdog::SaveRecording;

/// How much is kept of the earlier runs. A replay runs live those that did not fit.
const MOST_EARLIER_BYTES: usize = 1 << 20;
const MOST_EARLIER_RUNS: usize = 100;

/// The header of a recording, and its whole text.
type Saved = (Header, String);

thread_local! {
    /// The recordings of this thread's earlier calls of `run`, such as a menu. A replay has to get
    /// through them, and what they return may decide the next first world.
    static EARLIER: RefCell<Vec<Saved>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn keep_for_later_runs(session: &Session) {
    let Some(past) = session.programs().find_map(Run::past) else { return };
    let events = past.events();
    EARLIER.with_borrow_mut(|earlier| {
        let room = MOST_EARLIER_BYTES - earlier.iter().map(|(_, text)| text.len()).sum::<usize>();
        let recording = events.to_recording(&[]).ok().filter(|text| text.len() <= room);
        earlier.extend(recording.map(|text| (events.header.clone(), text)));
        earlier.truncate(MOST_EARLIER_RUNS);
    });
}

/// Saves the run in the current folder, and says how that went.
pub(super) fn save_for_inspector(run: &Run) -> String {
    match save(run, Path::new(""), "recording") {
        Ok(path) => {
            print_line(&format!("saved; to replay it: {}", replay_command(&path)));
            format!("Saved as {}", path.display())
        }
        Err(problem) => format!("Not saved: {problem}"),
    }
}

/// The last line of a crash report: how to see the crash again. It may have been recorded in `file`.
pub(super) fn replay_hint(run: &Run, file: Option<&Path>) -> String {
    let path = match (run.past(), file) {
        (None, _) => return String::new(),
        (_, Some(file)) if run.is_recorded() => Ok(file.to_owned()),
        _ => save(run, &env::temp_dir(), &crash_stem()),
    };
    hint(path)
}

/// What saves a run from the watchdog's thread. A replay has its recording already.
pub(super) fn for_watchdog(is_replay: bool) -> Box<SaveRecording> {
    if is_replay {
        return Box::new(|_| String::new());
    }
    let earlier = EARLIER.with_borrow(Vec::clone);
    Box::new(move |events| {
        let save =
            |text| write(&earlier, (events.header.clone(), text), &env::temp_dir(), &crash_stem());
        hint(events.to_recording(&[]).map_err(str::to_owned).and_then(save))
    })
}

fn crash_stem() -> String {
    format!("universe-crash-{}", process::id())
}

fn hint(path: Result<PathBuf, String>) -> String {
    match path {
        Ok(path) => format!("\n  to replay it: {}", replay_command(&path)),
        Err(problem) => format!("\n  there is no recording: {problem}"),
    }
}

fn save(run: &Run, folder: &Path, stem: &str) -> Result<PathBuf, String> {
    write(&EARLIER.with_borrow(Vec::clone), (run.header().clone(), run.recording()?), folder, stem)
}

/// Writes `last` to a new file in `folder`, and the earlier runs beside it. No file is overwritten.
fn write(earlier: &[Saved], last: Saved, folder: &Path, stem: &str) -> Result<PathBuf, String> {
    let recordings: Vec<&Saved> = earlier.iter().chain([&last]).collect();
    let path = |number: u64, header: &Header| {
        let name = folder.join(format!("{stem}-{number}.rec"));
        numbered(&name, header.run, header.program)
    };
    let is_free =
        |number: &u64| recordings.iter().all(|(header, _)| !path(*number, header).exists());
    let number = (1..).find(is_free).unwrap_or_default();
    for (header, text) in &recordings {
        let path = path(number, header);
        let written = write_private(&path, text);
        written.map_err(|error| Error::file("write the recording", &path)(error).to_string())?;
    }
    Ok(path(number, &last.0))
}

/// What to type to run this program again, on the recording at `path`.
pub(super) fn replay_command(path: &Path) -> String {
    let words: Vec<String> =
        env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    shell::command_with("UNIVERSE_REPLAY", &path.to_string_lossy(), &words)
}
