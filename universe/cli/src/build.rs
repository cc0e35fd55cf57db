//! Builds a program with cargo, whose progress and messages go to the terminal.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::compile_error::{CompileError, error_in, print_diagnostic};
use crate::protocol::Declared;
use crate::rustc_call::RustcCall;
use crate::target::{Target, cargo, sysroot};
use crate::wrapper::{self, Purpose};

pub const WASM: &str = "wasm32-unknown-unknown";

/// A profile of its own leaves the student's `dev` and `release` builds as they are.
/// What draws is built to be fast, and all else to be small.
pub const BROWSER_SETTINGS: &[&str] = &[
    "profile.web.inherits='release'",
    "profile.web.opt-level='z'",
    "profile.web.package.universe-image.opt-level=2",
    "profile.web.package.universe-sound.opt-level=2",
    "profile.web.package.tiny-skia.opt-level=3",
    "profile.web.lto=true",
    "profile.web.codegen-units=1",
    "profile.web.debug=false",
    "profile.web.panic='abort'",
];

/// For `watch`, where a quick build matters more than a small page.
const QUICK_BROWSER_SETTINGS: &[&str] = &[
    "profile.web-watch.inherits='dev'",
    "profile.web-watch.debug=false",
    "profile.web-watch.panic='abort'",
];

/// For the playground, which links the library again for each run. A small one is quick to link.
const PLAYGROUND_SETTINGS: &[&str] = &[
    "profile.playground.inherits='dev'",
    "profile.playground.debug=false",
    "profile.playground.panic='abort'",
    "profile.playground.package.'*'.opt-level='s'",
    // These only run in the compiler.
    "profile.playground.package.universe-derive.opt-level=0",
    "profile.playground.package.syn.opt-level=0",
];

/// The program is stripped, but no proc macro: macOS 27 can refuse to load one that is.
const STRIPPING: [&str; 3] =
    ["strip=true", "build-override.strip=false", "package.'*'.strip=false"];

/// 8 MiB of stack, and 1 GiB of memory: past that the program fails, rather than the tab.
const BROWSER_LIMITS: [&str; 2] =
    ["-Clink-arg=-zstack-size=8388608", "-Clink-arg=--max-memory=1073741824"];

/// A way to build a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    /// As `cargo run` does.
    Dev,
    /// For a page that is to be shared.
    Web,
    /// For a page, but optimised no more than `cargo run` would.
    WebWatch,
    /// The same, but with all of the library optimised.
    Playground,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Profile::Dev => "dev",
            Profile::Web => "web",
            Profile::WebWatch => "web-watch",
            Profile::Playground => "playground",
        }
    }

    /// The folders in `target/` that it fills.
    pub fn folders(self) -> Vec<PathBuf> {
        match self {
            Profile::Dev => vec!["debug".into()],
            _ => vec![self.name().into(), Path::new(WASM).join(self.name())],
        }
    }
}

/// What a build made.
#[derive(Clone, Debug)]
pub struct Built {
    /// The executable, or the `.wasm` file.
    pub program: PathBuf,
    pub library: Declared,
    /// The folders of the libraries that were built for a browser.
    pub packages: Vec<PathBuf>,
    /// How the program was compiled, if it was just now and its package has no other code.
    pub call: Option<RustcCall>,
}

/// If `target` does not compile, the error is a [`CompileError`].
pub fn build(target: &Target, profile: Profile) -> Result<Built> {
    let mut cargo = cargo(&target.folder);
    cargo.args(["rustc", "--message-format=json"]).args(target.cargo_args());
    wrapper::wrap(&mut cargo, Purpose::Program);
    let settings = match profile {
        Profile::Dev => return run(&mut cargo),
        Profile::Web => BROWSER_SETTINGS,
        Profile::WebWatch => QUICK_BROWSER_SETTINGS,
        Profile::Playground => PLAYGROUND_SETTINGS,
    };
    cargo.args(["--target", WASM, "--profile", profile.name()]);
    let stripping = STRIPPING.map(|setting| format!("profile.{}.{setting}", profile.name()));
    for setting in settings.iter().copied().chain(stripping.iter().map(String::as_str)) {
        cargo.args(["--config", setting]);
    }
    add_flags(&mut cargo, browser_flags(target)?);
    cargo.arg("--").args(BROWSER_LIMITS).arg("-Clink-arg=--compress-relocations");
    // Among the flags for all crates, this would make each project's build of the library differ.
    run(cargo.arg(rename(&target.workspace, ".")))
}

/// The flags for each crate of a page. A panic names its source file, so a page holds many paths,
/// and most would have its builder's login name. Of those that fit a path, the last one counts.
fn browser_flags(target: &Target) -> Result<Vec<String>> {
    let sysroot = &sysroot(&target.folder)?;
    ensure!(
        sysroot.join("lib/rustlib").join(WASM).join("lib").is_dir(),
        "this Rust cannot build for a browser yet. Run this once, and try again:\n\n    \
         rustup target add {WASM}\n"
    );
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    let home = env::home_dir();
    let cargo_home = env::var_os("CARGO_HOME").filter(|it| !it.is_empty()).map(PathBuf::from);
    flags.extend(home.as_ref().map(|home| rename(home, "~")));
    flags.extend(cargo_home.or(home.map(|it| it.join(".cargo"))).map(|it| rename(&it, "cargo")));
    flags.push(rename(sysroot, "rust"));
    flags.extend(target.neighbours.iter().map(|(name, folder)| rename(folder, name)));
    Ok(flags)
}

