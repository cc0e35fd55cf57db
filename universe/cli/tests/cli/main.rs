//! Runs `cargo universe` as a student would.

mod cache;
mod grade;
mod new;
mod stand_in;
mod web;

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// A new folder that holds these files.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// `cargo universe` with these words, as cargo would start it in `folder`.
fn cargo_universe(folder: &Path, words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-universe"));
    command.arg("universe").args(words);
    isolated(folder, command)
}

/// The command runs in `folder`, off-line, and has a cache that is not the real user's.
fn isolated(folder: &Path, mut command: Command) -> Command {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    command.current_dir(folder).env("CARGO_NET_OFFLINE", "true");
    command.env("XDG_CACHE_HOME", &cache).env("LOCALAPPDATA", &cache);
    command
}

/// What `command`, which must fail, says.
#[track_caller]
fn error_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}
