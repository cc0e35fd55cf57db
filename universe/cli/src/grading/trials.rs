//! Runs what was built from a submission, in the sandbox: its tests, the monkey and the script.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::place::{Place, Tools};
use super::results::{Problem, Test, Verdict};
use crate::files;
use crate::limits::{Ending, Outcome};
use crate::sandbox::{Access, is_file_in};
use crate::testing::{Runner, Trial};

const MONKEY_RUNS: &str = "10";
/// Once this many tests of a step have run out of time, the others are not waited for.
const MOST_SLOW_TESTS: usize = 3;
const MOST_TESTS: usize = 500;
/// A `main` that goes back to its menu for ever is filmed until it begins this file.
const LAST_FILM: &str = "film-run5.gif";
/// Of one trial's films or recordings, the report takes this many, and none that is larger.
const MOST_FILES: usize = 12;
const MOST_FILE_BYTES: u64 = 20 << 20;
const NO_HANDLERS: &str =
    "nothing can happen in it: `main` runs a program with no `on_tick`, `on_key` or other handler";

pub struct Trials<'a> {
    pub tools: &'a Tools,
    pub place: &'a Place,
    /// The submission's folder in the report, if recordings are to be kept.
    pub out: Option<&'a Path>,
}

/// The tests of one step so far.
#[derive(Default)]
pub struct Step {
    /// Its recordings are named after this.
    pub label: &'static str,
    pub tests: Vec<Test>,
    /// The keys of the pieces of code that they have reached.
    pub reached: BTreeSet<String>,
    slow_tests: usize,
}

/// A recording to film, and those for later calls of `run`. Each has its file's name.
pub struct Script(pub Vec<(PathBuf, Vec<u8>)>);

impl Step {
    pub fn new(label: &'static str) -> Step {
        Step { label, ..Step::default() }
    }
}

