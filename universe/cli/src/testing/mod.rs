//! Runs a project's tests, each in a process of its own, and finds the code that none reaches.

mod rows;
mod runner;
pub mod terminal;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

pub use rows::Row;
pub use runner::{Failure, Runner, Trial};

use crate::prepare::Piece;
use crate::rustc_call::outline_of;
use crate::target::{Target, cargo};
use crate::wrapper::{self, Purpose};

/// What each test may take, unless the user says otherwise.
pub const SECONDS: u64 = 20;
pub const MEGABYTES: u64 = 2000;
/// When no test has ended for this long, one more is started, so that a loop holds no other up.
const PATIENCE: Duration = Duration::from_millis(500);
const MOST_AT_ONCE: usize = 8;

/// The page's `pane.js` gets this too.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Results {
    /// The compiler's first error, if the tests do not compile.
    pub error: Option<String>,
    pub passed: usize,
    pub failed: Vec<(String, Failure)>,
    /// The names of those that have not ended.
    pub waiting: Vec<String>,
    /// The first piece on each line that no test has reached, once all have ended.
    pub untested: Vec<Piece>,
}

/// The call of cargo that builds the tests which belong to `target`.
pub fn build_command(target: &Target) -> Command {
    let mut cargo = cargo(&target.folder);
    cargo.args(["test", "--no-run", "--message-format=json"]);
    match target.kind {
        "example" => cargo.args(target.cargo_args()),
        _ => cargo.args(["-p", &target.package, "--tests"]),
    };
    wrapper::wrap(&mut cargo, Purpose::Tests);
    cargo
}

/// Runs the tests of `programs` that have `filter` in their names. `report` hears of each step.
pub fn run_all(
    runner: &Runner,
    programs: &[PathBuf],
    filter: &str,
    mut report: impl FnMut(&Results),
) -> Result<Results> {
    let mut tests: Vec<(&Path, String)> = Vec::new();
    for program in programs {
        let names = runner.names(program)?.into_iter().filter(|name| name.contains(filter));
        tests.extend(names.map(|name| (program.as_path(), name)));
    }
    let waiting = tests.iter().map(|(_, name)| name.clone()).collect();
    let (mut results, mut reached) = (Results { waiting, ..Results::default() }, BTreeSet::new());
    thread::scope(|scope| -> Result<()> {
        let ((sender, trials), mut unstarted, mut running) = (channel(), tests.iter(), 0);
        let mut at_once = thread::available_parallelism().map_or(1, usize::from).min(MOST_AT_ONCE);
        while !results.waiting.is_empty() && !(runner.is_cancelled)() {
            for (program, name) in unstarted.by_ref().take(at_once - running) {
                let sender = sender.clone();
                scope.spawn(move || sender.send((name, runner.run(program, name))));
                running += 1;
            }
            match trials.recv_timeout(PATIENCE) {
                Ok((name, trial)) => {
                    let trial = trial?;
                    running -= 1;
                    reached.extend(trial.facts().reached());
                    results.add(name, trial.verdict());
                }
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {
                    at_once = (at_once + 1).min(MOST_AT_ONCE);
                    report(&results);
                }
            }
        }
        Ok(())
    })?;
    if filter.is_empty() {
        let outlines = programs.iter().filter_map(|program| outline_of(program));
        results.untested = untested(outlines.flat_map(|it| it.pieces), &reached);
    }
    Ok(results)
}

pub fn untested(pieces: impl Iterator<Item = Piece>, reached: &BTreeSet<String>) -> Vec<Piece> {
    let mut untested: Vec<Piece> = pieces.filter(|piece| !reached.contains(&piece.key)).collect();
    untested.sort_by(|a, b| (&a.file, a.line, a.from).cmp(&(&b.file, b.line, b.from)));
    untested.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line));
    untested
}

impl Results {
    /// An ignored test has no verdict.
    fn add(&mut self, name: &str, verdict: Option<Result<(), Failure>>) {
        let place = self.waiting.iter().position(|other| other == name);
        let name = self.waiting.remove(place.expect("it was started"));
        match verdict {
            Some(Ok(())) => self.passed += 1,
            Some(Err(failure)) => self.failed.push((name, failure)),
            None => {}
        }
        self.failed.sort_by(|a, b| a.0.cmp(&b.0));
    }
}
