//! A server that mails each message back to its sender.
//!
//! `cargo run --example echo_server -- PORT`

use std::process::ExitCode;

use universe::prelude::*;

fn main() -> ExitCode {
    let Ok(port) = std::env::args().nth(1).map_or(Ok(DEFAULT_PORT), |port| port.parse()) else {
        eprintln!("usage: echo_server [PORT], where PORT is a number from 0 to 65535");
        return ExitCode::FAILURE;
    };
    match universe(()).port(port).on_msg(echo).try_run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// Sends `message` back. This server needs no state.
fn echo(_state: (), sender: IWorld, message: Sexp) -> Bundle<()> {
    make_bundle((), [make_mail(sender, message)], [])
}
