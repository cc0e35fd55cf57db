//! The host in a browser. The program runs in a Worker, and the scripts in `page/` have the
//! canvas, the input and the sockets. The two sides share nothing but `worker::messages`.

mod connections;
mod console;
mod launch;
mod pixels;
mod platform;
mod progress;
mod saved_data;
mod speaker;
mod window;

pub(crate) use launch::{launch, read_saved};

use crate::worker::messages::ToPage;

/// Prints a line in the browser's console.
fn print_line(line: &str) {
    ToPage::Log(line).post();
}
