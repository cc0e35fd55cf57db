//! `cargo universe watch`

use std::path::Path;

use anyhow::Result;
use clap::{ArgMatches, Command, arg, value_parser};

use super::{program_args, program_args_option};
use crate::process::clean_up_when_interrupted;
use crate::scratch::Scratch;
use crate::target::{Choice, Target};
use crate::watching::{InTab, InWindow, watch};

pub fn command() -> Command {
    let port = arg!(--port <N> "The port of that tab [default: always the same for one project]");
    Command::new("watch")
        .about("Run the program, and carry the game on under each edit that is saved")
        .arg(arg!(--web "Play it in a browser's tab, not in a window"))
        .arg(port.value_parser(value_parser!(u16)).requires("web"))
        .args(Choice::options())
        .arg(program_args_option())
        .after_help("In the game, F5 starts over, F6 shows the tests, and F12 opens the inspector.")
}

pub fn run(options: &ArgMatches) -> Result<()> {
    let target = Target::find(Path::new("."), &Choice::from_options(options))?;
    let (args, scratch) = (program_args(options), Scratch::new()?);
    clean_up_when_interrupted(scratch.path())?;
    if options.get_flag("web") {
        let game = InTab::new(&target, options.get_one("port").copied(), args)?;
        watch(&target, scratch.path(), game)
    } else {
        watch(&target, scratch.path(), InWindow::new(scratch.path(), args))
    }
}
