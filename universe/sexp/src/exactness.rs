//! Tells apart untagged variants such as `Lives(u32)` and `Time(f64)`: one is `3`, the other `3.0`.

use super::value::Sexp;

/// With `3.0` for each `3`.
pub fn inexact(sexp: Sexp) -> Sexp {
    match sexp {
        Sexp::Integer(whole) if whole.unsigned_abs() <= 1 << 53 => Sexp::Float(whole as f64),
        Sexp::List(items) => Sexp::List(items.into_iter().map(inexact).collect()),
        other => other,
    }
}

/// Whether all its numbers are written as `3.0` is, or else all as `3` is.
pub fn is_written_as(sexp: &Sexp, is_float: bool) -> bool {
    match sexp {
        Sexp::Integer(_) => !is_float,
        Sexp::Float(_) => is_float,
        Sexp::List(items) => items.iter().all(|item| is_written_as(item, is_float)),
        _ => true,
    }
}