fn rename(folder: &Path, name: &str) -> String {
    format!("--remap-path-prefix={}={name}", folder.display())
}

/// Cargo takes its flags from just one of three places, so ours join the user's.
fn add_flags(cargo: &mut Command, flags: Vec<String>) {
    const SEPARATOR: &str = "\x1f";
    let users = env::var("CARGO_ENCODED_RUSTFLAGS").or_else(|_| {
        env::var("RUSTFLAGS").map(|it| it.split_whitespace().collect::<Vec<_>>().join(SEPARATOR))
    });
    if let Ok(users) = users {
        let users = users.split_terminator(SEPARATOR).map(str::to_owned);
        cargo
            .env("CARGO_ENCODED_RUSTFLAGS", users.chain(flags).collect::<Vec<_>>().join(SEPARATOR));
    } else {
        cargo.arg("--config").arg(format!("target.{WASM}.rustflags={}", toml::Value::from(flags)));
    }
}

/// Builds all that the crate `choice` of `target`'s package needs, and gives the call that would
/// compile it. If that fails, the error is a [`CompileError`].
pub fn ask_for_call(target: &Target, choice: &[String]) -> Result<RustcCall> {
    let mut cargo = cargo(&target.folder);
    cargo.args(["rustc", "--message-format=json", "-p", &target.package]).args(choice);
    wrapper::wrap(cargo.args(["--", wrapper::ONLY_ASKING]), Purpose::Program);
    let messages = Messages::of(&mut cargo)?;
    messages.library()?;
    messages.call.context("RUSTC_WORKSPACE_WRAPPER is set, and this command needs it for itself")
}

/// Runs a build to its end. If that fails, the error is a [`CompileError`].
pub fn run(cargo: &mut Command) -> Result<Built> {
    let mut messages = Messages::of(cargo)?;
    messages.packages.sort();
    // The program is built last.
    let is_alone = messages.owners.pop().is_some_and(|it| !messages.owners.contains(&it));
    Ok(Built {
        library: messages.library()?,
        packages: messages.packages,
        call: messages.call.filter(|_| is_alone),
        program: messages.program.context("cargo built no program")?,
    })
}

/// What cargo has said of a build.
#[derive(Default)]
pub struct Messages {
    program: Option<PathBuf>,
    /// The test programs.
    pub tests: Vec<PathBuf>,
    pub first_error: Option<String>,
    manifest_of_library: Option<PathBuf>,
    packages: Vec<PathBuf>,
    /// The package of each crate.
    owners: Vec<Value>,
    call: Option<RustcCall>,
}

impl Messages {
    /// Runs `cargo` to its end, and prints rustc's messages as they come.
    pub fn of(cargo: &mut Command) -> Result<Messages> {
        let mut child = cargo.stdout(Stdio::piped()).spawn().context("cannot run cargo")?;
        let output = BufReader::new(child.stdout.take().expect("it was asked for"));
        let mut messages = Messages::default();
        for line in output.lines() {
            // A macro may print lines of its own.
            let Ok(message) = serde_json::from_str::<Value>(&line?) else { continue };
            print_diagnostic(&message["message"], &mut messages.first_error);
            messages.take(&message);
        }
        if !child.wait()?.success() {
            bail!(CompileError { first_error: messages.first_error.unwrap_or_default() });
        }
        Ok(messages)
    }

    /// Those in all that cargo has printed.
    pub fn in_output(output: &str) -> Messages {
        let mut messages = Messages::default();
        for message in output.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
            messages.first_error = messages.first_error.take().or(error_in(&message["message"]));
            messages.take(&message);
        }
        messages
    }

    fn take(&mut self, message: &Value) {
        self.packages.extend(browser_library(message));
        self.call = wrapper::call_in(message).or(self.call.take());
        if message["reason"] != "compiler-artifact" {
            return;
        }
        self.owners.push(message["package_id"].clone());
        match message["executable"].as_str().map(PathBuf::from) {
            Some(file) if message["profile"]["test"] == true => self.tests.push(file),
            Some(file) => self.program = Some(file),
            None if message["target"]["name"] == "universe" => {
                self.manifest_of_library = message["manifest_path"].as_str().map(PathBuf::from);
            }
            None => {}
        }
    }

    /// An error unless the library was built, and speaks our protocol.
    pub fn library(&self) -> Result<Declared> {
        let manifest = self.manifest_of_library.as_ref();
        Declared::read(manifest.context("the program does not use the universe library")?)
    }
}

/// The folder of the package, if `message` tells of a library that was built for a browser.
fn browser_library(message: &Value) -> Option<PathBuf> {
    let file = Path::new(message["filenames"][0].as_str()?);
    let is_linked = file.iter().any(|part| part == WASM) && message["executable"].is_null();
    Some(Path::new(message["manifest_path"].as_str()?).parent()?.to_owned()).filter(|_| is_linked)
}
