//! What became of a submission.

use crate::limits::Outcome;
use crate::plain_text::both_ends;

const MOST_CAUSE_CHARS: usize = 300;
/// Of a long output the start and the end are kept, with this many characters each.
const KEPT_CHARS: usize = 2000;

pub type Verdict<T = ()> = Result<T, Problem>;

/// One submission's results. What was not tried is `None`.
#[derive(Default)]
pub struct Row {
    pub name: String,
    /// Tells its files in the report from those of other rows.
    pub folder: String,
    pub build: Option<Verdict>,
    pub own_tests: Option<Verdict<Vec<Test>>>,
    pub rubric: Option<Verdict<Vec<Test>>>,
    pub monkey: Option<Verdict>,
    pub script: Option<Verdict>,
    pub page: Option<Verdict>,
    /// The names of its GIFs, in its folder.
    pub films: Vec<String>,
}

pub struct Test {
    pub name: String,
    pub verdict: Verdict,
}

#[derive(Clone)]
pub struct Problem {
    /// One line.
    pub cause: String,
    pub output: String,
    /// The names of the recordings that show it, in the submission's folder.
    pub recordings: Vec<String>,
    /// Whether it is only that the script is for programs of another kind.
    pub is_for_others: bool,
}

impl Problem {
    pub fn new(cause: &str, output: &str) -> Problem {
        let cause = cause.lines().next().unwrap_or_default();
        let cause = match cause.char_indices().nth(MOST_CAUSE_CHARS) {
            Some((end, _)) => format!("{}…", &cause[..end]),
            None => cause.to_owned(),
        };
        Problem {
            cause,
            output: both_ends(output.trim(), KEPT_CHARS),
            recordings: Vec::new(),
            is_for_others: false,
        }
    }

    pub fn of(outcome: &Outcome) -> Problem {
        Problem::new(&outcome.cause(), &outcome.output)
    }
}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Problem {
        let text = format!("{error:#}");
        Problem::new(&text, if text.contains('\n') { &text } else { "" })
    }
}

impl Row {
    /// Each thing that went wrong, after the name of its step.
    pub fn problems(&self) -> Vec<(String, &Problem)> {
        let mut problems = Vec::new();
        if let Some(Err(problem)) = &self.build {
            problems.push(("build".to_owned(), problem));
        }
        for (step, tests) in [("own tests", &self.own_tests), ("rubric", &self.rubric)] {
            if let Some(Err(problem)) = tests {
                problems.push((step.to_owned(), problem));
            }
            for test in tests.iter().flatten().flatten() {
                if let Err(problem) = &test.verdict {
                    problems.push((format!("{step}, {}", test.name), problem));
                }
            }
        }
        for (step, verdict) in
            [("monkey", &self.monkey), ("script", &self.script), ("page", &self.page)]
        {
            if let Some(Err(problem)) = verdict {
                problems.push((step.to_owned(), problem));
            }
        }
        problems
    }
}

pub fn count_passed(tests: &[Test]) -> usize {
    tests.iter().filter(|test| test.verdict.is_ok()).count()
}
