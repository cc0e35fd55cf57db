//! `cargo universe`: the commands for a program written with the `universe` library.
//!
//! Each command has a module in `commands`. They share `target`, which finds the program that is
//! meant, `build`, which runs cargo, `cache`, which spares a project the library's build, and
//! `page`, which makes a program's HTML file.

mod build;
mod cache;
mod commands;
mod files;
mod grading;
mod library;
mod page;
mod pins;
mod process;
mod protocol;
mod rebuild;
mod target;
mod template;
mod watching;

use std::process::ExitCode;

use clap::Command;

fn main() -> ExitCode {
    if let Some(code) = rebuild::act_as_wrapper() {
        return code;
    }
    // Cargo runs `cargo universe web` as `cargo-universe universe web`.
    let mut words: Vec<_> = std::env::args_os().collect();
    if words.get(1).is_some_and(|word| word == "universe") {
        words.remove(1);
    }
    let result = match command().get_matches_from(words).subcommand() {
        Some(("new", options)) => commands::new::run(options),
        Some(("watch", options)) => commands::watch::run(options),
        Some(("web", options)) => commands::web::run(options),
        Some(("grade", options)) => commands::grade::run(options),
        _ => unreachable!("clap asks for one of the commands"),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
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
        .subcommand(commands::web::command())
        .subcommand(commands::grade::command())
}
