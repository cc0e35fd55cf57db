//! Tries each submission of a class, and reports on them all.

mod build_area;
mod compile;
mod copy;

mod report;
mod results;
mod submissions;
mod trials;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail, ensure};

pub use crate::limits::Limits;
use crate::plain_text::plain;
use build_area::{BuildArea, Project};
use compile::{Artifact, RUBRIC, compile, compile_rubric, main_program};
use report::Report;
use results::{Problem, Row, Verdict};
use submissions::Submission;
use trials::Trials;

use crate::files;
use crate::library::Library;

const USUAL_SCRIPT: &str = include_str!("script.rec");
/// A build may take this many times as long as a run, as it may have to build other crates first.
const BUILD_TIME_FACTOR: u64 = 15;

/// What the teacher asks for. Its paths are canonical.
pub struct Plan {
    pub folder: PathBuf,
    pub rubric: Option<PathBuf>,
    pub script: Option<PathBuf>,
    pub out: PathBuf,
    pub makes_pages: bool,
    pub limits: Limits,
}

struct Grader<'a> {
    plan: &'a Plan,
    area: &'a BuildArea,
    rubric: Option<Vec<u8>>,
    script: PathBuf,
}

/// The report is written anew after each submission, so an interrupted grading loses none.
pub fn grade(plan: &Plan, library: Library) -> Result<()> {
    let others: Vec<PathBuf> =
        plan.rubric.iter().chain(&plan.script).chain([&plan.out]).cloned().collect();
    let submissions = submissions::find(&plan.folder, &others)?;
    ensure!(!submissions.is_empty(), "there are no submissions in {}", plan.folder.display());
    if let Some(home) = submissions.iter().find(|it| plan.out.starts_with(&it.path)) {
        bail!("the report would lie inside {:?}; name another folder with --out", home.name);
    }
    Report::check_folder(&plan.out)?;
    let rubric = plan.rubric.as_deref().map(files::read).transpose()?;
    let area = BuildArea::open(library)?;
    let script = match &plan.script {
        Some(script) => script.clone(),
        None => area.write_file("script.rec", USUAL_SCRIPT)?,
    };
    let grader = Grader { plan, area: &area, rubric, script };
    grader.prepare()?;

    let mut report = Report::begin(&plan.out, submissions.len(), plan.makes_pages)?;
    for (number, submission) in (1..).zip(&submissions) {
        eprint!("[{number}/{}] {} ... ", submissions.len(), plain(&submission.name));
        let start = Instant::now();
        let mut row = report.new_row(&submission.name);
        if let Err(problem) = grader.fill(&mut row, submission, &report.folder_of_next_row()) {
            row.build = Some(Err(problem));
        }
        eprintln!("{} ({:.1} s)", summary(&row), start.elapsed().as_secs_f64());
        report.add(row)?;
    }
    report.announce();
    Ok(())
}

fn summary(row: &Row) -> String {
    match &row.problems()[..] {
        [] => "no problems".to_owned(),
        [(step, problem)] => plain(&format!("{step}: {}", problem.cause)),
        problems => format!("{} problems", problems.len()),
    }
}

impl Grader<'_> {
    /// Builds the library, and finds what would otherwise be held against every submission.
    fn prepare(&self) -> Result<()> {
        let (sample, program) = self.area.build_library()?;
        if self.plan.script.is_some() {
            let trials =
                Trials { project: &sample.folder, out: &sample.folder, limits: self.plan.limits };
            // A script may well be for a launch or a server, which the sample is not.
            if let Err(problem) = trials.film(&program, &self.script, &mut Vec::new())
                && !problem.is_for_others
            {
                bail!("the script cannot be played: {}", problem.cause);
            }
        }
        if self.plan.makes_pages {
            let mut web = sample.web(None, &sample.folder.join("sample.html"))?;
            let status = web.stdout(std::process::Stdio::null()).status()?;
            ensure!(
                status.success(),
                "no pages can be made; leave out --web to grade without them"
            );
        }
        Ok(())
    }

    /// An error is what kept the submission from being built.
    fn fill(&self, row: &mut Row, submission: &Submission, out: &Path) -> Verdict {
        let shared_assets = Some(self.plan.folder.join("assets")).filter(|folder| folder.is_dir());
        let project = self.area.copy(&submission.source()?, shared_assets.as_deref())?;
        let trials = Trials { project: &project.folder, out, limits: self.plan.limits };
        let mut artifacts = match compile(&project, &["build"], self.build_limits()) {
            // Functions and tests with no `main` can still be tested.
            Err(problem) if problem.cause.contains("E0601") => {
                row.build = Some(Err(problem));
                Vec::new()
            }
            built => built.inspect(|_| row.build = Some(Ok(())))?,
        };
        if let Some(Artifact { name, executable: Some(program), .. }) = main_program(&artifacts) {
            row.monkey = Some(trials.monkey(program));
            row.script = Some(trials.film(program, &self.script, &mut row.films));
            row.page = self.plan.makes_pages.then(|| self.make_page(&project, name, out));
        }
        let own = compile(&project, &["test", "--no-run", "--tests"], self.build_limits());
        row.own_tests =
            Some(own.as_ref().map_err(Problem::clone).and_then(|it| trials.tests(it, "", "test")));
        artifacts.extend(own.unwrap_or_default());
        if let Some(rubric) = &self.rubric {
            let built = compile_rubric(&project, &artifacts, rubric, self.build_limits());
            row.rubric =
                Some(built.and_then(|it| trials.tests(&it, &format!("{RUBRIC}::"), "rubric")));
        }
        Ok(())
    }

    fn make_page(&self, project: &Project, bin: &str, out: &Path) -> Verdict {
        let outcome =
            self.build_limits().run(&mut project.web(Some(bin), &out.join(report::PAGE))?)?;
        if outcome.is_success() {
            return Ok(());
        }
        let last_line = outcome.output.lines().next_back().unwrap_or_default().to_owned();
        Err(Problem::new(&outcome.broken_limit().unwrap_or(last_line), &outcome.output))
    }

    fn build_limits(&self) -> Limits {
        let Limits { seconds, megabytes, .. } = self.plan.limits;
        Limits {
            seconds: seconds * BUILD_TIME_FACTOR,
            megabytes: megabytes.max(2000),
            ..self.plan.limits
        }
    }
}
