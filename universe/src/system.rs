//! Files and environment variables: the operating system's, or else the page's.

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::env::var_os;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::fs::{File, create_dir_all, exists};

#[cfg(target_family = "wasm")]
pub(crate) use crate::worker::files::{File, create_dir_all, exists, var_os};
