//! `cargo universe`: the commands for a program written with the `universe` library.
//!
//! Each command has a module in `commands`. They share `target`, which finds the program that is
//! meant, `build`, which runs cargo, `prepare`, which adds a little to a copy of the source, `cache`,
//! which spares a project the library's build, and `page`, which makes a program's HTML file.

mod addresses;
mod build;
mod cache;
mod commands;
mod compile_error;
mod files;
mod grading;
mod http;
mod library;
mod limits;
mod page;
mod pins;
mod plain_text;
mod playground;
mod prepare;
mod process;
mod protocol;
mod rustc_call;
mod sandbox;
mod scratch;
mod target;
mod template;
mod testing;
mod trying;
mod watching;
mod wrapper;

use std::process::ExitCode;

use anyhow::Result;
use clap::Command;

fn main() -> ExitCode {
    sandbox::act()
        .or_else(grading::opening::act)
        .or_else(wrapper::act)
        .unwrap_or_else(run)
        .unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        })
}

fn run() -> Result<ExitCode> {
    // Cargo runs `cargo universe web` as `cargo-universe universe web`.
    let mut words: Vec<_> = std::env::args_os().collect();
    if words.get(1).is_some_and(|word| word == "universe") {
        words.remove(1);
    }
    match command().get_matches_from(words).subcommand() {
        Some(("new", options)) => commands::new::run(options)?,
        Some(("watch", options)) => commands::watch::run(options)?,
        Some(("test", options)) => return commands::test::run(options),
        Some(("try", options)) => return commands::try_it::run(options),
        Some(("web", options)) => commands::web::run(options)?,
        Some(("host", options)) => return commands::host::run(options),
        Some(("playground", options)) => commands::playground::run(options)?,
        Some(("grade", options)) => commands::grade::run(options)?,
        _ => unreachable!("clap asks for one of the commands"),
    }
    Ok(ExitCode::SUCCESS)
}

fn command() -> Command {
    Command::new("cargo-universe")
        .bin_name("cargo universe")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Commands for a program written with the universe library")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(commands::new::command())
        .subcommand(commands::watch::command())
        .subcommand(commands::test::command())
        .subcommand(commands::try_it::command())
        .subcommand(commands::web::command())
        .subcommand(commands::host::command())
        .subcommand(commands::playground::command())
        .subcommand(commands::grade::command())
}
