//! Images, through the public API.

mod assertion;
mod equality;
mod errors;
mod files;
mod finding_files;
mod fonts;
mod game;
mod gif_frames;
mod large;
mod mistakes;
mod printing;
mod saved_files;
mod scripts;
mod seams;
#[cfg(feature = "url")]
mod web;

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::Command;
use std::{env, thread};

/// Whether this process is one that `alone` has started.
fn is_alone() -> bool {
    env::var_os("TEST_IS_ALONE").is_some()
}

/// Runs the current test again in a `program` of its own, and gives its standard error.
#[track_caller]
fn alone(program: &Path, prepare: impl FnOnce(&mut Command) -> &mut Command) -> String {
    let mut command = Command::new(program);
    command.args([
        "--exact",
        "--nocapture",
        "--include-ignored",
        thread::current().name().unwrap(),
    ]);
    let output = prepare(command.env("TEST_IS_ALONE", "1")).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{errors}");
    errors
}

/// The message that `action` panics with.
#[track_caller]
fn refusal<T>(action: impl FnOnce() -> T) -> String {
    let panic = panic::catch_unwind(AssertUnwindSafe(action)).err().expect("a panic");
    *panic.downcast().expect("a message")
}
