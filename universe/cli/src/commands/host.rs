//! `cargo universe host`

use std::net::Ipv4Addr;
use std::path::Path;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{ArgMatches, Command, arg, value_parser};

use super::{program_args, program_args_option};
use crate::build::{self, Profile};
use crate::process::{ProcessTree, clean_up_when_interrupted};
use crate::protocol::Facts;
use crate::scratch::Scratch;
use crate::target::{Choice, Target};
use crate::{addresses, cache, files, http, page};

const USUAL_PORT: u16 = 4567;
const POLL: Duration = Duration::from_millis(50);
const PAUSE_BEFORE_RESTART: Duration = Duration::from_millis(500);

pub fn command() -> Command {
    let port = arg!(--port <N> "The port to listen on [default: the server's own, or 4567]");
    Command::new("host")
        .about("Serve the program to friends, who play it together in their browsers")
        .arg(port.value_parser(value_parser!(u16)))
        .arg(arg!(--public "Let other machines in, such as phones on the same network"))
        .args(Choice::options())
        .arg(program_args_option())
}

/// The program itself is the server. The library runs only that part of its launch.
pub fn run(options: &ArgMatches) -> Result<ExitCode> {
    let target = Target::find(Path::new("."), &Choice::from_options(options))?;
    let (port, is_public) = (options.get_one::<u16>("port").copied(), options.get_flag("public"));
    let (args, scratch) = (program_args(options), Scratch::new()?);
    let html = page::web(&target, &args)?;
    cache::restore(&target, Profile::Dev);
    let built = build::build(&target, Profile::Dev)?;
    cache::store(&target, Profile::Dev);
    clean_up_when_interrupted(scratch.path())?;

    // It runs a copy, because Windows lets no linker replace a program that is running.
    let folder = scratch.path().join("program");
    let (program, page) =
        (folder.join(built.program.file_name().unwrap_or_default()), folder.join("page.html"));
    files::write(&page, &html)?;
    std::fs::copy(&built.program, &program)?;
    let facts = Facts(scratch.path());
    let mut server = target.command_for(&program);
    server.args(&args).env("UNIVERSE_PAGE", page);
    server.env("UNIVERSE_HOST_PUBLIC", if is_public { "1" } else { "0" });
    server.env("UNIVERSE_HOST_PORT", port.map(|it| it.to_string()).unwrap_or_default());
    facts.ask(&mut server);

    let (mut running, mut is_announced) = (ProcessTree::start(&mut server)?, false);
    let status = loop {
        if let Some(port) = facts.port().filter(|_| !is_announced) {
            announce(port, is_public)?;
            server.env("UNIVERSE_HOST_PORT", port.to_string());
            is_announced = true;
        }
        match running.status()? {
            Some(status) if status.success() && is_announced => {
                thread::sleep(PAUSE_BEFORE_RESTART);
                running = ProcessTree::start(&mut server)?;
            }
            Some(status) => break status,
            None => thread::sleep(POLL),
        }
    };
    if facts.has_no_server() {
        serve_to_each(html, port.unwrap_or(USUAL_PORT), is_public)?;
    } else if status.success() {
        bail!("there is nothing to host: `main` has ended, and never called `run`");
    }
    Ok(ExitCode::FAILURE)
}

/// Hands out the page of a game for one.
fn serve_to_each(html: String, port: u16, is_public: bool) -> Result<()> {
    let host = if is_public { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let address = http::free_address(host.into(), port)?;
    let server = http::serve(address, move |request| match request.uri().path() {
        _ if !is_public && !http::is_for_this_machine(request) => {
            http::response(403, ".txt", "This game is only for localhost.")
        }
        "/" => http::response(200, ".html", html.clone()),
        _ => http::response(404, ".txt", "This server has one page, at /"),
    })?;
    eprintln!("host: this program is for one, so each visitor plays a game of their own.");
    announce(address.port(), is_public)?;
    Ok(server.join()?)
}

fn announce(port: u16, is_public: bool) -> Result<()> {
    let mut urls = if is_public { addresses::on_network(port) } else { Vec::new() };
    urls.push(format!("http://localhost:{port}"));
    match is_public {
        true => eprintln!("host: anyone who can reach this machine may play. Ctrl-C ends this."),
        false => eprintln!(
            "host: only this machine is let in. For friends, add --public. Ctrl-C ends this."
        ),
    }
    addresses::print(&urls)
}
