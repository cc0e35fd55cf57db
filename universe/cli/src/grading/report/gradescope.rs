//! One submission's results, as Gradescope's autograder hands them back.

use serde_json::{Value, json};

use crate::grading::results::{Problem, Reader, Row, Test, rounded};
use crate::grading::rubric::Rubric;

/// All of its text is marked as plain, since a student's may look like HTML.
pub fn results(row: &Row, rubric: Option<&Rubric>) -> Value {
    let mut tests: Vec<Value> = row.rubric_tests(Reader::Teacher).map(entry).collect();
    if tests.is_empty() {
        for (name, worth) in rubric.iter().flat_map(|rubric| &rubric.tests) {
            let verdict = Err(Problem::new("not run", ""));
            tests.push(entry(&Test { worth: *worth, ..Test::new(name, verdict) }));
        }
    }
    let mut lines = row.notes.clone();
    lines.extend(
        row.coverage.as_ref().map(|it| format!("own tests reach {}% of the code", it.percent())),
    );
    for (step, problem) in row.problems(Reader::Student) {
        if !step.starts_with("rubric, ") {
            lines.push(format!("{step}: {}", words(&problem)));
        }
    }
    json!({
        "score": rounded(row.points(Reader::Teacher)),
        "output": lines.join("\n\n"),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    })
}

fn entry(test: &Test) -> Value {
    json!({
        "name": test.name,
        "score": test.points(),
        "max_score": test.worth.points,
        "status": if test.verdict.is_ok() { "passed" } else { "failed" },
        "output": test.verdict.as_ref().err().map(words).unwrap_or_default(),
        "visibility": if test.worth.is_hidden { "hidden" } else { "visible" },
    })
}

fn words(problem: &Problem) -> String {
    format!("{}\n{}", problem.cause, problem.output).trim_end().to_owned()
}
