//! Rustc's messages, as the editor underlines them.

use anstream::adapter::strip_str;
use serde::Serialize;
use serde_json::Value;

use crate::plain_text::both_ends;

const MOST_MESSAGES: usize = 30;
const KEPT_CHARS: usize = 4000;

#[derive(Debug, Serialize)]
pub struct Diagnostic {
    pub is_error: bool,
    /// One line, and all that a terminal would show.
    pub message: String,
    pub rendered: String,
    pub file: Option<String>,
    /// The line and the column of its start, and of its end. All count from 1.
    pub span: [u64; 4],
}

/// The errors come first.
pub fn of_all(messages: &[Value]) -> Vec<Diagnostic> {
    let mut all: Vec<Diagnostic> = messages.iter().filter_map(of).collect();
    all.sort_by_key(|it| !it.is_error);
    all.truncate(MOST_MESSAGES);
    all
}

fn of(message: &Value) -> Option<Diagnostic> {
    let (level, words) = (message["level"].as_str()?, message["message"].as_str()?);
    let mut span = message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true);
    let is_summary = span.is_none() && (level != "error" || words.starts_with("aborting due to"));
    if is_summary {
        return None;
    }
    // An error in one of the library's macros belongs to its call.
    let is_own = |span: &Value| span["file_name"].as_str().is_some_and(|it| it.starts_with("src"));
    while let Some(outside) = span.filter(|span| !is_own(span)) {
        span = outside["expansion"].get("span");
    }
    let number = |name| span.and_then(|span| span[name].as_u64()).unwrap_or(1);
    let label = span.and_then(|span| span["label"].as_str());
    Some(Diagnostic {
        is_error: level != "warning",
        message: both_ends(
            &label.map_or(words.to_owned(), |it| format!("{words}: {it}")),
            KEPT_CHARS,
        ),
        rendered: both_ends(&strip_str(message["rendered"].as_str()?).to_string(), KEPT_CHARS),
        file: span.and_then(|span| Some(span["file_name"].as_str()?.replace('\\', "/"))),
        span: ["line_start", "column_start", "line_end", "column_end"].map(number),
    })
}
