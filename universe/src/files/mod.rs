//! Recordings, GIFs and screenshots as files, on every host.

mod gif;
mod names;
#[cfg(not(target_family = "wasm"))]
mod own_thread;
mod replacing;
mod replays;
mod sinks;

pub(crate) use names::{FileNames, file_names, separate_files};
#[cfg(not(target_family = "wasm"))]
pub(crate) use own_thread::on_own_thread;
#[cfg(not(target_family = "wasm"))]
pub(crate) use replacing::write_private;
pub(crate) use replays::{open_replay_clause, read_from_replay, read_recording, recording_to_play};
pub(crate) use sinks::save_screenshot;
