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
mod options;
mod protocol;
mod server;
mod sounds;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use argh::FromArgs;
use universe::game::args;
use universe::prelude::*;

use client::{
    Client, connect, disconnect, handle_key, handle_mouse, is_offline, new_client, receive, tick,
};
use draw::draw;
use options::{Command, Options};
use server::boxes_server;

fn main() -> ExitCode {
    let words = args();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match Options::from_args(&["boxes"], &words) {
        Ok(options) => match run(options.command) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("boxes: {error}");
                ExitCode::FAILURE
            }
        },
        Err(help) if help.status.is_ok() => {
            print!("{}", help.output);
            ExitCode::SUCCESS
        }
        Err(mistake) => {
            eprintln!("{}Try `--help`.", mistake.output);
            ExitCode::from(2)
        }
    }
}

/// A player who joins the server at `host`, ready to run.
fn boxes_client(host: &str) -> BigBang<Client> {
    big_bang(new_client())
        .on_tick(tick)
        .on_mouse(handle_mouse)
        .on_key(handle_key)
        .touch_keys([]) // Enter only does what the button on the board does.
        .on_receive(receive)
        .on_connect(connect)
        .on_disconnect(disconnect)
        .keep_trying_while(is_offline)
        .to_draw(draw)
        .to_sound(sounds::sound)
        .mute_key('m')
        .register(host)
}

/// Runs the programs that were asked for, until they end.
fn run(command: Option<Command>) -> Result<(), universe::Error> {
    match command {
        Some(Command::Server(options)) => {
            boxes_server().port(options.port).public(options.public).try_run()?;
        }
        Some(Command::Join(options)) => {
            let client = boxes_client(&options.host).port(options.port);
            client.name(options.name).room(options.room).try_run()?;
        }
        None => {
            let player = |name| boxes_client(LOCALHOST).name(name).share_keys(true);
            let server = boxes_server().port(0);
            try_launch_many_worlds((server, player("Boxes: Green"), player("Boxes: Blue")))?;
        }
    }
    Ok(())
}
