//! What may be typed after the program's name. The comments here are also its help.

use argh::FromArgs;
use universe::DEFAULT_PORT;

/// Dots and boxes. With no command, both players get a window on this machine.
#[derive(FromArgs)]
#[argh(help_triggers("-h", "--help", "help"))]
pub struct Options {
    #[argh(subcommand)]
    pub command: Option<Command>,
}

/// A way to run one part of the game.
#[derive(FromArgs)]
#[argh(subcommand)]
pub enum Command {
    Server(Server),
    Join(Join),
}

/// Pair players as they join, and referee their games.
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

/// Play against whoever else joins the server.
#[derive(FromArgs)]
#[argh(subcommand, name = "join")]
pub struct Join {
    /// the server's name or address
    #[argh(positional, arg_name = "HOST")]
    pub host: String,
    /// the server's port, if it is not 4567
    #[argh(option, arg_name = "N", default = "DEFAULT_PORT")]
    pub port: u16,
    /// your window's title, and your name for the server and your rival
    #[argh(option, arg_name = "NAME", default = "String::from(\"Boxes\")")]
    pub name: String,
    /// play only against whoever gives the same code
    #[argh(option, arg_name = "CODE", default = "String::new()")]
    pub room: String,
}
