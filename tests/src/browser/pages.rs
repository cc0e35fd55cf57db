//! Pages, made by `cargo universe web`.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::{env, iter};

use crate::student::command_to_try;
use crate::workspace;

/// Makes the page of `cargo universe web` with these words, once in a process, and gives its path.
///
/// If the usual Rust lacks the wasm target, `WASM_RUST` names the `bin` folder of one that has it.
pub fn page(words: &str) -> PathBuf {
    static MADE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

    let folder = workspace().join("target").join("pages");
    let parts = words.split(|letter: char| !letter.is_alphanumeric());
    let name: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    let file = folder.join(format!("{}.html", name.join("-")));
    let mut made = MADE.lock().expect("the other pages could be built");
    if !made.contains(&file) {
        let mut command = Command::new(command_to_try());
        command.current_dir(workspace()).args(["web", "--out"]).arg(&file).args(words.split(' '));
        command.env("CARGO_TARGET_DIR", folder).env("CARGO_TERM_QUIET", "true");
        if let Some(rust) = env::var_os("WASM_RUST") {
            let path = env::var_os("PATH").unwrap_or_default();
            let path = env::join_paths(iter::once(rust.into()).chain(env::split_paths(&path)));
            command.env_remove("CARGO").env("PATH", path.expect("it can stand in PATH"));
        }
        let output = command.output().expect("cargo-universe starts");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        made.push(file.clone());
    }
    file
}
