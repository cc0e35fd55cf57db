//! Repeats cargo's call of rustc, since starting cargo is a third of the time of a small edit.
//!
//! To learn that call, this command stands in for rustc as cargo's wrapper, and prints it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use crate::build::{CompileError, print_diagnostic};
use crate::target::Target;

/// Set for the wrapper.
const AS_WRAPPER: &str = "UNIVERSE_RUSTC_WRAPPER";
const CARGOS_WRAPPER: &str = "RUSTC_WORKSPACE_WRAPPER";

#[derive(Clone, Debug)]
pub struct RustcCall {
    words: Vec<String>,
    variables: BTreeMap<String, String>,
    folder: PathBuf,
}

/// Has `cargo` print the call. In a larger workspace a wrapper would have all members built anew.
pub fn ask_for_call(cargo: &mut Command, target: &Target) {
    if let (Ok(this), None) = (env::current_exe(), env::var_os(CARGOS_WRAPPER))
        && target.workspace == target.folder
    {
        cargo.env(CARGOS_WRAPPER, this).env(AS_WRAPPER, "1");
    }
}

/// If this process is the wrapper, it prints its call and runs rustc.
pub fn act_as_wrapper() -> Option<ExitCode> {
    env::var_os(AS_WRAPPER)?;
    let words: Vec<_> = env::args_os().skip(1).collect();
    if env::var_os("CARGO_BIN_NAME").is_some() {
        let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        let as_text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        };
        let variables: BTreeMap<_, _> = env::vars_os().filter_map(as_text).collect();
        let folder = env::current_dir().ok().and_then(|it| it.to_str().map(str::to_owned));
        println!("{}", json!({ "rustc-call": words, "variables": variables, "folder": folder }));
    }
    // Cargo's pipes for sharing the processors would not reach a child of ours on every system.
    let (rustc, arguments) = words.split_first()?;
    let status = Command::new(rustc).args(arguments).env_remove("CARGO_MAKEFLAGS").status();
    Some(if status.is_ok_and(|it| it.success()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl RustcCall {
    /// The call, if `message` is the wrapper's.
    pub fn from_message(message: &Value) -> Option<RustcCall> {
        Some(RustcCall {
            words: serde_json::from_value(message.get("rustc-call")?.clone()).ok()?,
            variables: serde_json::from_value(message["variables"].clone()).ok()?,
            folder: message["folder"].as_str()?.into(),
        })
    }

    /// Builds `program` anew, and gives the file that lists its sources. If it does not compile,
    /// the error is a [`CompileError`].
    pub fn repeat(&self, program: &Path) -> Result<PathBuf> {
        let start = Instant::now();
        let mut rustc = Command::new(&self.words[0]);
        rustc
            .args(self.words[1..].iter().map(|word| word.replace("diagnostic-rendered-ansi,", "")));
        rustc.envs(&self.variables).env_remove("CARGO_MAKEFLAGS").current_dir(&self.folder);
        let output = rustc.stdout(Stdio::inherit()).output().context("cannot run rustc")?;
        let (mut linked, mut first_error) = (None, None);
        for line in String::from_utf8_lossy(&output.stderr).lines() {
            match serde_json::from_str::<Value>(line) {
                Ok(it) if it["emit"] == "link" => {
                    linked = it["artifact"].as_str().map(PathBuf::from)
                }
                Ok(it) => print_diagnostic(&it, &mut first_error),
                Err(_) => eprintln!("{line}"),
            }
        }
        let Some(linked) = linked.filter(|_| output.status.success()) else {
            bail!(CompileError { first_error: first_error.unwrap_or_default() });
        };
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
}
