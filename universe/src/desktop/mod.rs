//! The host on Windows, macOS and Linux: the real clock, windows, sockets and files.

mod alarm;
mod connections;
mod frame_timer;
mod host;
mod interrupt;
mod launch;
mod log_writer;
mod monkey;
mod net;
mod platform;
mod saved_data;
mod saving;
mod speaker;
mod test_results;
mod wait;
mod watching;
mod window;
mod windows;

pub(crate) use launch::{launch, read_saved};
use log_writer::print_line;
pub use net::greet_pieces;

/// The name of the running program's file, without its ending.
fn program_name() -> String {
    let path = std::env::current_exe().unwrap_or_default();
    path.file_stem().map_or("program".into(), |name| name.to_string_lossy().into_owned())
}
