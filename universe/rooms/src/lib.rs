//! The way into a hosted game, and the relay of shared worlds. It has no I/O and knows no game, so
//! the library's servers and the playground both use it.

#![allow(missing_docs, reason = "`universe` checks those of what it shows")]

pub mod door;
pub mod greeting;
pub mod relay;

/// A server's number for one connection.
pub type GuestId = u64;

/// How many rooms one server keeps.
pub const MOST_ROOMS: usize = 1000;
