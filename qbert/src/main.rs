//! Reads the command line, and runs the programs that it asks for.

use std::process::ExitCode;

use clap::{Arg, ArgAction, Command, value_parser};

fn main() -> ExitCode {
    let port = Arg::new("port").long("port").value_parser(value_parser!(u16)).default_value("4567");
    let public = Arg::new("public").long("public").action(ArgAction::SetTrue);
    let command = Command::new("qbert").subcommand(Command::new("server").args([port, public]));
    let matches = command.subcommand_required(true).get_matches();
    let (_, options) = matches.subcommand().expect("it is required");
    let port = *options.get_one("port").expect("it has a default");
    match qbert::server().port(port).public(options.get_flag("public")).try_run() {
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("qbert: {error}");
            ExitCode::FAILURE
        }
    }
}
