//! Steps, records and replays the programs of `universe`, without I/O.

#![allow(missing_docs, reason = "`universe` checks those of what it shows")]

pub mod error;
pub mod event;
pub mod input;
pub mod saved;
