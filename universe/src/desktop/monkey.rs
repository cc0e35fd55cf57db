//! `UNIVERSE_MONKEY`: the monkey plays each call of `run`, in place of a person.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::{env, process};

use universe_base::plain_text::shorten;
use universe_engine::error::Error;
use universe_engine::recording::{Header, numbered};
use universe_engine::session::Session;

use super::{print_line, saving};
use crate::files::{FileNames, write_private};
use crate::programs::ProgramList;
use crate::protocol::Fact;
use crate::simulation::play_unchanged;

/// A `main` that goes back to its menu for ever is ended after this many calls of `run`.
const MOST_CALLS: u64 = 10;
/// How much of a recording a report quotes.
const MOST_QUOTED_CHARS: usize = 600;

thread_local! {
    /// What was played in each call so far. A replay has to get through them all.
    static SCRIPTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Plays one call of `run`. A bug's recording goes to `file`, or to a temporary one.
pub(super) fn play(
    programs: ProgramList,
    header: Header,
    runs: u64,
    file: Option<&Path>,
) -> Result<Session, Error> {
    if header.run == MOST_CALLS {
        print_line(&format!("the monkey stops after {MOST_CALLS} calls of `run`"));
        Fact::Running(false).tell();
        process::exit(0);
    }
    let bug = match play_unchanged(programs, header, runs, print_line) {
        Ok((session, warnings)) => {
            let plural = if runs == 1 { "" } else { "s" };
            print_line(&match warnings {
                0 => format!("the monkey found no bug in {runs} run{plural}"),
                _ => format!("the monkey met no crash in {runs} run{plural}, but see its warnings"),
            });
            SCRIPTS.with_borrow_mut(|scripts| scripts.push(session.script()));
            return Ok(session);
        }
        Err(bug) => bug,
    };
    SCRIPTS.with_borrow_mut(|scripts| scripts.push(bug.recording().to_owned()));
    let last_line = match save_scripts(file) {
        Ok(path) => format!("to replay it: {}", saving::replay_command(&path)),
        Err(error) => format!("there is no recording: {error}"),
    };
    let events = shorten(&bug.recording().trim_end().replace('\n', " "), MOST_QUOTED_CHARS);
    let problem = bug.problem();
    let report =
        format!("the monkey found a bug. {problem}\n  what it played: {events}\n  {last_line}");
    Err(Error::crash(report))
}

/// Writes a file for each call, and gives the name of the last.
fn save_scripts(file: Option<&Path>) -> Result<PathBuf, Error> {
    let name = |number| format!("universe-monkey-{}-{number}.rec", process::id());
    let mut temporary = (1_u64..).map(|number| env::temp_dir().join(name(number)));
    let first = file.map(Path::to_owned).or_else(|| temporary.find(|it| !it.exists()));
    let (first, mut path) = (first.unwrap_or_default(), PathBuf::new());
    for (call, script) in (0..).zip(SCRIPTS.with_borrow(Vec::clone)) {
        path = numbered(&first, call, None);
        if file.is_none() {
            write_private(&path, &script).map_err(Error::file("write the recording", &path))?;
        } else {
            let sinks = FileNames { recording: Some(path.clone()), gif: None }.create()?;
            sinks.recording.map_or(Ok(()), |mut sink| sink.write_at(0, &script))?;
        }
    }
    Ok(path)
}
