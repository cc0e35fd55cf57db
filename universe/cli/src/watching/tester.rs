//! Builds and runs the tests on a thread of its own, with the time that the game leaves.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use anyhow::Result;

use crate::build::{Messages, Profile};
use crate::cache;
use crate::limits::Limits;
use crate::target::Target;
use crate::testing::{self, Results, Runner};

pub struct Tester {
    /// Counts the edits. Work for an earlier one is given up.
    round: Arc<AtomicU64>,
    requests: Sender<u64>,
    results: Receiver<(u64, Results)>,
}

impl Tester {
    /// The game is built with `profile`.
    pub fn new(target: &Target, scratch: &Path, profile: Profile) -> Tester {
        let ((requests, rounds), (sender, results)) = (channel(), channel());
        let tester = Tester { round: Arc::default(), requests, results };
        let (target, scratch, latest) = (target.clone(), scratch.to_owned(), tester.round.clone());
        thread::spawn(move || {
            if profile != Profile::Dev {
                cache::restore(&target, Profile::Dev);
            }
            for round in rounds {
                let is_cancelled = || latest.load(Ordering::Relaxed) != round;
                let report = |results: &Results| _ = sender.send((round, results.clone()));
                let results = test(&target, &scratch, profile, &is_cancelled, report);
                report(&results.unwrap_or_else(|error| Results {
                    error: Some(format!("error: {error:#}")),
                    ..Results::default()
                }));
            }
        });
        tester
    }

    pub fn stop(&self) {
        self.round.fetch_add(1, Ordering::Relaxed);
    }

    pub fn start(&self) {
        let _ = self.requests.send(self.round.load(Ordering::Relaxed));
    }

    /// The latest results since the last call, if there are any.
    pub fn news(&self) -> Option<Results> {
        let round = self.round.load(Ordering::Relaxed);
        self.results.try_iter().filter(|(of, _)| *of == round).last().map(|(_, results)| results)
    }
}

fn test(
    target: &Target,
    scratch: &Path,
    profile: Profile,
    is_cancelled: &(dyn Fn() -> bool + Sync),
    report: impl FnMut(&Results),
) -> Result<Results> {
    if is_cancelled() {
        return Ok(Results::default());
    }
    // The game's build may need cargo's lock. But a tab's has another, and then this may be the
    // long first build of the library, which each save would set back.
    let must_yield = || profile == Profile::Dev && is_cancelled();
    let no_limits = Limits { seconds: u64::MAX, megabytes: u64::MAX, is_in_background: true };
    let mut cargo = testing::build_command(target);
    // A linker that is ended leaves its temporary files.
    cargo.arg("--quiet").envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch)));
    let outcome = no_limits.run_until(&mut cargo, must_yield)?;
    let Messages { mut tests, first_error, .. } = Messages::in_output(&outcome.output);
    if !outcome.is_success() {
        let cargos: Vec<&str> = outcome.output.lines().filter(|it| !it.starts_with('{')).collect();
        return Ok(Results {
            error: first_error.or(Some(cargos.join("\n"))),
            ..Results::default()
        });
    }
    tests.sort();
    let runner = Runner {
        command: &|program, _| Ok(target.command_for(program)),
        scratch,
        limits: Limits { seconds: testing::SECONDS, megabytes: testing::MEGABYTES, ..no_limits },
        is_cancelled,
    };
    testing::run_all(&runner, &tests, "", report)
}
