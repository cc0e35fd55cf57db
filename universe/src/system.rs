//! Files and environment variables: the operating system's, or else the page's.

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::env::var_os;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::fs::{File, create_dir_all, exists};

#[cfg(target_family = "wasm")]
pub(crate) use crate::worker::files::{File, create_dir_all, exists, tell, var_os};

/// Writes one of the facts of `protocol.rs`, or adds to it.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn tell(name: &str, bytes: &[u8], adds: bool) {
    use std::io::Write;
    let Some(folder) = var_os("UNIVERSE_FACTS").filter(|it| !it.is_empty()) else { return };
    let path = std::path::Path::new(&folder).join(name);
    let file = File::options().create(true).write(true).append(adds).truncate(!adds).open(path);
    let _ = file.and_then(|mut file| file.write_all(bytes));
}
