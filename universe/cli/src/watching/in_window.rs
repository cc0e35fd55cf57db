//! Plays the game in a process of its own. The library's `desktop/watching/mod.rs` lists the
//! files that the two share.

use std::collections::VecDeque;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};

use super::{Game, GameState};
use crate::build::{Built, Profile};
use crate::files;
use crate::process::ProcessTree;
use crate::target::Target;
use crate::testing::{Results, Row};

const LAST_LINES: usize = 8;

pub struct InWindow {
    running: Option<Running>,
    folder: PathBuf,
    args: Vec<String>,
    /// The copy of the latest good build, and the folder of its package.
    program: Option<(PathBuf, PathBuf)>,
    builds: u64,
    seed: u64,
    is_closed: bool,
    /// Whether the last build ended the program before it had caught up.
    has_ended_early: bool,
}

struct Running {
    process: ProcessTree,
    /// The end of its standard error, once that is closed.
    last_words: Receiver<String>,
}

impl InWindow {
    /// `folder` has the command's lock.
    pub fn new(folder: &Path, args: Vec<String>) -> InWindow {
        InWindow {
            running: None,
            folder: folder.to_owned(),
            args,
            program: None,
            builds: 0,
            seed: new_seed(),
            is_closed: false,
            has_ended_early: false,
        }
    }

    fn start(&mut self) -> Result<()> {
        let Some((program, package)) = &self.program else { return Ok(()) };
        ["status", "restart", "played"].iter().for_each(|name| self.remove(name));
        let mut command = Command::new(program);
        command.args(&self.args).env("CARGO_MANIFEST_DIR", package);
        command.env("UNIVERSE_WATCH", &self.folder);
        if env::var_os("UNIVERSE_SEED").is_none_or(|seed| seed.is_empty()) {
            command.env("UNIVERSE_SEED", self.seed.to_string());
        }
        let mut process = ProcessTree::start(command.stderr(Stdio::piped()))?;
        let errors = process.child.stderr.take().expect("it was asked for");
        let (sender, last_words) = channel();
        thread::spawn(move || sender.send(pass_on(errors)));
        self.running = Some(Running { process, last_words });
        Ok(())
    }

    fn forget_game(&mut self) {
        self.remove("journal");
        self.remove("last-words");
        self.seed = new_seed();
    }

    /// A stack overflow ends a process. Another one takes its place, and stops just before that.
    fn restart_before_death(&mut self, words: &str) -> Result<()> {
        let words = if words.is_empty() { "The program ended without a word." } else { words };
        files::write(&self.folder.join("last-words"), words)?;
        self.start()
    }

    /// An edit may have ended it, and then undoing that edit brings the game back.
    fn notice_end(&mut self) -> Result<()> {
        let is_early = self.has("journal") && !self.has("played");
        let was_early = std::mem::replace(&mut self.has_ended_early, is_early);
        if is_early && !was_early {
            eprintln!(
                "watch: with this edit the program ends early. Undo it, or save to start over."
            );
            return Ok(());
        }
        self.forget_game();
        if is_early {
            return self.start();
        }
        eprintln!("watch: the program has ended. Save a file to start it again, or press Ctrl-C.");
        Ok(())
    }

    fn status(&self) -> String {
        fs::read_to_string(self.folder.join("status")).unwrap_or_default()
    }

    fn has(&self, name: &str) -> bool {
        self.folder.join(name).exists()
    }

    fn remove(&self, name: &str) {
        let _ = fs::remove_file(self.folder.join(name));
    }
}

impl Game for InWindow {
    const PROFILE: Profile = Profile::Dev;

    /// It runs a copy, because Windows lets no linker replace a program that is running. The copy
    /// has the same name, by which a program finds its saved data.
    fn replace(&mut self, built: &Built, target: &Target) -> Result<()> {
        self.builds += 1;
        let folder = self.folder.join(format!("build-{}", self.builds));
        let copy = folder.join(built.program.file_name().unwrap_or_default());
        fs::create_dir(&folder)?;
        fs::copy(&built.program, &copy).context("cannot copy the program")?;
        // The user may have acted since the last look.
        match self.running.take().map(drop).map(|()| self.status()).as_deref() {
            Some("closed") => self.is_closed = true,
            Some("again") => self.forget_game(),
            Some("running") => self.has_ended_early = false,
            _ => {}
        }
        match self.program.replace((copy, target.folder.clone())) {
            Some((old, _)) => drop(fs::remove_dir_all(old.with_file_name(""))),
            None => eprintln!(
                "watch: save a file to see the change. F5 starts over, F6 shows the tests, and F12 pauses."
            ),
        }
        self.remove("compile-error");
        self.remove("last-words");
        if self.is_closed { Ok(()) } else { self.start() }
    }

    fn show_error(&mut self, error: &str) -> Result<()> {
        files::write(&self.folder.join("compile-error"), error)
    }

    fn show_tests(&mut self, results: &Results, stale: bool) -> Result<()> {
        let (kind, summary) =
            if stale { ("waiting", "Testing…".to_owned()) } else { results.summary() };
        let mut text = format!("{kind}\t{summary}\n");
        for (number, row) in results.details().into_iter().enumerate() {
            text += &match row {
                Row::Text(kind, words) => format!("{kind}\t{words}\n"),
                Row::Pictures(_, pictures) => {
                    let mut row = "pictures".to_owned();
                    for (index, png) in pictures.iter().enumerate() {
                        let name = format!("picture-{number}-{index}.png");
                        files::replace(&self.folder.join(&name), png)?;
                        row += &format!("\t{name}");
                    }
                    row + "\n"
                }
            };
        }
        files::replace(&self.folder.join("tests"), text)
    }

    fn look(&mut self) -> Result<GameState> {
        if let Some(exit) =
            self.running.as_mut().map(|it| it.process.status()).transpose()?.flatten()
        {
            let (dead, status) = (self.running.take().expect("it was just seen"), self.status());
            let words = dead.last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
            match status.as_str() {
                "running" if !exit.success() && self.has("restart") => {
                    self.restart_before_death(&words)?
                }
                "closed" => self.is_closed = true,
                "again" => {
                    self.forget_game();
                    self.start()?;
                }
                _ if exit.success() => self.notice_end()?,
                _ => eprintln!("watch: the program has failed ({exit}). Mend it, and save."),
            }
        }
        Ok(match &self.running {
            _ if self.is_closed => GameState::Closed,
            Some(_) if self.has("status") => GameState::Running,
            Some(_) => GameState::Starting,
            None => GameState::Ended,
        })
    }
}

fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// Copies the game's standard error to ours as it comes, and gives its last lines.
fn pass_on(errors: ChildStderr) -> String {
    const MOST_BYTES: usize = 4000;
    let (mut errors, mut end) = (BufReader::new(errors), VecDeque::new());
    while let Ok(bytes @ [_, ..]) = errors.fill_buf() {
        let _ = io::stderr().write_all(bytes);
        end.extend(bytes);
        end.drain(..end.len().saturating_sub(MOST_BYTES));
        let count = bytes.len();
        errors.consume(count);
    }
    let end = String::from_utf8_lossy(end.make_contiguous());
    let lines: Vec<&str> = end.trim().lines().collect();
    lines[lines.len().saturating_sub(LAST_LINES)..].join("\n")
}
