//! This command stands in for rustc, as cargo's wrapper. So it has the source of a project's own
//! crates prepared, and learns how they are compiled.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;
use serde_json::{Value, json};

use crate::prepare::Additions;
use crate::rustc_call::{RustcCall, make_runnable};

/// Set for the wrapper, to the name of its `Purpose`.
pub const PURPOSE: &str = "UNIVERSE_RUSTC_WRAPPER";
const CARGOS_WRAPPER: &str = "RUSTC_WORKSPACE_WRAPPER";
/// Given to rustc, this has the wrapper only print the call.
pub const ONLY_ASKING: &str = "--cfg=universe_only_asks";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Program,
    Tests,
    /// The other crates of a submission.
    Sandboxed,
}

/// Makes this command the wrapper of `cargo`, unless the user has one.
pub fn wrap(cargo: &mut Command, purpose: Purpose) {
    let (Ok(this), None) = (env::current_exe(), env::var_os(CARGOS_WRAPPER)) else { return };
    // Cargo keeps apart what it builds with different wrappers, and knows those by their paths.
    let roundabout = || -> Option<PathBuf> {
        let folder = this.parent()?;
        Some(folder.join("..").join(folder.file_name()?).join(this.file_name()?))
    };
    let path = roundabout().filter(|_| purpose == Purpose::Tests).unwrap_or(this.clone());
    cargo.env(CARGOS_WRAPPER, path).env(PURPOSE, format!("{purpose:?}"));
}

/// Makes `this` command the wrapper for every crate of a `cargo` that runs in the sandbox.
pub fn wrap_in_sandbox(cargo: &mut Command, this: &Path) {
    cargo.env("RUSTC_WRAPPER", this).env(PURPOSE, format!("{:?}", Purpose::Sandboxed));
}

/// The call, if this is the wrapper's message among cargo's.
pub fn call_in(message: &Value) -> Option<RustcCall> {
    serde_json::from_value(message.get("rustc-call")?.clone()).ok()
}

/// Does the wrapper's work, if this process is the wrapper.
pub fn act() -> Option<Result<ExitCode>> {
    let (purpose, call) = (env::var(PURPOSE).ok()?, RustcCall::of_this_process()?);
    let is = |other: Purpose| purpose == format!("{other:?}");
    if is(Purpose::Sandboxed) && !call.words.iter().any(|word| word == ONLY_ASKING) {
        return Some(compile_in_sandbox(call));
    }
    Some(compile(call, is(Purpose::Tests)))
}

fn compile_in_sandbox(mut call: RustcCall) -> Result<ExitCode> {
    // The library may have another build of the same crate, and a page is optimised as a whole.
    call.words.push("-Cmetadata=submission".to_owned());
    call.remove("-C", "embed-bitcode=");
    if !call.command().status()?.success() {
        return Ok(ExitCode::FAILURE);
    }
    let parts = [("--crate-name", ""), ("-C", "extra-filename="), ("--out-dir", "")];
    if let [Some(name), Some(ending), Some(folder)] = parts.map(|it| call.value(it.0, it.1)) {
        let build_script = Path::new(folder).join(format!("{name}{ending}"));
        if build_script.is_file() {
            make_runnable(&build_script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn compile(call: RustcCall, for_tests: bool) -> Result<ExitCode> {
    let has = |variable| call.variables.contains_key(variable);
    let only_asks = call.words.iter().any(|word| word == ONLY_ASKING);
    if only_asks || (has("CARGO_BIN_NAME") && !for_tests) {
        println!("{}", json!({ "rustc-call": call }));
    }
    let status = if only_asks {
        return Ok(ExitCode::SUCCESS);
    } else if call.value("--extern", "universe=").is_none() {
        call.command().status()?
    } else {
        // Cargo sets the second for the files in `tests/`.
        let counts = for_tests && has("CARGO_PRIMARY_PACKAGE") && !has("CARGO_TARGET_TMPDIR");
        let output = call.run(&Additions { for_tests, counts, ..Additions::default() })?;
        io::stderr().write_all(&output.stderr)?;
        output.status
    };
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
