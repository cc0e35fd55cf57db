//! A submission's other crates and its build script. The crates are fetched outside the sandbox,
//! which runs none of their code, and cargo builds them inside.

use std::env;
use std::path::Path;

use anyhow::Context;
use toml::{Table, Value};

use super::Builder;
use crate::build::WASM;
use crate::compile_error::error_in;
use crate::grading::project::Project;
use crate::grading::results::{Problem, Verdict};
use crate::limits::Outcome;
use crate::target::cargo;
use crate::{files, wrapper};

/// A program that is never compiled. Cargo tells how it would be, which suits the real ones too.
const STAND_IN: &str = "universe_stand_in.rs";
const PACKAGE: &str = "autolib = false\nautobins = false\nautotests = false\nautoexamples = false\n\
                       autobenches = false\nresolver = '3'\n";

impl Builder<'_> {
    /// Adds them to the kit, if `project` has any.
    pub(super) fn add_crates(&mut self) -> Verdict {
        if self.project.manifest.crates.is_empty() && self.project.build_script.is_none() {
            return Ok(());
        }
        let (fetched, folder) = (self.place.fetched(), self.place.project());
        if !fetched.join("Cargo.lock").exists() {
            self.fetch(&fetched)?;
        }
        self.write_sources()?;
        write_package(self.project, &folder, self.project.build_script.as_deref())?;
        files::copy(&fetched.join("Cargo.lock"), &folder.join("Cargo.lock"))?;
        self.kit.read.push(fetched.clone());

        let mut cargo = self.tools.sandbox.command("cargo".as_ref(), &self.access())?;
        // Cargo reads the settings of each folder above the one that it starts in.
        cargo.current_dir(folder.ancestors().last().unwrap_or(&folder));
        cargo.args(["rustc", "--quiet", "--offline", "--message-format=json", "--manifest-path"]);
        cargo.arg(folder.join("Cargo.toml")).env("CARGO_HOME", self.place.work().join("cargo"));
        let vendor = Value::from(&*fetched.join("vendor").to_string_lossy());
        cargo.args(["--config", "source.crates-io.replace-with='fetched'", "--config"]);
        cargo.arg(format!("source.fetched.directory={vendor}"));
        cargo.env("CARGO_INCREMENTAL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
        cargo.env("CARGO_PROFILE_DEV_STRIP", "false");
        if self.kit.page.is_some() {
            cargo.args(["--target", WASM]).env("CARGO_PROFILE_DEV_OPT_LEVEL", "s");
        }
        wrapper::wrap_in_sandbox(&mut cargo, &env::current_exe().context("cannot find itself")?);
        let outcome = self.tools.build_limits().run(cargo.args(["--", wrapper::ONLY_ASKING]))?;
        let messages = outcome.output.lines().filter_map(|line| serde_json::from_str(line).ok());
        let call = messages.filter_map(|message| wrapper::call_in(&message)).next_back();
        let Some(call) = call.filter(|_| outcome.is_success()) else {
            return Err(problem_of("its crates or its build script fail", &outcome));
        };
        let is_wanted = |pair: &&[String]| ["--extern", "-L", "-l", "--cfg"].contains(&&*pair[0]);
        self.kit.call.words.extend(call.words.windows(2).filter(is_wanted).flatten().cloned());
        self.kit.call.variables = call.variables;
        self.kit.call.variables.remove(wrapper::PURPOSE);
        Ok(())
    }

    fn fetch(&self, folder: &Path) -> Verdict {
        write_package(self.project, folder, None)?;
        std::fs::create_dir_all(folder.join("vendor")).context("cannot make a folder")?;
        let mut vendor = cargo(folder);
        let outcome =
            self.tools.build_limits().run(vendor.args(["vendor", "--respect-source-config"]))?;
        match outcome.is_success() {
            true => Ok(()),
            false => Err(problem_of("its crates cannot be fetched", &outcome)),
        }
    }
}

fn write_package(project: &Project, folder: &Path, script: Option<&Path>) -> anyhow::Result<()> {
    let mut package: Table = PACKAGE.parse()?;
    package.extend([
        ("name".to_owned(), project.manifest.name().into()),
        ("edition".to_owned(), project.manifest.edition().into()),
        ("build".to_owned(), script.map_or(false.into(), |it| Value::from(&*it.to_string_lossy()))),
    ]);
    let mut manifest = project.manifest.crates.clone();
    manifest.extend(
        format!("workspace = {{}}\nbin = [{{ name = 'stand-in', path = '{STAND_IN}' }}]")
            .parse::<Table>()?,
    );
    manifest.insert("package".to_owned(), package.into());
    files::write(&folder.join(STAND_IN), "")?;
    files::write(&folder.join("Cargo.toml"), manifest.to_string())
}

fn problem_of(what: &str, outcome: &Outcome) -> Problem {
    let text_of = |line: &str| match serde_json::from_str::<serde_json::Value>(line) {
        Ok(message) => error_in(&message["message"]),
        Err(_) => Some(format!("{line}\n")),
    };
    let said: String = outcome.output.lines().filter_map(text_of).collect();
    let first_error = said.lines().find(|line| line.starts_with("error")).map(str::to_owned);
    let cause = outcome.broken_limit().or(first_error).unwrap_or_else(|| outcome.cause());
    Problem::new(&format!("{what}: {cause}"), &said)
}
