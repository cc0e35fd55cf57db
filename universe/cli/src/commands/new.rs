//! `cargo universe new`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, Command, arg, value_parser};

use crate::build::Profile;
use crate::library::Library;
use crate::target::{Choice, Target};
use crate::{cache, files, pins, template};

/// Cargo has folders of these names beside a program, or the library has the name.
const TAKEN_NAMES: [&str; 5] = ["universe", "build", "deps", "examples", "incremental"];

pub fn command() -> Command {
    Command::new("new")
        .about("Make a project with a small game that runs at once")
        .arg(arg!(<NAME> "The project's folder").value_parser(value_parser!(PathBuf)))
        .args(Library::options())
}

pub fn run(options: &ArgMatches) -> Result<()> {
    let folder: &PathBuf = options.get_one("NAME").expect("it is required");
    let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
    check_name(&name)?;
    let is_free = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut it| it.next().is_none());
    ensure!(is_free, "{} is there already; choose another name", folder.display());
    let library = Library::from_options(options)?;
    for (path, text) in template::files(&name, &library) {
        files::write(&folder.join(path), text).context("the project is not whole")?;
    }
    eprintln!("Fetching the library and the crates that it uses.");
    if let Err(error) = pins::write(folder, &library) {
        eprintln!(
            "warning: {error:#}\n\nSo this project will take the newest version of each crate, and not \
             the one that was tested. For those, mend that and make the project again."
        );
    }
    if let Ok(target) = Target::find(folder, &Choice::default()) {
        cache::restore(&target, Profile::Dev);
    }
    match folder.join("target").exists() {
        true => println!("Made {name}, with the library as an earlier project built it:\n"),
        false => println!("Made {name}. Its first build takes a few minutes:\n"),
    }
    println!("    cd {}\n    cargo universe watch", folder.display());
    Ok(())
}

fn check_name(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_allowed),
        "{name:?} cannot be a project's name: begin with a letter, and use only the letters a to z, \
         digits, `-` and `_`, as in `space-race`"
    );
    let is_taken = TAKEN_NAMES.contains(&name.to_ascii_lowercase().as_str());
    ensure!(!is_taken, "the name {name:?} is taken; try `my-{name}`");
    Ok(())
}
