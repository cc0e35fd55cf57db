//! Messages: S-expressions, their text on the wire, and Rust values as S-expressions.

mod atoms;
mod by_name;
mod collections;
mod derive;
mod derived;
mod error;
mod exactness;
mod lexer;
mod lexpr_value;
mod message;
mod numeral;
mod parser;
mod plain;
mod prefab;
mod quoting;
mod reader;
mod symbol;
#[cfg(test)]
mod tests;
mod value;
mod writer;

pub use by_name::by_name;
pub use error::SexpError;
pub use parser::read_line;
pub use plain::recycle;
pub use reader::Reader;
pub use value::Sexp;
pub use writer::excerpt;

/// The size of the largest message, unless a program sets another.
pub const MOST_BYTES: usize = 1 << 20;

/// How deeply a message may nest.
pub const MOST_DEPTH: usize = 256;

/// What the prelude re-exports.
pub mod api {
    pub use super::atoms::Complex;
    pub use super::derive::Message;
    pub use super::error::SexpError;
    pub use super::message::{FromSexp, NeverFalse, ToSexp};
    pub use super::numeral::Numeral;
    pub use super::prefab::Prefab;
    pub use super::symbol::Symbol;
    pub use super::value::Sexp;
}

/// What `__private` re-exports.
pub mod internal {
    pub use super::derived::{Alternatives, Form, PrefabStruct, Shape};
    pub use super::exactness::{inexact, is_written_as};
    pub use super::message::Mismatch;
    pub use super::reader::read_pieces;
}
