//! Words the results of tests, for the terminal and the window alike.

use super::{Failure, Results};
use crate::plain_text::{counted, plain};
use crate::prepare::Piece;

/// One line, in the kinds of the library's `desktop/test_results.rs`.
pub enum Row<'a> {
    Text(&'static str, String),
    /// The name of a test, and the PNG files of its failure.
    Pictures(&'a str, &'a [Vec<u8>]),
}

impl Results {
    /// The kind and the words of the one line that says it all.
    pub fn summary(&self) -> (&'static str, String) {
        let (passed, failed, waiting) = (self.passed, self.failed.len(), self.waiting.len());
        let count = passed + failed + waiting;
        let mut words = match (passed, count) {
            _ if self.error.is_some() => return ("failed", "The tests do not compile".to_owned()),
            (_, 0) => "There are no tests yet".to_owned(),
            (1, 1) => "The test passes".to_owned(),
            (0, 1) if failed == 1 => "The test fails".to_owned(),
            _ if passed == count => format!("All {count} tests pass"),
            _ => format!("{passed} of {} pass", counted(count, "test")),
        };
        if waiting > 0 {
            words += &format!(", with {waiting} still to end");
        }
        if count > 0 && failed == 0 && !self.untested.is_empty() {
            words += &match self.untested.len() {
                1 => ", but 1 line is untested".to_owned(),
                lines => format!(", but {lines} lines are untested"),
            };
        }
        let kind = match () {
            _ if failed > 0 => "failed",
            _ if waiting > 0 || count == 0 => "waiting",
            _ if !self.untested.is_empty() => "untested",
            _ => "passed",
        };
        (kind, words)
    }

    /// What is behind that line.
    pub fn details(&self) -> Vec<Row<'_>> {
        let mut rows = lines("plain", "", self.error.as_deref().unwrap_or_default());
        for (name, failure) in &self.failed {
            rows.extend(failure.rows(name));
        }
        let running = |name| Row::Text("untested", plain(&format!("{name} has not ended yet")));
        rows.extend(self.waiting.iter().map(running));
        if !self.untested.is_empty() {
            rows.push(Row::Text("untested", "No test reaches these lines:".to_owned()));
        }
        rows.extend(self.untested.iter().flat_map(rows_of_piece));
        rows
    }
}

impl Failure {
    pub fn rows<'a>(&'a self, name: &'a str) -> Vec<Row<'a>> {
        let place = self.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        let mut rows = vec![Row::Text("heading", plain(&format!("{name} fails{place}")))];
        rows.extend(lines("plain", "  ", &self.message));
        if let Some((got, expected)) = &self.values {
            rows.extend(lines("got", "       got: ", got));
            rows.extend(lines("expected", "  expected: ", expected));
        }
        rows.extend(lines("plain", "   printed: ", &self.printed));
        rows.extend((!self.pictures.is_empty()).then_some(Row::Pictures(name, &self.pictures)));
        rows
    }
}

/// Its line, and marks below the piece if the line begins with other code.
fn rows_of_piece(piece: &Piece) -> Vec<Row<'_>> {
    let (label, code) = (format!("  {}:{}  ", piece.file, piece.line), piece.code.trim_start());
    let mut rows = lines("plain", &label, code);
    let indent = piece.code.chars().count() - code.chars().count();
    if piece.from > indent {
        let gap = " ".repeat(label.chars().count() + piece.from - indent);
        rows.push(Row::Text("plain", gap + &"^".repeat(piece.to - piece.from)));
    }
    rows
}

/// The first has the `label`, and the others line up with it.
fn lines(kind: &'static str, label: &str, text: &str) -> Vec<Row<'static>> {
    let gap = " ".repeat(label.chars().count());
    let labels = [label].into_iter().chain(std::iter::repeat(&*gap));
    let row = |(label, line): (&str, &str)| Row::Text(kind, plain(&format!("{label}{line}")));
    labels.zip(text.replace('\t', " ").lines()).map(row).collect()
}
