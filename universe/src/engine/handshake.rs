//! The first message in each direction, on every kind of connection.

use universe_sexp::api::ToSexp;

/// A server's answer to a greeting.
pub(crate) const OKAY: &str = "(OKAY)";

pub(crate) fn greeting(name: &str) -> String {
    format!("(REGISTER ((name {})))\n", name.to_sexp())
}
