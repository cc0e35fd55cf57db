//! Boxes: dots and boxes for two players, with a server as referee.
//!
//! `cargo run --example boxes` plays on this machine, and `-- --help` shows the other ways.
//!
//! Read `game` for the rules, `protocol` for the messages, and then `server` and `client`.

mod art;
mod bot;
mod client;
mod draw;
mod game;
mod layout;
mod protocol;
mod server;
mod sounds;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::{ArgMatches, Command, arg, value_parser};
use universe::game::args;
use universe::prelude::*;

use client::{
    Client, connect, disconnect, handle_key, handle_mouse, is_offline, new_client, receive, tick,
};
use draw::draw;
use server::boxes_server;

fn main() -> ExitCode {
    if let Err(error) = run(&command_line().get_matches_from(args())) {
        eprintln!("boxes: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// A player who joins the server at `host`, ready to run.
fn boxes_client(host: &str) -> BigBang<Client> {
    big_bang(new_client())
        .on_tick(tick)
        .on_mouse(handle_mouse)
        .on_key(handle_key)
        .touch_keys([Key::Enter])
        .on_receive(receive)
        .on_connect(connect)
        .on_disconnect(disconnect)
        .keep_trying_while(is_offline)
        .to_draw(draw)
        .to_sound(sounds::sound)
        .mute_key('m')
        .register(host)
}

/// What may be typed after the program's name.
fn command_line() -> Command {
    let port =
        arg!(--port <N> "The server's port, if it is not 4567").value_parser(value_parser!(u16));
    let server = Command::new("server")
        .about("Pair players as they join, and referee their games")
        .args([port.clone(), arg!(--public "Let other machines join")]);
    let join = Command::new("join")
        .about("Play against whoever else joins the server")
        .args([arg!(<HOST> "The server's name or address"), port])
        .arg(arg!(--room <CODE> "Play only against whoever gives the same code"))
        .arg(arg!(--name <NAME> "Your window's title, and your name in the server's log"));
    Command::new("boxes")
        .bin_name("boxes")
        .no_binary_name(true)
        .about("Dots and boxes. With no command, both players get a window on this machine.")
        .subcommands([server, join])
}

/// Runs the programs that were asked for, until they end.
fn run(arguments: &ArgMatches) -> Result<(), universe::Error> {
    let port = |options: &ArgMatches| *options.get_one("port").unwrap_or(&DEFAULT_PORT);
    match arguments.subcommand() {
        Some(("server", options)) => {
            boxes_server().port(port(options)).public(options.get_flag("public")).try_run()?;
        }
        Some(("join", options)) => {
            let host = options.get_one::<String>("HOST").expect("clap requires a host");
            let name = options.get_one("name").map_or("Boxes", String::as_str);
            let code = options.get_one("room").map_or("", String::as_str);
            boxes_client(host).port(port(options)).name(name).room(code).try_run()?;
        }
        _ => {
            let player = |name| boxes_client(LOCALHOST).name(name).share_keys(true);
            let server = boxes_server().port(0);
            try_launch_many_worlds((server, player("Boxes: Green"), player("Boxes: Blue")))?;
        }
    }
    Ok(())
}
