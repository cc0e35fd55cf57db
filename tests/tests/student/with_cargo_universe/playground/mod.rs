//! `cargo universe playground`.

mod page;
mod recipes;
mod server;
