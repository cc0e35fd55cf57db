//! Builds a program after each edit, hands each build to the game that is running, and tests it.
//!
//! The library carries the game from one build to the next, in its `session`.

mod contents;
mod edits;
mod in_tab;
mod in_window;
mod tester;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use std::{fs, mem, thread};

use anyhow::{Context, Result, bail};

use contents::Edit;
use edits::Edits;
pub use in_tab::InTab;
pub use in_window::InWindow;
use tester::Tester;

use crate::build::{Built, Profile, build};
use crate::cache;
use crate::compile_error::CompileError;
use crate::prepare::Additions;
use crate::process::end_children_after;
use crate::rustc_call::{RustcCall, linked_by};
use crate::target::Target;
use crate::testing::Results;

/// How often the game is looked at.
const POLL: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, PartialEq)]
pub enum GameState {
    /// Its `main` has not got to `run` yet.
    Starting,
    Running,
    /// There is no game until the next build.
    Ended,
    /// The user has left it.
    Closed,
}

/// Where the game is played.
pub trait Game {
    const PROFILE: Profile;
    /// Goes on under a new build.
    fn replace(&mut self, built: &Built, target: &Target) -> Result<()>;
    /// Shows `error` with the game of the last good build, until the next `replace`.
    fn show_error(&mut self, error: &str) -> Result<()>;
    /// If they are `stale`, the tests of a later edit are on their way.
    fn show_tests(&mut self, results: &Results, stale: bool) -> Result<()>;
    /// Sees to what has happened in the game.
    fn look(&mut self) -> Result<GameState>;
}

struct Watch<'a, G> {
    target: &'a Target,
    game: G,
    edits: Edits,
    tester: Tester,
    results: Results,
    /// Cargo's latest build.
    last: Option<Built>,
    is_stored: bool,
}

/// `scratch` is for temporary files.
pub fn watch<G: Game>(target: &Target, scratch: &Path, game: G) -> Result<()> {
    let edits = Edits::new(&target.folder)?;
    cache::restore(target, G::PROFILE);
    let tester = Tester::new(target, scratch, G::PROFILE);
    let results = Results::default();
    let outcome =
        Watch { target, game, edits, tester, results, last: None, is_stored: false }.run();
    end_children_after(Duration::ZERO);
    outcome
}

impl<G: Game> Watch<'_, G> {
    fn run(mut self) -> Result<()> {
        loop {
            self.tester.stop();
            self.game.show_tests(&self.results, true)?;
            match self.build().transpose() {
                None => return Ok(()),
                Some(Ok(built)) => self.play(&built)?,
                Some(Err(error)) => self.show(error.downcast()?)?,
            }
            if !self.wait_for_edit()? {
                return Ok(());
            }
        }
    }

    /// Gives `None` if the user leaves the game meanwhile.
    fn build(&mut self) -> Result<Option<Built>> {
        // After an edit of the program's own code alone, rustc is enough.
        let needs_cargo = self.edits.take_need_for_cargo();
        self.last.take_if(|built| built.call.is_none() || needs_cargo);
        let (target, earlier) = (self.target.clone(), self.last.clone());
        let (sender, builds) = channel();
        thread::spawn(move || drop(sender.send(build_after(earlier, &target, G::PROFILE))));
        while self.game.look()? != GameState::Closed {
            match builds.recv_timeout(POLL) {
                Ok(built) => {
                    let (built, sources) = built?;
                    self.edits.follow_sources_in(&sources);
                    return Ok(Some(self.last.insert(built).clone()));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("the build has broken off"),
            }
        }
        Ok(None)
    }

    fn play(&mut self, built: &Built) -> Result<()> {
        if let Err(error) = self.game.replace(built, self.target) {
            eprintln!("error: {error:#}");
            self.game.show_error(&format!("error: {error:#}"))?;
        }
        self.edits.note_start();
        if !mem::replace(&mut self.is_stored, true) {
            cache::store(self.target, G::PROFILE);
        }
        self.tester.start();
        Ok(())
    }

    fn show(&mut self, error: CompileError) -> Result<()> {
        eprintln!("watch: {error}. Mend it, and save.");
        let text = match error.first_error.as_str() {
            "" => format!("{error}; the terminal says why"),
            first_error => first_error.to_owned(),
        };
        self.game.show_error(&text)?;
        self.results = Results { error: Some(text), ..Results::default() };
        self.game.show_tests(&self.results, false)
    }

    /// Says whether there was one, before the user left the game.
    fn wait_for_edit(&mut self) -> Result<bool> {
        loop {
            match (self.edits.wait(POLL), self.game.look()?) {
                (_, GameState::Closed) => return Ok(false),
                (Some(Edit::Change), _) | (Some(Edit::Touch), GameState::Ended) => return Ok(true),
                (_, GameState::Starting) => self.edits.note_start(),
                _ => {}
            }
            if let Some(results) = self.tester.news() {
                if results.waiting.is_empty() {
                    eprintln!("tests: {}", results.summary().1);
                }
                self.game.show_tests(&results, false)?;
                self.results = results;
            }
        }
    }
}

/// Builds as the `earlier` build did, or else with cargo. Also gives the file that lists the sources.
fn build_after(
    earlier: Option<Built>,
    target: &Target,
    profile: Profile,
) -> Result<(Built, PathBuf)> {
    if let Some(built @ Built { call: Some(call), program, .. }) = &earlier {
        return Ok((built.clone(), repeat(call, program)?));
    }
    let built = build(target, profile)?;
    let sources = built.program.with_extension("d");
    Ok((built, sources))
}

/// Builds `program` anew, and gives the file that lists its sources. If it does not compile, the
/// error is a [`CompileError`].
fn repeat(call: &RustcCall, program: &Path) -> Result<PathBuf> {
    let start = Instant::now();
    let linked = linked_by(&call.run(&Additions::default())?)?;
    // As cargo does, which puts its own there again.
    if linked != program {
        let _ = fs::remove_file(program);
        let placed = fs::hard_link(&linked, program);
        placed
            .or_else(|_| fs::copy(&linked, program).map(drop))
            .context("cannot copy the program")?;
    }
    eprintln!("    Rebuilt in {:.2}s", start.elapsed().as_secs_f64());
    Ok(linked.with_extension("d"))
}
