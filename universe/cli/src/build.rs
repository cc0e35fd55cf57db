//! Builds a program with cargo, whose progress and messages go to the terminal.

use std::fmt;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::target::{Target, cargo};

pub const WASM: &str = "wasm32-unknown-unknown";

/// A profile of its own leaves the student's `dev` and `release` builds as they are.
/// What draws is built to be fast, and all else to be small.
pub const BROWSER_SETTINGS: &[&str] = &[
    "profile.web.inherits='release'",
    "profile.web.opt-level='s'",
    "profile.web.package.'*'.opt-level='z'",
    "profile.web.package.universe-image.opt-level=2",
    "profile.web.package.universe-sound.opt-level=2",
    "profile.web.package.tiny-skia.opt-level=3",
    "profile.web.package.syn.opt-level=0", // It runs only in the build.
    "profile.web.lto=true",
    "profile.web.codegen-units=1",
    "profile.web.strip=true",
    "profile.web.debug=false",
    "profile.web.panic='abort'",
];

/// For `watch`, where a quick build matters more than a small page.
const QUICK_BROWSER_SETTINGS: &[&str] = &[
    "profile.web-watch.inherits='dev'",
    "profile.web-watch.strip=true",
    "profile.web-watch.debug=false",
    "profile.web-watch.panic='abort'",
];

const SIMD: &str = "target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']";

/// 8 MiB of stack, and 1 GiB of memory: past that the program fails, rather than the tab.
const BROWSER_LIMITS: [&str; 2] =
    ["-Clink-arg=-zstack-size=8388608", "-Clink-arg=--max-memory=1073741824"];

/// What a build made.
#[derive(Debug)]
pub struct Built {
    /// The executable, or the `.wasm` file.
    pub program: PathBuf,
    /// The `src` folder of the `universe` library that the program uses.
    pub library_source: PathBuf,
}

/// The program does not compile.
#[derive(Debug)]
pub struct CompileError {
    /// As rustc printed it. It is empty if cargo failed before rustc did.
    pub first_error: String,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first_error.lines().next() {
            Some(line) => write!(f, "the program does not compile ({line})"),
            None => write!(f, "cargo could not build the program"),
        }
    }
}

impl std::error::Error for CompileError {}

/// Builds `target` as a WebAssembly module.
pub fn for_browser(target: &Target) -> Result<Built> {
    for_wasm(target, "web", BROWSER_SETTINGS)
}

/// As [`for_browser`], but optimised no more than `cargo run` would be.
pub fn quickly_for_browser(target: &Target) -> Result<Built> {
    for_wasm(target, "web-watch", QUICK_BROWSER_SETTINGS)
}

fn for_wasm(target: &Target, profile: &str, settings: &[&str]) -> Result<Built> {
    ensure!(
        has_wasm_target(&target.folder)?,
        "this Rust cannot build for a browser yet. Run this once, and try again:\n\n    \
         rustup target add {WASM}\n"
    );
    let mut cargo = cargo_build(target);
    cargo.args(["--target", WASM, "--profile", profile, "--config", SIMD]);
    for setting in settings {
        cargo.args(["--config", setting]);
    }
    run(cargo.arg("--").args(BROWSER_LIMITS).arg("-Clink-arg=--compress-relocations"))
}

/// The command that builds `target` as `cargo run` would. Give it to [`run`].
pub fn cargo_build(target: &Target) -> Command {
    let mut cargo = cargo(&target.folder);
    cargo.args(["rustc", "--message-format=json"]).args(target.cargo_args());
    cargo
}

/// Runs a build to its end. If that fails, the error is a [`CompileError`].
pub fn run(cargo: &mut Command) -> Result<Built> {
    let mut child = cargo.stdout(Stdio::piped()).spawn().context("cannot run cargo")?;
    let output = BufReader::new(child.stdout.take().expect("it was asked for"));
    let (mut program, mut library_source, mut first_error) = (None, None, None);
    for line in output.lines() {
        // A macro may print lines of its own.
        let Ok(message) = serde_json::from_str::<Value>(&line?) else { continue };
        if let Some(text) = message["message"]["rendered"].as_str() {
            eprint!("{text}");
            if message["message"]["level"] == "error" {
                first_error.get_or_insert_with(|| text.to_owned());
            }
        } else if let Some(file) = message["executable"].as_str() {
            program = Some(PathBuf::from(file));
        } else if message["target"]["name"] == "universe" {
            let lib_rs = message["target"]["src_path"].as_str().map(Path::new);
            library_source = lib_rs.and_then(Path::parent).map(Path::to_owned);
        }
    }
    if !child.wait()?.success() {
        bail!(CompileError { first_error: first_error.unwrap_or_default() });
    }
    Ok(Built {
        program: program.context("cargo built no program")?,
        library_source: library_source.context("the program does not use the universe library")?,
    })
}

fn has_wasm_target(folder: &Path) -> Result<bool> {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.current_dir(folder).args(["--print", "target-libdir", "--target", WASM]);
    let output = rustc.output().context("cannot run rustc")?;
    Ok(Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
