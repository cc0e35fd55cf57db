//! Plays the game in a process of its own. The library's `desktop/watching.rs` lists the files
//! that the two share.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{ChildStderr, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::Game;
use crate::build::{Built, Profile};
use crate::files;
use crate::process::{ProcessTree, clean_up_when_interrupted};
use crate::target::Target;

const LAST_LINES: usize = 8;

/// The fields are dropped in this order, which Windows needs.
pub struct InWindow {
    running: Option<Running>,
    _lock: File,
    folder: TempDir,
    args: Vec<String>,
    /// The copy of the latest good build, and the folder of its package.
    program: Option<(PathBuf, PathBuf)>,
    builds: u64,
    seed: u64,
}

struct Running {
    process: ProcessTree,
    /// The end of its standard error, once that is closed.
    last_words: Receiver<String>,
}

impl InWindow {
    pub fn new(args: Vec<String>) -> Result<InWindow> {
        let folder = files::private_folder("universe-watch-")?;
        clean_up_when_interrupted(Some(folder.path()))?;
        let lock = File::create(folder.path().join("lock"))?;
        lock.lock().context("cannot lock a temporary file")?;
        let seed = new_seed();
        Ok(InWindow { running: None, _lock: lock, folder, args, program: None, builds: 0, seed })
    }

    fn start(&mut self) -> Result<()> {
        let Some((program, package)) = &self.program else { return Ok(()) };
        self.remove("status");
        self.remove("restart");
        let mut command = Command::new(program);
        command.args(&self.args).env("CARGO_MANIFEST_DIR", package);
        command.env("UNIVERSE_WATCH", self.folder.path());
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
    fn restart_before_death(&mut self, dead: &Running) -> Result<()> {
        let words = dead.last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        let words = if words.is_empty() { "The program ended without a word." } else { &words };
        files::write(&self.folder.path().join("last-words"), words)?;
        self.start()
    }

    fn remove(&self, name: &str) {
        let _ = fs::remove_file(self.folder.path().join(name));
    }
}

impl Game for InWindow {
    const PROFILE: Profile = Profile::Dev;

    /// It runs a copy, because Windows lets no linker replace a program that is running. The copy
    /// has the same name, by which a program finds its saved data.
    fn replace(&mut self, built: &Built, target: &Target) -> Result<()> {
        self.builds += 1;
        let folder = self.folder.path().join(format!("build-{}", self.builds));
        let copy = folder.join(built.program.file_name().unwrap_or_default());
        fs::create_dir(&folder)?;
        fs::copy(&built.program, &copy).context("cannot copy the program")?;
        self.running = None;
        match self.program.replace((copy, target.folder.clone())) {
            Some((old, _)) => drop(fs::remove_dir_all(old.with_file_name(""))),
            None => {
                eprintln!("watch: save a file to see the change. F5 starts over, and F12 pauses.")
            }
        }
        self.remove("compile-error");
        self.remove("last-words");
        self.start()
    }

    fn show_error(&mut self, error: &str) -> Result<()> {
        files::write(&self.folder.path().join("compile-error"), error)
    }

    fn has_been_closed(&mut self) -> Result<bool> {
        let Some(running) = &mut self.running else { return Ok(false) };
        let Some(exit) = running.process.status()? else { return Ok(false) };
        let dead = self.running.take().expect("it was just seen");
        let status = fs::read_to_string(self.folder.path().join("status")).unwrap_or_default();
        if status == "running" && !exit.success() && self.folder.path().join("restart").exists() {
            self.restart_before_death(&dead)?;
            return Ok(false);
        }
        let _ = dead.last_words.recv_timeout(Duration::from_secs(1));
        match status.as_str() {
            "closed" => return Ok(true),
            "again" => {
                self.forget_game();
                self.start()?;
            }
            _ if exit.success() => {
                self.forget_game();
                eprintln!(
                    "watch: the program has ended. Save a file to start it again, or press Ctrl-C."
                );
            }
            _ => eprintln!("watch: the program has failed ({exit}). Mend it, and save."),
        }
        Ok(false)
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

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn no_other_user_can_reach_the_journal_which_has_all_that_was_typed() {
        let game = InWindow::new(Vec::new()).unwrap();
        assert_eq!(fs::metadata(game.folder.path()).unwrap().permissions().mode() & 0o777, 0o700);
    }
}
