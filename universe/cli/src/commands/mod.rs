//! A module for each command. Its `command` describes the options, and its `run` does the work.

pub mod grade;
pub mod host;
pub mod new;
pub mod playground;
pub mod test;
pub mod try_it;
pub mod watch;
pub mod web;

use clap::{Arg, ArgMatches, arg};

/// The words after `--`, which are for the student's program.
fn program_args_option() -> Arg {
    arg!([ARGS]... "The program's own arguments, which `game::args()` gives").last(true)
}

fn program_args(options: &ArgMatches) -> Vec<String> {
    options.get_many("ARGS").unwrap_or_default().cloned().collect()
}
