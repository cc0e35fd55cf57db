//! What rustc says of a program that does not compile.

use std::fmt;

use serde_json::Value;

use crate::process::SMART_APP_CONTROL;

/// The program does not compile.
#[derive(Debug)]
pub struct CompileError {
    /// As rustc printed it. It is empty if cargo failed before rustc did.
    pub first_error: String,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first_error.lines().next() {
            Some(line) => write!(f, "the program does not compile ({line})"),
            None => write!(f, "cargo could not build the program"),
        }
    }
}

impl std::error::Error for CompileError {}

/// Prints one of rustc's messages, and keeps it if it is the first error.
pub fn print_diagnostic(message: &Value, first_error: &mut Option<String>) {
    let Some(text) = message["rendered"].as_str() else { return };
    anstream::eprint!("{text}");
    if text.contains("os error 4551") {
        eprintln!("{SMART_APP_CONTROL}");
    }
    *first_error = first_error.take().or(error_in(message));
}

/// The text of rustc's message, without its colours, if it is an error.
pub fn error_in(message: &Value) -> Option<String> {
    let text = message["rendered"].as_str().filter(|_| message["level"] == "error")?;
    Some(anstream::adapter::strip_str(text).to_string())
}
