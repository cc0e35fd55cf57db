//! Runs a command within limits of time, memory and output, and says how it went. One that a
//! sandbox has made also has limits on its processes and its files.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use walkdir::WalkDir;

use crate::process::ProcessTree;

/// A sandbox sets this variable to the folder that its command may write.
pub const CONFINED_TO: &str = "UNIVERSE_SANDBOX";
const MOST_PROCESSES: usize = 100;
/// What even an empty file is taken to cost, so that their number is bounded too.
const LEAST_BYTES_OF_A_FILE: u64 = 16 << 10;
const MOST_OUTPUT_MEGABYTES: u64 = 20;
const POLL: Duration = Duration::from_millis(5);
/// Measuring memory takes a look at every process of the machine.
const MEMORY_POLL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct Limits {
    pub seconds: u64,
    /// Of memory, and as many of disk.
    pub megabytes: u64,
    /// Whether it gets only the time that other processes leave.
    pub is_in_background: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    /// It had done all that was wanted of it, and was ended.
    Done,
    OutOfTime {
        seconds: u64,
    },
    OutOfMemory {
        megabytes: u64,
    },
    OutOfDisk {
        megabytes: u64,
    },
    TooMuchOutput,
    TooManyProcesses,
}

pub struct Outcome {
    pub ending: Ending,
    /// Standard output and standard error, as they came.
    pub output: String,
}

impl Limits {
    pub fn run(self, command: &mut Command) -> Result<Outcome> {
        self.run_until(command, || false)
    }

    /// Also ends the command once `is_done`.
    pub fn run_until(self, command: &mut Command, is_done: impl Fn() -> bool) -> Result<Outcome> {
        // A pipe would stay open as long as any process that the command left behind.
        let mut log = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
        let tree = match self.is_in_background {
            true => ProcessTree::start_in_background(command)?,
            false => ProcessTree::start(command)?,
        };
        let folder = command.get_envs().find(|(name, _)| *name == CONFINED_TO).and_then(|it| it.1);
        let ending = self.wait(tree, &log, folder.map(Path::new), is_done)?;
        let mut bytes = Vec::new();
        log.rewind()?;
        log.take(MOST_OUTPUT_MEGABYTES << 20).read_to_end(&mut bytes)?;
        Ok(Outcome { ending, output: String::from_utf8_lossy(&bytes).into_owned() })
    }

    fn wait(
        self,
        mut tree: ProcessTree,
        log: &File,
        sandbox: Option<&Path>,
        is_done: impl Fn() -> bool,
    ) -> Result<Ending> {
        let (start, mut measured) = (Instant::now(), Instant::now());
        loop {
            let status = tree.status()?;
            if log.metadata()?.len() > MOST_OUTPUT_MEGABYTES << 20 {
                return Ok(Ending::TooMuchOutput);
            } else if let Some(status) = status {
                return Ok(Ending::Exited(status));
            } else if is_done() {
                return Ok(Ending::Done);
            } else if start.elapsed().as_secs() >= self.seconds {
                return Ok(Ending::OutOfTime { seconds: self.seconds });
            } else if measured.elapsed() >= MEMORY_POLL {
                if let Some(ending) = self.measure(&mut tree, sandbox) {
                    return Ok(ending);
                }
                measured = Instant::now();
            }
            thread::sleep(POLL);
        }
    }

    /// The limit that `tree` is past, if any.
    fn measure(self, tree: &mut ProcessTree, sandbox: Option<&Path>) -> Option<Ending> {
        let (usage, megabytes) = (tree.usage(), self.megabytes);
        if sandbox.is_some() && usage.processes > MOST_PROCESSES {
            return Some(Ending::TooManyProcesses);
        } else if usage.memory >> 20 >= megabytes {
            return Some(Ending::OutOfMemory { megabytes });
        }
        let mut bytes = usage.removed_files;
        for file in WalkDir::new(sandbox?) {
            bytes += match file.and_then(|it| it.metadata()).map_err(io::Error::from) {
                Ok(facts) => facts.len().max(LEAST_BYTES_OF_A_FILE),
                // A path that is too long to be looked at could hide any amount.
                Err(error) if error.kind() == io::ErrorKind::InvalidFilename => megabytes << 20,
                Err(_) => 0,
            };
            if bytes >> 20 >= megabytes {
                return Some(Ending::OutOfDisk { megabytes });
            }
        }
        None
    }
}

impl Outcome {
    pub fn is_success(&self) -> bool {
        match self.ending {
            Ending::Exited(status) => status.success(),
            ending => ending == Ending::Done,
        }
    }

    /// The number that it ended with, unless it crashed or was ended.
    pub fn exit_code(&self) -> Option<i32> {
        let Ending::Exited(status) = self.ending else { return None };
        // Windows tells of a crash with a number below 0.
        status.code().filter(|code| *code >= 0)
    }

    /// The limit that it went past, in words.
    pub fn broken_limit(&self) -> Option<String> {
        Some(match self.ending {
            Ending::Exited(_) | Ending::Done => return None,
            Ending::OutOfTime { seconds } => {
                format!("still running after {seconds} s; it may be in an endless loop")
            }
            Ending::OutOfMemory { megabytes } => format!("took over {megabytes} MB of memory"),
            Ending::OutOfDisk { megabytes } => format!("wrote over {megabytes} MB of files"),
            Ending::TooManyProcesses => format!("started over {MOST_PROCESSES} processes"),
            Ending::TooMuchOutput => format!("printed over {MOST_OUTPUT_MEGABYTES} MB"),
        })
    }

    /// Why it failed, in one line.
    pub fn cause(&self) -> String {
        if let Some(limit) = self.broken_limit() {
            return limit;
        }
        let is_cause = |line: &&str| CAUSES.iter().any(|words| line.contains(words));
        let mut lines = self.output.lines().map(str::trim).skip_while(|line| !is_cause(line));
        match (lines.next(), self.ending) {
            // Rust puts a panic's message on the line after its place.
            (Some(line), _) if line.starts_with("thread '") && line.ends_with(':') => {
                lines.next().unwrap_or(line).to_owned()
            }
            (Some(line), _) => line.to_owned(),
            (None, Ending::Exited(status)) => format!("ended early, with {status}"),
            (None, _) => "ended early".to_owned(),
        }
    }
}

/// Words of the lines in which Rust says what went wrong.
const CAUSES: [&str; 4] =
    ["panicked at", "overflowed its stack", "memory allocation of", "Error: "];
