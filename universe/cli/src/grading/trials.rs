//! Runs what was built from a submission: its tests, the monkey and the script.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use super::compile::Artifact;
use super::results::{Problem, Test, Verdict};
use crate::files;
use crate::limits::{Ending, Limits, Outcome};
use crate::protocol::Facts;

const MONKEY_RUNS: &str = "10";
/// Once this many tests of a step have run out of time, the others are not waited for.
const MOST_SLOW_TESTS: usize = 3;
/// A `main` that goes back to its menu for ever is filmed until it begins this file.
const LAST_FILM: &str = "film-run5.gif";
const MOST_RECORDINGS: usize = 12;

pub struct Trials<'a> {
    /// The submission's copy, in which its programs run.
    pub project: &'a Path,
    /// The submission's folder in the report.
    pub out: &'a Path,
    pub limits: Limits,
}

impl Trials<'_> {
    /// Runs the tests whose names begin with `prefix`. Each has a process of its own, so that one
    /// that loops or overflows costs no other. Recordings are named after `step`.
    pub fn tests(&self, artifacts: &[Artifact], prefix: &str, step: &str) -> Verdict<Vec<Test>> {
        let (mut tests, mut slow_tests) = (Vec::new(), 0);
        let crates = artifacts.iter().filter(|artifact| artifact.is_test);
        for executable in crates.filter_map(|artifact| artifact.executable.as_deref()) {
            for full_name in self.test_names(executable)? {
                let Some(name) = full_name.strip_prefix(prefix) else { continue };
                let mut verdict = Err(Problem::new("not run, as other tests took too long", ""));
                if slow_tests < MOST_SLOW_TESTS {
                    let (mut command, temporary) = self.command(executable)?;
                    let outcome =
                        self.limits.run(command.args([&full_name, "--exact", "--nocapture"]))?;
                    if outcome.is_success() && outcome.output.contains("0 failed; 1 ignored") {
                        continue;
                    }
                    slow_tests += usize::from(matches!(outcome.ending, Ending::OutOfTime { .. }));
                    // A test that calls `exit` has not passed.
                    let has_passed = outcome.output.contains("test result: ok. 1 passed");
                    let label = format!("{step}-{}", tests.len() + 1);
                    verdict = self.judge(&outcome, has_passed, &temporary, &label);
                }
                tests.push(Test { name: name.to_owned(), verdict });
            }
        }
        Ok(tests)
    }

    pub fn monkey(&self, program: &Path) -> Verdict {
        let (mut command, temporary) = self.command(program)?;
        let outcome = self.limits.run(command.env("UNIVERSE_MONKEY", MONKEY_RUNS))?;
        // A `main` may drop the error that it gets from `try_run`.
        let has_recording = !files::with_extension(temporary.path(), "rec").is_empty();
        self.judge(&outcome, !has_recording, &temporary, "monkey")?;
        if !Facts(temporary.path()).has_monkey_played() {
            return Err(Problem::new("`main` ends without running a program", &outcome.output));
        }
        Ok(())
    }

    /// Plays `script`, and adds the names of the GIFs that it makes to `films`.
    pub fn film(&self, program: &Path, script: &Path, films: &mut Vec<String>) -> Verdict {
        let (mut command, temporary) = self.command(program)?;
        command
            .env("UNIVERSE_REPLAY", script)
            .env("UNIVERSE_GIF", temporary.path().join("film.gif"));
        let outcome =
            self.limits.run_until(&mut command, || temporary.path().join(LAST_FILM).exists())?;
        for gif in files::with_extension(temporary.path(), "gif") {
            let name = gif.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if is_film(&name) && gif.metadata().is_ok_and(|facts| facts.len() > 0) {
                files::copy(&gif, &self.out.join(&name))?;
                films.push(name);
            }
        }
        // The first call of `run` has the shortest name.
        films.sort_by_key(String::len);
        if !outcome.is_success() && files::with_extension(temporary.path(), "rec").is_empty() {
            files::copy(script, &temporary.path().join("script.rec"))?;
        }
        self.judge(&outcome, true, &temporary, "script")?;
        if films.is_empty() {
            return Err(Problem::new("`main` ends without showing a world", &outcome.output));
        }
        Ok(())
    }

    fn test_names(&self, executable: &Path) -> Verdict<Vec<String>> {
        let (mut command, _temporary) = self.command(executable)?;
        let outcome = self.limits.run(command.args(["--list", "--format=terse"]))?;
        if !outcome.is_success() {
            return Err(Problem::of(&outcome));
        }
        let names = outcome.output.lines().filter_map(|line| line.strip_suffix(": test"));
        Ok(names.map(str::to_owned).collect())
    }

    /// A command that is the same on each machine, and the folder that gets its recordings.
    fn command(&self, executable: &Path) -> Result<(Command, TempDir)> {
        let temporary = tempfile::Builder::new().prefix(".trial-").tempdir_in(self.project)?;
        let mut command = Command::new(executable);
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("UNIVERSE_") {
                command.env_remove(name);
            }
        }
        command.current_dir(self.project).env("CARGO_MANIFEST_DIR", self.project);
        command
            .envs(["TMPDIR", "TMP", "TEMP", "UNIVERSE_DATA"].map(|name| (name, temporary.path())));
        command.envs([("UNIVERSE_HEADLESS", "1"), ("UNIVERSE_MUTE", "1"), ("UNIVERSE_SEED", "1")]);
        command.envs([("RUST_BACKTRACE", "0"), ("RUST_MIN_STACK", "268435456")]);
        // The library ends a handler that loops before we end the process, and says more about it.
        command.env("UNIVERSE_TIME_LIMIT", self.limits.seconds.div_ceil(4).to_string());
        Facts(temporary.path()).ask(&mut command);
        Ok((command, temporary))
    }

    /// If it failed, keeps the recordings that it left in `temporary`.
    fn judge(
        &self,
        outcome: &Outcome,
        looks_right: bool,
        temporary: &TempDir,
        label: &str,
    ) -> Verdict {
        if outcome.is_success() && looks_right {
            return Ok(());
        }
        let facts = Facts(temporary.path());
        let mut problem = match facts.cause().filter(|_| outcome.broken_limit().is_none()) {
            Some(cause) => Problem::new(&cause, &outcome.output),
            None => Problem::of(outcome),
        };
        problem.is_for_others = facts.is_recording_for_others();
        for file in files::with_extension(temporary.path(), "rec").iter().take(MOST_RECORDINGS) {
            let name = recording_name(file, label);
            if !problem.recordings.contains(&name) {
                files::copy(file, &self.out.join(&name))?;
                problem.recordings.push(name);
            }
        }
        problem.recordings.sort_by_key(String::len);
        Err(problem)
    }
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
