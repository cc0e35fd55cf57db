//! Commands as a student or a teacher gives them, on projects outside this repository.
//!
//! `CARGO_UNIVERSE` names an installed `cargo-universe` to try, and `WASM_RUST` the `bin` folder of
//! a Rust with the wasm target, if the usual one lacks it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use crate::{binary, workspace};

/// The game that `new` writes.
pub const TEMPLATE: &str = include_str!("../../universe/cli/template/main.rs");

/// Cargo's target folder for all such projects.
pub fn target_folder() -> PathBuf {
    workspace().join("target").join("student")
}

/// The program `cargo-universe`.
pub fn command_to_try() -> PathBuf {
    env::var_os("CARGO_UNIVERSE").map_or_else(|| binary("cargo-universe"), PathBuf::from)
}

/// `cargo universe` with these words, in `folder`.
pub fn cargo_universe(folder: &Path, words: &str) -> Command {
    let mut command = as_a_student(command_to_try(), folder);
    command.arg("universe").args(words.split(' '));
    command
}

/// A command that inherits nothing from the cargo that runs this test.
pub fn as_a_student(program: impl AsRef<Path>, folder: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    for (name, _) in env::vars() {
        if name == "CARGO" || name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        {
            command.env_remove(name);
        }
    }
    if let Some(rust) = env::var_os("WASM_RUST") {
        let path = env::var_os("PATH").unwrap();
        let path = env::join_paths(iter::once(rust.into()).chain(env::split_paths(&path)));
        command.env("PATH", path.unwrap());
    }
    command.current_dir(folder).env("CARGO_TARGET_DIR", target_folder());
    command.env("XDG_CACHE_HOME", workspace().join("target").join("student-cache"));
    command.env("UNIVERSE_MUTE", "1").env("UNIVERSE_DATA", folder.join(".saved"));
    command
}

/// All that `command`, which must succeed, prints.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
    assert!(output.status.success(), "{text}");
    text
}

/// Writes a file, and makes its folder.
pub fn write(file: impl AsRef<Path>, text: impl AsRef<[u8]>) {
    fs::create_dir_all(file.as_ref().parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}

/// `text` with the first `old`, which must be there, changed to `new`.
#[track_caller]
pub fn changed(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "there is no {old:?} in:\n{text}");
    text.replacen(old, new, 1)
}
