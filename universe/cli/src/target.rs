//! Finds the program that a command is about, as `cargo run` would.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use clap::{Arg, ArgMatches, arg};
use serde_json::Value;

/// What `-p`, `--bin` and `--example` ask for.
#[derive(Debug, Default)]
pub struct Choice {
    package: Option<String>,
    bin: Option<String>,
    example: Option<String>,
}

impl Choice {
    pub fn options() -> [Arg; 3] {
        [
            arg!(-p --package <NAME> "The package that has the program"),
            arg!(--bin <NAME> "The program, if the package has several"),
            arg!(--example <NAME> "An example, in place of a program").conflicts_with("bin"),
        ]
    }

    /// Whether it names a program, and not only a package.
    pub fn names_program(&self) -> bool {
        self.bin.is_some() || self.example.is_some()
    }

    pub fn from_options(options: &ArgMatches) -> Choice {
        let word = |id| options.get_one::<String>(id).cloned();
        Choice { package: word("package"), bin: word("bin"), example: word("example") }
    }
}

/// One program of a cargo project.
#[derive(Clone, Debug)]
pub struct Target {
    pub name: String,
    /// `"bin"` or `"example"`.
    pub kind: &'static str,
    pub package: String,
    /// Whether the package has a library too.
    pub has_library: bool,
    /// Where the package's `Cargo.toml` and `assets/` are.
    pub folder: PathBuf,
    /// The folder of the project's `Cargo.lock`.
    pub workspace: PathBuf,
    /// Where cargo keeps the builds of its dependencies.
    pub build_folder: PathBuf,
    /// The name and folder of each package outside the project that it uses by path.
    pub neighbours: Vec<(String, PathBuf)>,
}

impl Target {
    /// The program that `choice` means in the project at or above `folder`.
    pub fn find(folder: &Path, choice: &Choice) -> Result<Target> {
        let mut found = candidates(&metadata(folder, "--no-deps")?, choice)?;
        if found.len() > 1 {
            let options: Vec<String> = found.iter().map(|it| it.cargo_args().join(" ")).collect();
            bail!("there are several programs here; add one of:\n  {}", options.join("\n  "));
        }
        found.pop().with_context(|| match (&choice.bin, &choice.example) {
            (Some(name), _) => format!("there is no program called `{name}` here"),
            (_, Some(name)) => format!("there is no example called `{name}` here"),
            _ => "there is no `src/main.rs` here; name an example with --example".to_owned(),
        })
    }

    /// Runs one of the package's programs in its folder, as cargo runs a test.
    pub fn command_for(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("CARGO_MANIFEST_DIR", &self.folder);
        command
    }

    /// The options that tell cargo about this program.
    pub fn cargo_args(&self) -> [String; 4] {
        ["-p".to_owned(), self.package.clone(), format!("--{}", self.kind), self.name.clone()]
    }
}

/// The cargo that started this command, ready to run in `folder`.
pub fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(folder);
    cargo
}

/// The rustc that cargo would use in `folder`.
pub fn rustc(folder: &Path) -> Command {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.current_dir(folder);
    rustc
}

/// The folder of that rustc's toolchain.
pub fn sysroot(folder: &Path) -> Result<PathBuf> {
    let output = rustc(folder).args(["--print", "sysroot"]).output().context("cannot run rustc")?;
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

/// What `cargo metadata` says with this option.
pub fn metadata(folder: &Path, option: &str) -> Result<Value> {
    let arguments = ["metadata", "--quiet", "--format-version=1", option];
    let output = cargo(folder).args(arguments).output().context("cannot run cargo")?;
    if !output.status.success() {
        bail!("{}", String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("error: "));
    }
    serde_json::from_slice(&output.stdout).context("cannot read what `cargo metadata` printed")
}

fn candidates(metadata: &Value, choice: &Choice) -> Result<Vec<Target>> {
    let is_chosen = |package: &&Value| match &choice.package {
        Some(name) => package["name"] == **name,
        None => list(&metadata["workspace_default_members"]).contains(&package["id"]),
    };
    let packages: Vec<&Value> = list(&metadata["packages"]).iter().filter(is_chosen).collect();
    if let (Some(name), []) = (&choice.package, &packages[..]) {
        bail!("there is no package called `{name}` here");
    }

    let kind = if choice.example.is_some() { "example" } else { "bin" };
    let workspace = PathBuf::from(text(&metadata["workspace_root"]));
    let mut found = Vec::new();
    for package in packages {
        let asked = choice.example.as_deref().or(choice.bin.as_deref());
        let wanted = asked.or(package["default_run"].as_str());
        for target in list(&package["targets"]) {
            let name = text(&target["name"]);
            if target["kind"][0] == kind && wanted.is_none_or(|wanted| wanted == name) {
                let mut folder = PathBuf::from(text(&package["manifest_path"]));
                folder.pop();
                found.push(Target {
                    name,
                    kind,
                    package: text(&package["name"]),
                    has_library: list(&package["targets"]).iter().any(|it| it["kind"][0] == "lib"),
                    folder,
                    workspace: workspace.clone(),
                    build_folder: text(&metadata["build_directory"]).into(),
                    neighbours: neighbours(metadata, &workspace),
                });
            }
        }
    }
    Ok(found)
}

fn neighbours(metadata: &Value, workspace: &Path) -> Vec<(String, PathBuf)> {
    let dependencies = list(&metadata["packages"]).iter().flat_map(|it| list(&it["dependencies"]));
    let by_path = |it: &Value| Some((text(&it["name"]), PathBuf::from(it["path"].as_str()?)));
    dependencies.filter_map(by_path).filter(|(_, folder)| !folder.starts_with(workspace)).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
