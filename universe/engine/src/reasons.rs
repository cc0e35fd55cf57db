//! Why a connection ended or never began, in the same words on every kind of network.

use std::fmt::Display;

use universe_base::plain_text::shorten;

/// How a message names the server on `host` and `port`.
pub fn server_address(host: &str, port: u16) -> String {
    format!("{} port {port}", shorten(host, 80))
}

pub fn no_server(address: &str) -> String {
    format!("no server listens on {address}; start one there")
}

pub fn not_let_in(address: &str, why: impl Display) -> String {
    format!("{address} did not let this world in ({why}); check the port and the server's log")
}

pub fn bad_message(error: impl Display) -> String {
    format!("it sent a bad message: {error}")
}

/// What a world is told when its server was at fault.
pub fn left_server(why: &str) -> String {
    format!("the server was left, as {why}")
}
