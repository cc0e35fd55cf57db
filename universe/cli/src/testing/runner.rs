//! Runs one test in a process of its own, so that one that loops or overflows costs no other.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Serialize, Serializer};
use tempfile::TempDir;

use crate::limits::{Limits, Outcome};
use crate::plain_text::both_ends;
use crate::protocol::Facts;

/// Of a long text the start and the end are kept, with this many characters each.
const KEPT_CHARS: usize = 1500;
/// How Rust begins the message of `assert_eq!`, which ends with the two values.
const UNEQUAL: &str = "assertion `left == right` failed";

pub struct Runner<'a> {
    /// Gives the command for a program that is to have this folder for its temporary files.
    pub command: &'a (dyn Fn(&Path, &Path) -> Result<Command> + Sync),
    /// Where those folders are made.
    pub scratch: &'a Path,
    pub limits: Limits,
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

/// A process that has ended, and what it has left.
pub struct Trial {
    pub outcome: Outcome,
    pub folder: TempDir,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Failure {
    /// `FILE:LINE`, if it panicked.
    pub place: Option<String>,
    pub message: String,
    /// What it got, and what it expected.
    pub values: Option<(String, String)>,
    /// PNG files of those two and of their difference, or none.
    #[serde(serialize_with = "in_base64")]
    pub pictures: Vec<Vec<u8>>,
    pub printed: String,
}

impl Runner<'_> {
    /// Runs `program` once `prepare` has added to its command, which has the folder of the trial.
    /// It is ended early when `is_done`, which has that folder too.
    pub fn trial(
        &self,
        program: &Path,
        prepare: impl FnOnce(&mut Command, &Path),
        is_done: impl Fn(&Path) -> bool,
    ) -> Result<Trial> {
        let folder = tempfile::Builder::new().prefix("trial-").tempdir_in(self.scratch)?;
        let mut command = (self.command)(program, folder.path())?;
        command.envs([("RUST_BACKTRACE", "0"), ("RUST_MIN_STACK", "268435456")]);
        // The library ends a handler that loops before we end the process, and says more about it.
        command.env("UNIVERSE_TIME_LIMIT", self.limits.seconds.div_ceil(4).to_string());
        Facts(folder.path()).ask(&mut command);
        prepare(&mut command, folder.path());
        let is_done = || (self.is_cancelled)() || is_done(folder.path());
        Ok(Trial { outcome: self.limits.run_until(&mut command, is_done)?, folder })
    }

    pub fn names(&self, program: &Path) -> Result<Vec<String>> {
        let outcome = self.with_arguments(program, &["--list", "--format=terse"])?.outcome;
        ensure!(outcome.is_success(), "the tests cannot be listed: {}", outcome.cause());
        let names = outcome.output.lines().filter_map(|line| line.strip_suffix(": test"));
        Ok(names.map(str::to_owned).collect())
    }

    pub fn run(&self, program: &Path, name: &str) -> Result<Trial> {
        self.with_arguments(program, &[name, "--exact", "--nocapture", "--format=terse"])
    }

    fn with_arguments(&self, program: &Path, arguments: &[&str]) -> Result<Trial> {
        self.trial(program, |command, _| _ = command.args(arguments), |_| false)
    }
}

impl Trial {
    pub fn facts(&self) -> Facts<'_> {
        Facts(self.folder.path())
    }

    /// That of a test, unless it is ignored.
    pub fn verdict(&self) -> Option<Result<(), Failure>> {
        let has_said = |words| self.outcome.is_success() && self.outcome.output.contains(words);
        if has_said("0 failed; 1 ignored") {
            return None;
        }
        // A test that calls `exit` has not passed.
        Some(if has_said("test result: ok. 1 passed") { Ok(()) } else { Err(self.failure()) })
    }

    fn failure(&self) -> Failure {
        let (facts, output) = (self.facts(), &self.outcome.output);
        let printed = output.split_once("running 1 test\n").map_or("", |(_, rest)| rest);
        let printed = printed.rsplit_once(" --- FAILED\n").map_or(printed, |(start, _)| {
            start.rsplit_once('\n').map_or("", |(lines, _name)| lines)
        });
        let mut failure =
            Failure { printed: both_ends(printed.trim(), KEPT_CHARS), ..Failure::default() };
        match (self.outcome.broken_limit(), facts.panic()) {
            (None, Some((place, message))) => {
                failure.place = Some(place.replace('\\', "/"));
                (failure.values, failure.pictures) = (facts.values(), facts.pictures());
                let own_words = message.strip_prefix(UNEQUAL).filter(|_| failure.values.is_some());
                let own_words = own_words.and_then(|rest| rest.split("\n  left: ").next());
                let message = own_words.map_or(&*message, |words| words.trim_start_matches(": "));
                failure.message = both_ends(message, KEPT_CHARS);
            }
            (Some(limit), _) => failure.message = limit,
            (None, None) if output.contains("did not panic as expected") => {
                failure.message = "it should have panicked, and did not".to_owned();
            }
            (None, None) => {
                let code = self.outcome.exit_code().filter(|_| !output.contains("test result: "));
                let exit = code.map(|code| format!("it ended early, by `process::exit({code})`"));
                failure.message = facts.cause().or(exit).unwrap_or(self.outcome.cause());
            }
        }
        failure
    }
}

fn in_base64<S: Serializer>(files: &[Vec<u8>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(files.iter().map(|bytes| BASE64_STANDARD.encode(bytes)))
}
