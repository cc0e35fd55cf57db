//! The small things that all crates of `universe` use. Programs depend on that crate, not on this.

#![allow(missing_docs, reason = "`universe` checks those of what it shows")]

#[cfg(not(target_family = "wasm"))]
pub mod accents;
pub mod argument;
pub mod cache;
pub mod console;
pub mod files;
mod generator;
pub mod number;
pub mod plain_text;
pub mod posn;
#[cfg_attr(
    any(target_family = "wasm", all(windows, target_arch = "aarch64")),
    path = "stack/ordinary.rs"
)]
pub mod stack;
pub mod status;

pub use generator::Generator;
