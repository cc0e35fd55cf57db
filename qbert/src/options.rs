//! What may be typed after the program's name. The comments here are also its help.

use std::path::PathBuf;
use std::process::ExitCode;

use argh::FromArgs;
use universe::DEFAULT_PORT;
use universe::game::args;

/// Two-player QBert. With no command: a server and two windows on one keyboard.
#[derive(FromArgs)]
#[argh(help_triggers("-h", "--help", "help"))]
#[argh(note = "QBert hops with Q W A S, and RBert with I O K L. Hold Space and RBert jumps.")]
struct Options {
    #[argh(subcommand)]
    command: Option<Command>,
}

/// A way to run the game.
#[derive(FromArgs)]
#[argh(subcommand)]
pub enum Command {
    Solo(Solo),
    Server(Server),
    Join(Join),
    Demo(Demo),
}

/// Play alone, with no network.
#[derive(FromArgs)]
#[argh(subcommand, name = "solo")]
pub struct Solo {}

/// Pair the players who join; needs no display.
#[derive(FromArgs)]
#[argh(subcommand, name = "server")]
pub struct Server {
    /// the port, if it is not 4567
    #[argh(option, arg_name = "N", default = "DEFAULT_PORT")]
    pub port: u16,
    /// let other machines join
    #[argh(switch)]
    pub public: bool,
}

/// Play whoever else joins a server.
#[derive(FromArgs)]
#[argh(subcommand, name = "join")]
pub struct Join {
    /// the server's name or address, such as localhost
    #[argh(positional, arg_name = "HOST")]
    pub host: String,
    /// the server's port, if it is not 4567
    #[argh(option, arg_name = "N", default = "DEFAULT_PORT")]
    pub port: u16,
    /// your name, for the server and your partner
    #[argh(option, arg_name = "NAME", default = "String::from(\"Player\")")]
    pub name: String,
    /// play only with whoever gives the same code
    #[argh(option, arg_name = "CODE", default = "String::new()")]
    pub room: String,
    /// let a bot play; with UNIVERSE_HEADLESS=1 it needs no display
    #[argh(switch)]
    pub bot: bool,
}

/// Let two bots play through a real server for up to 20 s; needs no display.
#[derive(FromArgs)]
#[argh(subcommand, name = "demo")]
pub struct Demo {
    /// film the game
    #[argh(option, arg_name = "FILE")]
    pub gif: Option<PathBuf>,
}

/// The command that was typed, if any. After printing the help or a mistake, it gives the exit code.
pub fn read_command() -> Result<Option<Command>, ExitCode> {
    let words = args();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match Options::from_args(&["qbert"], &words) {
        Ok(options) => Ok(options.command),
        Err(help) if help.status.is_ok() => {
            print!("{}", help.output);
            Err(ExitCode::SUCCESS)
        }
        Err(mistake) => {
            eprintln!("{}Try `qbert --help`.", mistake.output);
            Err(ExitCode::from(2))
        }
    }
}
