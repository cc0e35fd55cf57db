//! Runs the programs that the command line asks for.

mod options;

use std::process::ExitCode;

use qbert::{Keyboard, World2Players, bot, demo_bots, join_game, server, solo, start_game};
use universe::Error;
use universe::game::is_hosted;
use universe::prelude::*;

use options::{Command, Demo, Join, Server, read_command};

fn main() -> ExitCode {
    let result = match read_command() {
        Ok(None) => play_together(),
        Ok(Some(Command::Solo(_))) => play_alone(),
        Ok(Some(Command::Server(options))) => serve(options),
        Ok(Some(Command::Join(options))) => join(options),
        Ok(Some(Command::Demo(options))) => demo(options),
        Err(code) => return code,
    };
    match result {
        Ok(code) => return code,
        Err(Error::NoDisplay { .. }) => eprintln!(
            "qbert: there is no display to open a window on; `qbert demo` plays without one \
             (cargo run -p qbert -- demo)"
        ),
        Err(error) => eprintln!("qbert: {error}"),
    }
    ExitCode::FAILURE
}

/// Runs a server on a free port, and both players. If it is hosted, each has a keyboard of their own.
fn play_together() -> Result<ExitCode, Error> {
    let keyboard = if is_hosted() { Keyboard::Own } else { Keyboard::Shared };
    let first = start_game("QBert", LOCALHOST, keyboard);
    let second = start_game("RBert", LOCALHOST, keyboard);
    try_launch_many_worlds((server().port(0), first, second))?;
    Ok(ExitCode::SUCCESS)
}

/// Runs the game for one.
fn play_alone() -> Result<ExitCode, Error> {
    solo().try_run()?;
    Ok(ExitCode::SUCCESS)
}

/// Runs the server until Ctrl-C.
fn serve(options: Server) -> Result<ExitCode, Error> {
    server().port(options.port).public(options.public).try_run()?;
    Ok(ExitCode::SUCCESS)
}

/// Runs one player, or one bot.
fn join(options: Join) -> Result<ExitCode, Error> {
    let last = if options.bot {
        bot(&options.name, &options.host).port(options.port).room(options.room).try_run()?.world
    } else {
        join_game(&options.name, &options.host).port(options.port).room(options.room).try_run()?
    };
    Ok(report(&last))
}

/// Runs a server on a free port, and two bots.
fn demo(options: Demo) -> Result<ExitCode, Error> {
    let (first, second) = demo_bots();
    let first = match options.gif {
        Some(file) => first.gif(file),
        None => first,
    };
    let (_, last, _) = try_launch_many_worlds((server().port(0), first, second))?;
    Ok(report(&last.world))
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
