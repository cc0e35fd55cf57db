//! Reads the command line, and runs the programs that it asks for.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command, arg, value_parser};
use qbert::{Keyboard, World2Players, bot, demo_bots, join_game, server, solo, start_game};
use universe::Error;
use universe::game::args;
use universe::prelude::*;

fn main() -> ExitCode {
    let result = match command().get_matches_from(args()).subcommand() {
        Some(("solo", _)) => solo().try_run().map(|_| ExitCode::SUCCESS),
        Some(("server", options)) => serve(options),
        Some(("join", options)) => join(options),
        Some(("demo", options)) => demo(options),
        _ => play_side_by_side(),
    };
    result.unwrap_or_else(|error| {
        match error {
            Error::NoDisplay { .. } => eprintln!(
                "qbert: there is no display to open a window on; `qbert demo` plays without one \
                 (cargo run -p qbert -- demo)"
            ),
            _ => eprintln!("qbert: {error}"),
        }
        ExitCode::FAILURE
    })
}

/// The commands and their options.
fn command() -> Command {
    let port =
        arg!(--port <N> "The server's port [default: 4567]").value_parser(value_parser!(u16));
    Command::new("qbert")
        .bin_name("qbert")
        .no_binary_name(true)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Two-player QBert. With no command: a server and two windows on one keyboard.")
        .after_help("QBert hops with Q W A S, and RBert with I O K L. Hold Space and RBert jumps.")
        .subcommands([
            Command::new("solo").about("Play alone, with no network"),
            Command::new("server")
                .about("Pair the players who join; needs no display")
                .args([port.clone(), arg!(--public "Let other machines join")]),
            Command::new("join").about("Play whoever else joins a server").args([
                arg!(<HOST> "The server's name or address, such as localhost"),
                port,
                arg!(--name <NAME> "Your name in the server's log").default_value("Player"),
                arg!(--bot "Let a bot play; with UNIVERSE_HEADLESS=1 it needs no display"),
            ]),
            Command::new("demo")
                .about("Let two bots play through a real server for up to 20 s; needs no display")
                .arg(arg!(--gif <FILE> "Film the game").value_parser(value_parser!(PathBuf))),
        ])
}

/// Runs a server on a free port, and both players.
fn play_side_by_side() -> Result<ExitCode, Error> {
    let player = |name| start_game(name, LOCALHOST, Keyboard::Shared);
    let (first, second) = (player("QBert"), player("RBert"));
    try_launch_many_worlds((server().port(0), first, second))?;
    Ok(ExitCode::SUCCESS)
}

/// Runs the server until Ctrl-C.
fn serve(options: &ArgMatches) -> Result<ExitCode, Error> {
    server().port(port(options)).public(options.get_flag("public")).try_run()?;
    Ok(ExitCode::SUCCESS)
}

/// Runs one player, or one bot.
fn join(options: &ArgMatches) -> Result<ExitCode, Error> {
    let word = |id| options.get_one::<String>(id).expect("it is required or has a default");
    let (name, host, port) = (word("name"), word("HOST"), port(options));
    let last = if options.get_flag("bot") {
        bot(name, host).port(port).try_run()?.world
    } else {
        join_game(name, host).port(port).try_run()?
    };
    Ok(report(&last))
}

/// Runs a server on a free port, and two bots.
fn demo(options: &ArgMatches) -> Result<ExitCode, Error> {
    let (first, second) = demo_bots();
    let first = match options.get_one::<PathBuf>("gif") {
        Some(file) => first.gif(file),
        None => first,
    };
    let (_, last, _) = try_launch_many_worlds((server().port(0), first, second))?;
    Ok(report(&last.world))
}

/// The port that was asked for, or the usual one.
fn port(options: &ArgMatches) -> u16 {
    options.get_one("port").copied().unwrap_or(DEFAULT_PORT)
}

/// Prints the result. If a bot found no server, the library has already said why.
fn report(last: &World2Players) -> ExitCode {
    match (last.game(), last) {
        (Some(game), _) => println!("{game}"),
        (None, World2Players::Disconnected(_)) => return ExitCode::FAILURE,
        (None, _) => {}
    }
    ExitCode::SUCCESS
}
