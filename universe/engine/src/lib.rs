//! Steps, records and replays the programs of `universe`. It has no I/O: a host tells a
//! [`session::Session`] the time and what happened, and is told what to do.

#![allow(missing_docs, reason = "`universe` checks those of what it shows")]

mod engine;
pub mod error;
pub mod event;
pub mod handshake;
pub mod history;
pub mod input;
pub mod inspector;
pub mod log;
pub mod program;
pub mod reasons;
pub mod recording;
pub mod saved;
pub mod session;
pub mod store;

pub use engine::{Endpoints, NetCommand, Observer, Run, RunSettings, ServerPort, Turn, is_by};
