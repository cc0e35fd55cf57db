//! What became of a submission.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::class::Student;
use super::place::without_temporary_folders;
use super::project::Sources;
use super::rubric::{Rubric, Worth};
use crate::plain_text::both_ends;
use crate::testing::{self, Failure};

const MOST_CAUSE_CHARS: usize = 300;
/// Of a long output the start and the end are kept, with this many characters each.
const KEPT_CHARS: usize = 2000;
const MOST_PICTURE_BYTES: usize = 200_000;

/// The command's temporary folder, which no problem names.
pub static SCRATCH: OnceLock<PathBuf> = OnceLock::new();

pub type Verdict<T = ()> = Result<T, Problem>;

/// One submission's results. What was not tried is `None`.
#[derive(Default)]
pub struct Row {
    pub name: String,
    pub student: Student,
    /// Tells its files in the report from those of other rows.
    pub folder: String,
    /// The name of its feedback's file.
    pub feedback: String,
    /// What was chosen or assumed. They are no problems.
    pub notes: Vec<String>,
    pub sources: Sources,
    pub build: Option<Verdict>,
    pub own_tests: Option<Verdict<Vec<Test>>>,
    pub coverage: Option<Coverage>,
    pub examination: Option<Verdict<Examination>>,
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
    pub worth: Worth,
}

/// The lines of code that a student's tests reach.
pub struct Coverage {
    pub lines: usize,
    /// The file and number of each other line.
    pub untested: BTreeSet<(String, usize)>,
}

/// How a student's tests do on the teacher's programs.
#[derive(Default)]
pub struct Examination {
    /// The names of those that fail on the solution.
    pub wrong: Vec<String>,
    /// Those that need something which only the student's program has.
    pub unfit: Vec<String>,
    /// Each bug's name, and the first right test that fails on it.
    pub bugs: Vec<(String, Option<String>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// One line.
    pub cause: String,
    pub output: String,
    /// PNG files of what a test got, what it expected, and their difference, or none.
    pub pictures: Vec<Vec<u8>>,
    /// The names of the recordings that show it, in the submission's folder.
    pub recordings: Vec<String>,
    /// Whether it is only that the script is for programs of another kind.
    pub is_for_others: bool,
}

/// Who is to read the results.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Teacher,
    Student,
}

impl Problem {
    pub fn new(cause: &str, output: &str) -> Problem {
        let clean = |text: &str| match SCRATCH.get() {
            Some(scratch) => without_temporary_folders(text, scratch),
            None => text.to_owned(),
        };
        let mut cause = clean(cause.lines().next().unwrap_or_default());
        if let Some((end, _)) = cause.char_indices().nth(MOST_CAUSE_CHARS) {
            cause.replace_range(end.., "…");
        }
        Problem { cause, output: both_ends(clean(output).trim(), KEPT_CHARS), ..Problem::default() }
    }

    pub fn of_test(name: &str, failure: Failure) -> Problem {
        let mut output = String::new();
        for row in failure.rows(name) {
            if let testing::Row::Text(_, line) = row {
                output.extend([&line, "\n"]);
            }
        }
        let in_one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let cause = match &failure.values {
            Some((got, expected)) if failure.message.is_empty() => {
                format!("got {}, but expected {}", in_one_line(got), in_one_line(expected))
            }
            _ => failure.message,
        };
        let are_small = failure.pictures.iter().all(|png| png.len() <= MOST_PICTURE_BYTES);
        let pictures = if are_small { failure.pictures } else { Vec::new() };
        Problem { pictures, ..Problem::new(&cause, &output) }
    }
}

impl From<anyhow::Error> for Problem {
    fn from(error: anyhow::Error) -> Problem {
        let text = format!("{error:#}");
        Problem::new(&text, if text.contains('\n') { &text } else { "" })
    }
}

impl Test {
    pub fn new(name: &str, verdict: Verdict) -> Test {
        Test { name: name.to_owned(), verdict, worth: Worth::default() }
    }

    pub fn points(&self) -> f64 {
        if self.verdict.is_ok() { self.worth.points } else { 0.0 }
    }
}

impl Coverage {
    /// Rounded down, so that 100 means all.
    pub fn percent(&self) -> usize {
        (self.lines - self.untested.len()) * 100 / self.lines
    }
}

impl Examination {
    pub fn caught(&self) -> usize {
        self.bugs.iter().filter(|(_, catcher)| catcher.is_some()).count()
    }
}

impl Row {
    /// The rubric's tests that `reader` may know of.
    pub fn rubric_tests(&self, reader: Reader) -> impl Iterator<Item = &Test> {
        let tests = self.rubric.iter().flatten().flatten();
        tests.filter(move |test| reader == Reader::Teacher || !test.worth.is_hidden)
    }

    pub fn points(&self, reader: Reader) -> f64 {
        self.rubric_tests(reader).map(Test::points).sum()
    }

    /// The points that it could have had. A macro may make tests that `rubric` does not list.
    pub fn possible(&self, rubric: &Rubric, reader: Reader) -> f64 {
        let listed = rubric.tests.iter().filter(|it| reader == Reader::Teacher || !it.1.is_hidden);
        let run: f64 = self.rubric_tests(reader).map(|test| test.worth.points).sum();
        rounded(run.max(listed.map(|(_, worth)| worth.points).sum()))
    }

    /// Each thing that went wrong, after the name of its step.
    pub fn problems(&self, reader: Reader) -> Vec<(String, Problem)> {
        let mut problems = Vec::new();
        let mut add = |step: &str, problem: Option<&Problem>| {
            problems.extend(problem.map(|problem| (step.to_owned(), problem.clone())));
        };
        add("build", problem_in(&self.build));
        add("own tests", problem_in(&self.own_tests));
        for test in self.own_tests.iter().flatten().flatten() {
            add(&format!("own tests, {}", test.name), test.verdict.as_ref().err());
        }
        add("own tests", problem_in(&self.examination));
        for fault in self.faults_of_tests() {
            add("own tests", Some(&Problem::new(&fault, "")));
        }
        add("rubric", problem_in(&self.rubric));
        for test in self.rubric_tests(reader) {
            add(&format!("rubric, {}", test.name), test.verdict.as_ref().err());
        }
        add("monkey", problem_in(&self.monkey));
        add("script", problem_in(&self.script));
        add("page", problem_in(&self.page));
        problems
    }

    fn faults_of_tests(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let has_passed = self.own_tests.iter().flatten().flatten().any(|it| it.verdict.is_ok());
        if has_passed && self.coverage.as_ref().is_some_and(|it| it.untested.len() == it.lines) {
            faults.push("they reach none of the code".to_owned());
        }
        for Examination { wrong, bugs, .. } in self.examination.iter().flatten() {
            faults.extend(
                wrong.iter().map(|it| format!("{it} is wrong: it fails on a right program")),
            );
            let missed: Vec<&str> =
                bugs.iter().filter(|it| it.1.is_none()).map(|it| &*it.0).collect();
            faults.extend(
                (!missed.is_empty()).then(|| format!("none catches {}", missed.join(", "))),
            );
        }
        faults
    }
}

fn problem_in<T>(verdict: &Option<Verdict<T>>) -> Option<&Problem> {
    verdict.as_ref()?.as_ref().err()
}

/// Without the noise that adding tenths leaves, or the sign of an empty sum.
pub fn rounded(points: f64) -> f64 {
    (points * 1e4).round() / 1e4 + 0.0
}
