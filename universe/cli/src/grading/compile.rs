//! Builds a submission's copy, within limits and in silence.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use serde_json::Value;

use super::build_area::Project;
use super::results::{Problem, Verdict};
use crate::limits::Limits;

/// The rubric's module, and the start of its tests' names.
pub const RUBRIC: &str = "universe_rubric";

/// One crate of the submission, as it was built.
pub struct Artifact {
    pub name: String,
    /// Cargo's word: `lib`, `bin`, `test` and so on.
    pub kind: String,
    pub root_file: PathBuf,
    pub executable: Option<PathBuf>,
    pub is_test: bool,
}

/// Runs `cargo WORDS`, and gives the crates that it built from the project's own files.
pub fn compile(project: &Project, words: &[&str], limits: Limits) -> Verdict<Vec<Artifact>> {
    let mut cargo = project.cargo();
    let outcome = limits.run(cargo.args(words).args(["--quiet", "--message-format=json"]))?;
    let own_manifest = project.folder.join("Cargo.toml").canonicalize().ok();
    let (mut artifacts, mut errors) = (Vec::new(), String::new());
    for line in outcome.output.lines() {
        let Ok(message) = serde_json::from_str::<Value>(line) else {
            errors += &format!("{line}\n");
            continue;
        };
        let manifest = message["manifest_path"].as_str().and_then(|it| fs::canonicalize(it).ok());
        if message["message"]["level"] == "error" {
            errors += message["message"]["rendered"].as_str().unwrap_or_default();
        } else if message["reason"] == "compiler-artifact" && manifest == own_manifest {
            artifacts.push(Artifact::of(&message));
        }
    }
    if outcome.is_success() {
        artifacts.sort_by(|a, b| a.root_file.cmp(&b.root_file));
        return Ok(artifacts);
    }
    let first_error = errors.lines().find(|line| line.starts_with("error")).unwrap_or_default();
    let cause = outcome.broken_limit().unwrap_or_else(|| first_error.to_owned());
    Err(Problem::new(&format!("does not compile: {cause}"), &errors))
}

/// The program in `src/main.rs`, or else the first.
pub fn main_program(artifacts: &[Artifact]) -> Option<&Artifact> {
    let programs = artifacts.iter().filter(|artifact| artifact.kind == "bin");
    programs.min_by_key(|program| !program.root_file.ends_with("src/main.rs"))
}

/// Makes `rubric` a module of the submission's library, or else of its program, and gives the
/// executable of its tests.
pub fn compile_rubric(
    project: &Project,
    artifacts: &[Artifact],
    rubric: &[u8],
    limits: Limits,
) -> Verdict<Vec<Artifact>> {
    let library = artifacts.iter().find(|artifact| artifact.kind.ends_with("lib"));
    let host = library.or(main_program(artifacts)).context("it has no library and no program")?;
    let root_file = host.root_file.canonicalize().context("its main file is gone")?;
    if !project.folder.canonicalize().is_ok_and(|folder| root_file.starts_with(folder)) {
        return Err(Problem::new("its code lies outside its folder", ""));
    }
    // What is added comes last, so that all lines keep their numbers.
    let module = [rubric, b"\nuse super::*;\n"].concat();
    crate::files::write(&root_file.with_file_name(format!("{RUBRIC}.rs")), module)?;
    let declaration = format!("\n#[cfg(test)]\n#[allow(warnings)]\nmod {RUBRIC};\n");
    let root = [crate::files::read(&root_file)?, declaration.into_bytes()].concat();
    crate::files::write(&root_file, root)?;
    let choice =
        if library.is_some() { "--lib".to_owned() } else { format!("--bin={}", host.name) };
    compile(project, &["test", "--no-run", &choice], limits)
}

impl Artifact {
    fn of(message: &Value) -> Artifact {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        Artifact {
            name: text(&message["target"]["name"]),
            kind: text(&message["target"]["kind"][0]),
            root_file: text(&message["target"]["src_path"]).into(),
            executable: message["executable"].as_str().map(PathBuf::from),
            is_test: message["profile"]["test"] == true,
        }
    }
}
