//! One of cargo's calls of rustc. The command repeats it on a prepared copy of the source, and by
//! itself, since starting cargo is a third of the time of a small edit.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::compile_error::{CompileError, print_diagnostic};
use crate::files;
use crate::prepare::{Additions, Outline, prepare};

/// In a copy's folder, while the crate's latest build is of that copy.
const OUTLINE: &str = "outline.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RustcCall {
    /// The first is rustc.
    pub words: Vec<String>,
    pub variables: BTreeMap<String, String>,
    pub folder: PathBuf,
}

/// What was found in the source of the test program or library `built`, if it was prepared.
pub fn outline_of(built: &Path) -> Option<Outline> {
    let file = built.with_extension("prepared").join(OUTLINE);
    serde_json::from_slice(&files::read(&file).ok()?).ok()
}

impl RustcCall {
    /// The call that this process is to pass on, as cargo's wrapper.
    pub fn of_this_process() -> Option<RustcCall> {
        let text = |word: OsString| word.into_string().ok();
        let variables = env::vars_os().filter_map(|(name, value)| text(name).zip(text(value)));
        Some(RustcCall {
            words: env::args_os().skip(1).map(text).collect::<Option<_>>()?,
            variables: variables.collect(),
            folder: env::current_dir().ok()?,
        })
    }

    /// The crate's first file.
    pub fn root(&self) -> Option<&Path> {
        self.words.iter().find(|word| word.ends_with(".rs")).map(Path::new)
    }

    /// What follows `start` in the word after an `option`, as in `-C extra-filename=-12ab`.
    pub fn value(&self, option: &str, start: &str) -> Option<&str> {
        let mut pairs = self.words.windows(2).filter(|pair| pair[0] == option);
        pairs.find_map(|pair| pair[1].strip_prefix(start))
    }

    /// Takes out each `option` whose next word begins with `start`.
    pub fn remove(&mut self, option: &str, start: &str) {
        let is_it = |pair: &[String]| pair[0] == option && pair[1].starts_with(start);
        while let Some(index) = self.words.windows(2).position(is_it) {
            self.words.drain(index..index + 2);
        }
    }

    pub fn set(&mut self, option: &str, start: &str, value: &str) {
        self.remove(option, start);
        self.words.extend([option.to_owned(), format!("{start}{value}")]);
    }

    /// Cargo's call has all of the user's variables too, which `env!` could read.
    pub fn keep_only_package_variables(&mut self) {
        let starts = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_CRATE_NAME", "CARGO_BIN_NAME"];
        self.variables.retain(|name, _| starts.iter().any(|start| name.starts_with(start)));
    }

    /// Has it make a program in `out`, and say nothing of lints.
    pub fn make_program_in(&mut self, out: &Path) {
        self.words.retain(|word| !word.starts_with("--emit"));
        self.words.push("--emit=link".to_owned());
        self.set("--crate-type", "", "bin");
        self.set("--cap-lints", "", "allow");
        self.set("--out-dir", "", &out.to_string_lossy());
    }

    pub fn command(&self) -> Command {
        let mut rustc = Command::new(&self.words[0]);
        rustc.args(&self.words[1..]).envs(&self.variables).current_dir(&self.folder);
        // Cargo's pipes for sharing the processors would not reach a child of ours on every system.
        rustc.env_remove("CARGO_MAKEFLAGS").stdout(Stdio::inherit());
        rustc
    }

    /// Compiles a prepared copy. Gives `None` if there is none, such as for a syntax error.
    pub fn run_prepared(&self, additions: &Additions) -> Result<Option<Output>> {
        let (Some(root), Some(copy)) = (self.root(), self.folder_of_copy()) else {
            return Ok(None);
        };
        let Ok(Some(prepared)) = prepare(&self.folder, root, additions) else {
            return files::remove_folder(&copy).map(|()| None);
        };
        prepared.write_in(&copy)?;
        let mut rustc = self.command();
        if self.value("-C", "debuginfo=").is_some() {
            rustc.arg(format!("--remap-path-prefix={}={}", copy.display(), self.folder.display()));
        }
        let output = rustc.current_dir(&copy).output().context("cannot run rustc")?;
        if output.status.success() {
            files::write(&copy.join(OUTLINE), serde_json::to_vec(&prepared.outline)?)?;
        }
        Ok(Some(output))
    }

    /// Compiles a prepared copy, or else the source itself. So errors quote what the student wrote.
    pub fn run(&self, additions: &Additions) -> Result<Output> {
        match self.run_prepared(additions)? {
            Some(output) if output.status.success() => Ok(output),
            _ => self.command().output().context("cannot run rustc"),
        }
    }

    /// There is none for a crate that does not use the library.
    fn folder_of_copy(&self) -> Option<PathBuf> {
        self.value("--extern", "universe=")?;
        let ending = self.value("-C", "extra-filename=").unwrap_or_default();
        let name = format!("{}{ending}.prepared", self.value("--crate-name", "")?);
        Some(self.folder.join(self.value("--out-dir", "")?).join(name))
    }
}

/// The file, if this message of rustc's says that one was linked.
pub fn link_in(message: &Value) -> Option<PathBuf> {
    message["artifact"].as_str().filter(|_| message["emit"] == "link").map(PathBuf::from)
}

/// GNU's linker makes a program runnable by changing its mode, which the sandbox does not let it.
/// So such a file is made anew.
pub fn make_runnable(program: &Path) -> Result<()> {
    #[cfg(unix)]
    {
        use std::fs::{self, File};
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        if program.extension().is_none() && program.metadata()?.mode() & 0o100 == 0 {
            let mut old = File::open(program)?;
            fs::remove_file(program)?;
            let mut new = File::options().write(true).create_new(true).mode(0o755).open(program)?;
            std::io::copy(&mut old, &mut new)?;
        }
    }
    #[cfg(not(unix))]
    let _ = program;
    Ok(())
}

/// Prints rustc's messages, and gives what it has linked. If nothing, the error is a [`CompileError`].
pub fn linked_by(output: &Output) -> Result<PathBuf> {
    let (mut linked, mut first_error) = (None, None);
    for line in String::from_utf8_lossy(&output.stderr).lines() {
        match serde_json::from_str::<Value>(line) {
            Ok(it) if it["emit"] == "link" => linked = link_in(&it),
            Ok(it) => print_diagnostic(&it, &mut first_error),
            Err(_) => eprintln!("{line}"),
        }
    }
    match linked.filter(|_| output.status.success()) {
        Some(linked) => Ok(linked),
        None => bail!(CompileError { first_error: first_error.unwrap_or_default() }),
    }
}