impl Trials<'_> {
    /// Adds to `step` each test of `program` to which `rename` gives a name.
    pub fn tests(
        &self,
        program: &Path,
        step: &mut Step,
        rename: impl Fn(&str) -> Option<&str>,
    ) -> Verdict {
        let all = self.with_runner(|runner| runner.names(program))?;
        let wanted = all.iter().filter_map(|full_name| Some((full_name, rename(full_name)?)));
        for (full_name, name) in wanted.take(MOST_TESTS) {
            let mut verdict = Err(Problem::new("not run, as other tests took too long", ""));
            if step.slow_tests < MOST_SLOW_TESTS {
                let trial = self.with_runner(|runner| runner.run(program, full_name))?;
                let Some(result) = trial.verdict() else { continue };
                let is_slow = matches!(trial.outcome.ending, Ending::OutOfTime { .. });
                step.slow_tests += usize::from(is_slow);
                step.reached.extend(trial.facts().reached());
                let label = format!("{}-{}", step.label, step.tests.len() + 1);
                verdict = result
                    .or_else(|failure| self.fail(Problem::of_test(name, failure), &trial, &label));
            }
            step.tests.push(Test::new(name, verdict));
        }
        Ok(())
    }

    pub fn monkey(&self, program: &Path) -> Verdict {
        let prepare =
            |command: &mut Command, _: &Path| _ = command.env("UNIVERSE_MONKEY", MONKEY_RUNS);
        let trial = self.with_runner(|runner| runner.trial(program, prepare, |_| false))?;
        // A `main` may drop the error that it gets from `try_run`.
        if !has_ended_well(&trial) || !left_by(&trial, "rec").is_empty() {
            return self.fail(problem_of(&trial), &trial, "monkey");
        } else if !trial.facts().has_monkey_played() {
            let cause = trial.facts().cause();
            let cause = cause.as_deref().unwrap_or("`main` ends without running a program");
            return Err(Problem::new(cause, &trial.outcome.output));
        } else if !trial.facts().has_handlers() {
            return Err(Problem::new(NO_HANDLERS, ""));
        }
        Ok(())
    }

    /// Plays `script`, and adds the names of the GIFs that it makes to `films`.
    pub fn film(&self, program: &Path, script: &Script, films: &mut Vec<String>) -> Verdict {
        let folder = self.place.new_folder()?;
        for (name, bytes) in &script.0 {
            files::write(&folder.join(name), bytes)?;
        }
        let (name, bytes) = &script.0[0];
        let prepare = |command: &mut Command, trial: &Path| {
            command.env("UNIVERSE_REPLAY", folder.join(name));
            command.env("UNIVERSE_GIF", trial.join("film.gif"));
        };
        let is_done = |trial: &Path| trial.join(LAST_FILM).exists();
        let trial = self.with_runner(|runner| runner.trial(program, prepare, is_done))?;
        for gif in left_by(&trial, "gif") {
            let name = gif.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if is_film(&name) {
                self.keep(&gif, &name)?;
                films.push(name);
            }
        }
        // The first call of `run` has the shortest name.
        films.sort_by_key(String::len);
        if !has_ended_well(&trial) {
            if left_by(&trial, "rec").is_empty() {
                files::write(&trial.folder.path().join("script.rec"), bytes)?;
            }
            return self.fail(problem_of(&trial), &trial, "script");
        } else if films.is_empty() {
            return Err(Problem::new("`main` ends without showing a world", &trial.outcome.output));
        }
        Ok(())
    }

    /// A command that is the same on each machine.
    pub fn command(&self, program: &Path) -> Result<Command> {
        let access = Access { read: Vec::new(), write: self.place.work() };
        let mut command = self.tools.sandbox.command(program, &access)?;
        command.current_dir(self.place.project()).env("CARGO_MANIFEST_DIR", self.place.project());
        command.envs([("UNIVERSE_HEADLESS", "1"), ("UNIVERSE_MUTE", "1"), ("UNIVERSE_SEED", "1")]);
        Ok(command)
    }

    fn with_runner<T>(&self, work: impl FnOnce(&Runner) -> T) -> T {
        let command = |program: &Path, trial: &Path| {
            let mut command = self.command(program)?;
            command.envs(["TMPDIR", "TMP", "TEMP", "UNIVERSE_DATA"].map(|name| (name, trial)));
            Ok(command)
        };
        let (scratch, limits) = (&self.place.work(), self.tools.limits);
        work(&Runner { command: &command, scratch, limits, is_cancelled: &|| false })
    }

    /// Gives `problem` the recordings that `trial` has left.
    fn fail(&self, mut problem: Problem, trial: &Trial, label: &str) -> Verdict {
        for file in left_by(trial, "rec") {
            let name = recording_name(&file, label);
            if !problem.recordings.contains(&name) {
                self.keep(&file, &name)?;
                problem.recordings.push(name);
            }
        }
        problem.recordings.sort_by_key(String::len);
        Err(problem)
    }

    fn keep(&self, file: &Path, name: &str) -> Result<()> {
        self.out.map_or(Ok(()), |out| files::copy(file, &out.join(name)))
    }
}

fn has_ended_well(trial: &Trial) -> bool {
    let Outcome { ending, .. } = trial.outcome;
    ending == Ending::Done || (trial.outcome.is_success() && !trial.facts().was_running())
}

fn problem_of(trial: &Trial) -> Problem {
    let (facts, outcome) = (trial.facts(), &trial.outcome);
    let exit = outcome.exit_code().filter(|_| facts.was_running()).map(|code| {
        format!("a handler calls `process::exit({code})`; end a game with `stop_when` instead")
    });
    let cause = outcome.broken_limit().or(facts.cause()).or(exit);
    let mut problem = Problem::new(&cause.unwrap_or_else(|| outcome.cause()), &outcome.output);
    problem.is_for_others = facts.is_recording_for_others();
    problem
}

fn left_by(trial: &Trial, extension: &str) -> Vec<PathBuf> {
    let is_fit = |file: &PathBuf| {
        is_file_in(trial.folder.path(), file)
            && file.metadata().is_ok_and(|it| (1..=MOST_FILE_BYTES).contains(&it.len()))
    };
    let files = files::with_extension(trial.folder.path(), extension);
    files.into_iter().filter(is_fit).take(MOST_FILES).collect()
}

/// Whether the library gave this name, which can then stand in a link as it is.
fn is_film(name: &str) -> bool {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.');
    name.starts_with("film") && name != LAST_FILM && is_plain
}

/// `label`, and the number of the call of `run` by which the files of one `main` find each other.
fn recording_name(file: &Path, label: &str) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    match stem.split('-').find_map(|part| part.strip_prefix("run")?.parse::<u32>().ok()) {
        Some(call) => format!("{label}-run{call}.rec"),
        None => format!("{label}.rec"),
    }
}
