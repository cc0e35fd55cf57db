//! Prepares and compiles one crate inside the sandbox. Preparing must be inside too: it follows
//! `#[path]`, and deep enough nesting overflows its stack.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::{Access, Sandbox, is_file_in};
use crate::files;
use crate::limits::{Limits, Outcome};
use crate::prepare::{Additions, Outline};
use crate::rustc_call::{RustcCall, link_in, make_runnable, outline_of};

/// As its first word, this has the command do the job in a file.
pub const COMPILE: &str = "--compile-in-sandbox";

pub struct Compiled {
    /// Its output has only the lines that are not JSON.
    pub outcome: Outcome,
    /// Rustc's diagnostics. After a failure they are about the source as it was written.
    pub messages: Vec<Value>,
    /// What was made, if all went well. It is a file in the folder that could be written.
    pub linked: Option<PathBuf>,
    /// `None` if the source was compiled as it is.
    pub outline: Option<Outline>,
}

impl Sandbox {
    /// Does [`RustcCall::run`] with the toolchain's rustc, and with only those variables of `call`
    /// that describe its package. Its `--out-dir` must lie in `access.write`.
    pub fn compile(
        &self,
        call: &RustcCall,
        additions: &Additions,
        access: &Access,
        limits: Limits,
    ) -> Result<Compiled> {
        let mut call = call.clone();
        call.words[0] = "rustc".to_owned();
        // A call that was made in a sandbox has none of the user's.
        if !call.variables.contains_key(crate::limits::CONFINED_TO) {
            call.keep_only_package_variables();
        }
        let job = tempfile::Builder::new().prefix("job-").tempfile_in(&access.write)?;
        serde_json::to_writer(io::BufWriter::new(&job), &(call, additions))?;
        let mut command = self.command(&env::current_exe()?, access)?;
        let mut outcome = limits.run(command.arg(COMPILE).arg(job.path()))?;
        let (mut messages, mut linked, mut outline) = (Vec::new(), None, None);
        for line in std::mem::take(&mut outcome.output).lines() {
            match serde_json::from_str::<Value>(line) {
                Ok(it) if it["rendered"].is_string() => messages.push(it),
                Ok(mut it) if it["outline"].is_object() => {
                    outline = serde_json::from_value(it["outline"].take()).ok();
                }
                Ok(it) => linked = link_in(&it).or(linked),
                Err(_) => outcome.output.extend([line, "\n"]),
            }
        }
        let linked = linked.filter(|it| outcome.is_success() && is_file_in(&access.write, it));
        Ok(Compiled { outcome, messages, linked, outline })
    }
}

pub fn act(job: &Path) -> Result<ExitCode> {
    let (call, additions): (RustcCall, Additions) = serde_json::from_slice(&files::read(job)?)?;
    let output = call.run(&additions)?;
    io::stdout().write_all(&output.stderr)?;
    if !output.status.success() {
        return Ok(ExitCode::FAILURE);
    }
    let messages = String::from_utf8_lossy(&output.stderr);
    for linked in messages.lines().filter_map(|line| link_in(&serde_json::from_str(line).ok()?)) {
        make_runnable(&linked)?;
        println!("{}", json!({ "outline": outline_of(&linked) }));
    }
    Ok(ExitCode::SUCCESS)
}
