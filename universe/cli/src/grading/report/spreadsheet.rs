//! The results as CSV, with a column for each test of the rubric.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::grading::results::{Reader, Row, Test, Verdict, rounded};
use crate::grading::rubric::Rubric;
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

/// They follow those of the rubric's tests.
const LAST_COLUMNS: [&str; 10] = [
    "name",
    "id",
    "late",
    "points",
    "points possible",
    "percent of code tested",
    "wrong tests",
    "bugs caught",
    "bugs",
    "page",
];

pub fn csv(rows: &[Row], rubric: Option<&Rubric>) -> Result<Vec<u8>> {
    let run = rows.iter().flat_map(|row| row.rubric_tests(Reader::Teacher)).map(|it| &it.name);
    let listed = rubric.iter().flat_map(|rubric| &rubric.tests).map(|(name, _)| name);
    let names: BTreeSet<&String> = run.chain(listed).collect();
    let mut csv = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    let mut titles = COLUMNS.map(String::from).to_vec();
    titles.extend(names.iter().map(|name| as_text(&format!("rubric: {name}"))));
    csv.write_record(titles.into_iter().chain(LAST_COLUMNS.map(String::from)))?;
    for row in rows {
        let mut cells = first_cells(row);
        for name in &names {
            let is_it = |test: &Test| test.name == **name && test.verdict.is_ok();
            cells.push(u8::from(row.rubric_tests(Reader::Teacher).any(is_it)).to_string());
        }
        csv.write_record(cells.into_iter().chain(last_cells(row, rubric)))?;
    }
    Ok(csv.into_inner()?)
}

fn first_cells(row: &Row) -> Vec<String> {
    let mut cells = vec![as_text(&row.name), word(&row.build, "yes", "no")];
    for tests in [&row.own_tests, &row.rubric] {
        let passed = tests.iter().flatten().flatten().filter(|test| test.verdict.is_ok());
        cells.push(passed.count().to_string());
        cells.push(cell(tests.iter().flatten().next().map(Vec::len)));
    }
    cells.extend([&row.monkey, &row.script].map(|verdict| word(verdict, "passed", "failed")));
    let problems = row.problems(Reader::Teacher).into_iter();
    let mut said: Vec<String> =
        problems.map(|(step, it)| format!("{step}: {}", it.cause)).collect();
    said.extend_from_slice(&row.notes);
    cells.push(as_text(&said.join(" | ")));
    cells
}

fn last_cells(row: &Row, rubric: Option<&Rubric>) -> [String; LAST_COLUMNS.len()] {
    let examination = row.examination.iter().flatten().next();
    [
        as_text(&row.student.name),
        as_text(&row.student.id),
        cell(row.student.is_late.map(|is_late| if is_late { "yes" } else { "no" })),
        cell(rubric.map(|_| rounded(row.points(Reader::Teacher)))),
        cell(rubric.map(|rubric| row.possible(rubric, Reader::Teacher))),
        cell(row.coverage.as_ref().map(|it| it.percent())),
        cell(examination.map(|it| it.wrong.len())),
        cell(examination.map(|it| it.caught())),
        cell(examination.map(|it| it.bugs.len())),
        word(&row.page, "passed", "failed"),
    ]
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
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
