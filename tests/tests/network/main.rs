//! Servers and worlds on real sockets: their faults, their endings, and Racket at the other end.

mod addresses;
mod bad_servers;
mod bad_worlds;
mod browsers;
mod class;
#[cfg(target_os = "linux")]
mod crowding;
mod door;
mod endings;
mod hoarders;
mod keep_trying;
mod limits;
mod logs;
mod racket_peers;
mod racket_reader;
#[cfg(unix)]
mod recipes;
mod scenarios;

use std::sync::Mutex;
use tests::Peer;

/// A page that registers with its server, and doubles each number that it gets.
const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/network/page.html");

/// Held by the test that has 10,000 connections open.
static CROWD: Mutex<()> = Mutex::new(());
