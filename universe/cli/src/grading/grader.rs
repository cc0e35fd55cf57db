//! The steps that one submission goes through.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::building::{Builder, Kind, RUBRIC};
use super::class::Submission;
use super::examining::Examiner;
use super::pages::make_page;
use super::place::Tools;
use super::project::Project;
use super::results::{Coverage, Problem, Reader, Row, Test, Verdict};
use super::rubric::Rubric;
use super::trials::{Script, Step, Trials};
use crate::prepare::Piece;
use crate::testing::untested;

const SAMPLE: &str = include_str!("../../template/main.rs");
/// What is shown of a submission's source.
const MOST_SOURCE_BYTES: usize = 300_000;

pub struct Grader<'a> {
    pub tools: Tools,
    pub rubric: Option<&'a Rubric>,
    pub script: Script,
    pub examiner: Option<Examiner>,
    pub makes_pages: bool,
}

impl Grader<'_> {
    /// Builds the library, and finds what would otherwise be held against every submission.
    pub fn check(&self) -> Result<()> {
        self.tools.library.kit(&BTreeSet::new(), false)?;
        let sample = Project::of_one_file(SAMPLE.to_owned());
        let place = self.tools.place_for(&sample)?;
        let trials = Trials { tools: &self.tools, place: &place, out: None };
        let program = Builder::new(&self.tools, &place, &sample, false)
            .and_then(|mut builder| builder.compile(&sample.programs[0], Kind::Program))
            .or_else(|it| bail!("the game that `new` makes {}\n{}", it.cause, it.output))?;
        // A script may well be for a launch or a server, which the sample is not.
        if let Err(problem) = trials.film(&program.file, &self.script, &mut Vec::new())
            && !problem.is_for_others
        {
            bail!("the script cannot be played: {}", problem.cause);
        }
        if self.makes_pages {
            let kit = self.tools.library.kit(&BTreeSet::new(), true);
            kit.context("no pages can be made; leave out --web to grade without them")?;
        }
        let Some(examiner) = &self.examiner else { return Ok(()) };
        examiner.check(&self.tools)?;
        self.check_rubric_on(&examiner.solution)
    }

    fn check_rubric_on(&self, solution: &Project) -> Result<()> {
        let place = self.tools.place_for(solution)?;
        let trials = Trials { tools: &self.tools, place: &place, out: None };
        let rubric = self.rubric.map(|rubric| {
            let mut builder = Builder::new(&self.tools, &place, solution, false)?;
            try_rubric(rubric, solution, &mut builder, &trials)
        });
        match (Row { rubric, ..Row::default() }).problems(Reader::Teacher).first() {
            Some((step, problem)) => bail!("the solution fails the {step}: {}", problem.cause),
            None => Ok(()),
        }
    }

    /// An error is what kept the submission from being built. Its files go to `out`.
    pub fn fill(&self, row: &mut Row, submission: &Submission, out: &Path) -> Verdict {
        let project = Project::of(submission, &mut row.notes)?;
        let mut bytes = 0;
        row.sources = project.sources.clone();
        row.sources.retain(|_, text| {
            bytes += text.len();
            bytes <= MOST_SOURCE_BYTES
        });
        let place = self.tools.place_for(&project)?;
        let trials = Trials { tools: &self.tools, place: &place, out: Some(out) };
        let mut builder = Builder::new(&self.tools, &place, &project, false)?;
        match project.programs.first().map(|root| builder.compile(root, Kind::Program)) {
            // Functions and tests with no `main` can still be tested.
            Some(Err(problem)) if problem.cause.contains("E0601") => row.build = Some(Err(problem)),
            Some(Err(problem)) => return Err(problem),
            None => row.build = Some(Ok(())),
            Some(Ok(program)) => {
                row.build = Some(Ok(()));
                row.monkey = Some(trials.monkey(&program.file));
                row.script = Some(trials.film(&program.file, &self.script, &mut row.films));
                row.page = self.makes_pages.then(|| make_page(&self.tools, &project, out));
            }
        }
        row.own_tests = Some(try_own_tests(&project, &mut builder, &trials, &mut row.coverage));
        // What its code may not read comes last, when nothing more of its output is shown.
        row.rubric = self.rubric.map(|rubric| try_rubric(rubric, &project, &mut builder, &trials));
        row.examination = self.examiner.as_ref().map(|it| it.examine(&self.tools, &project));
        Ok(())
    }
}

fn try_own_tests(
    project: &Project,
    builder: &mut Builder,
    trials: &Trials,
    coverage: &mut Option<Coverage>,
) -> Verdict<Vec<Test>> {
    let (mut step, mut pieces) = (Step::new("test"), Vec::new());
    for root in project.library.iter().chain(&project.programs).chain(&project.test_crates) {
        let built = builder.compile(root, Kind::Tests { counts: true });
        let binary = built.inspect_err(|_| builder.leave_out(|item| item.is_for_tests))?;
        trials.tests(&binary.file, &mut step, |name| Some(name))?;
        pieces.extend(binary.outline.pieces);
    }
    let lines = |pieces: Vec<Piece>| pieces.into_iter().map(|it| (it.file, it.line));
    let missed = lines(untested(pieces.iter().cloned(), &step.reached)).collect();
    let count = lines(pieces).collect::<BTreeSet<_>>().len();
    *coverage = (count > 0).then_some(Coverage { lines: count, untested: missed });
    step.tests.extend(tests_left_out(builder));
    Ok(step.tests)
}

fn try_rubric(
    rubric: &Rubric,
    project: &Project,
    builder: &mut Builder,
    trials: &Trials,
) -> Verdict<Vec<Test>> {
    let root = project.library.iter().chain(&project.programs).next().context("it has no code")?;
    builder.leave_out(|item| item.is_test);
    builder.left_out.clear();
    let mut step = Step::new("rubric");
    let mut try_part = |is_hidden: bool| -> Verdict {
        builder.add_module(root, RUBRIC, &rubric.part(is_hidden));
        let binary = builder.compile(root, Kind::Tests { counts: false })?;
        trials.tests(&binary.file, &mut step, |name| {
            let name = name.strip_prefix(RUBRIC)?.strip_prefix("::")?;
            (rubric.worth_of(name).is_hidden == is_hidden).then_some(name)
        })
    };
    try_part(false)?;
    let has_hidden = rubric.tests.iter().any(|(_, worth)| worth.is_hidden);
    let trouble = has_hidden.then(|| try_part(true)).and_then(Result::err);
    let mut tests = step.tests;
    tests.extend(tests_left_out(builder));
    for (name, worth) in &rubric.tests {
        if !tests.iter().any(|test| test.name == *name) {
            let problem = trouble.clone().filter(|_| worth.is_hidden);
            tests.push(Test::new(name, Err(problem.unwrap_or(Problem::new("it did not run", "")))));
        }
    }
    tests.sort_by(|a, b| a.name.cmp(&b.name));
    tests.dedup_by(|a, b| a.name == b.name);
    tests.iter_mut().for_each(|test| test.worth = rubric.worth_of(&test.name));
    Ok(tests)
}

fn tests_left_out(builder: &mut Builder) -> impl Iterator<Item = Test> {
    let tests = builder.left_out.drain(..).filter(|(item, _)| item.is_test && !item.is_ignored);
    tests.map(|(item, problem)| Test::new(&item.name, Err(problem)))
}
