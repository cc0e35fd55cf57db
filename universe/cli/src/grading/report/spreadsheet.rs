//! The results as CSV, with a column for each test of the rubric.

use anyhow::Result;

use crate::grading::results::{Row, Test, Verdict, count_passed};
use crate::plain_text::plain;

/// Without it, Excel misreads all letters beyond ASCII.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const COLUMNS: [&str; 9] = [
    "submission",
    "compiles",
    "own tests passed",
    "own tests",
    "rubric tests passed",
    "rubric tests",
    "monkey",
    "script",
    "what happened",
];

pub fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let mut names: Vec<&str> = rows.iter().flat_map(rubric).map(|test| &*test.name).collect();
    names.sort();
    names.dedup();
    let mut csv = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    let rubric_columns = names.iter().map(|name| format!("rubric: {name}"));
    csv.write_record(COLUMNS.map(String::from).into_iter().chain(rubric_columns))?;
    for row in rows {
        let mut problems = Vec::new();
        for (step, problem) in row.problems() {
            problems.push(format!("{step}: {}", problem.cause));
        }
        let mut cells = vec![as_text(&row.name), word(&row.build, "yes", "no")];
        for tests in [&row.own_tests, &row.rubric] {
            let tests = tests.as_ref().and_then(|tests| tests.as_deref().ok());
            cells.push(tests.map_or(0, count_passed).to_string());
            cells.push(tests.map(|tests| tests.len().to_string()).unwrap_or_default());
        }
        cells.extend([&row.monkey, &row.script].map(|verdict| word(verdict, "passed", "failed")));
        cells.push(as_text(&problems.join(" | ")));
        for name in &names {
            let has_passed = rubric(row).iter().any(|it| it.name == *name && it.verdict.is_ok());
            cells.push(u8::from(has_passed).to_string());
        }
        csv.write_record(cells)?;
    }
    Ok(csv.into_inner()?)
}

fn rubric(row: &Row) -> &[Test] {
    if let Some(Ok(tests)) = &row.rubric { tests } else { &[] }
}

fn word(verdict: &Option<Verdict>, good: &str, bad: &str) -> String {
    verdict.as_ref().map_or("", |verdict| if verdict.is_ok() { good } else { bad }).to_owned()
}

/// A spreadsheet runs a cell that looks like a formula, unless an apostrophe comes first. Where
/// the list separator is a semicolon, it also begins a cell after each of those.
fn as_text(text: &str) -> String {
    let is_formula =
        |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let guard = |part: &str| if is_formula(part) { format!("'{part}") } else { part.to_owned() };
    plain(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_becomes_a_formula_or_a_new_line() {
        assert_eq!(as_text("Zoë Smith-Jones; late"), "Zoë Smith-Jones; late");
        assert_eq!(as_text(" =1+1"), "' =1+1");
        assert_eq!(as_text("@a;-b\n\t+c"), "'@a;'-b\\n\\t+c");
    }
}
