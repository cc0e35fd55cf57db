//! Tries each submission of a class, and reports on them all.
//!
//! `class` finds each student's files, and `project` makes a project of them. `grader` takes that
//! through `building` and `trials`, in the sandbox. `report` and `gradebook` write the results.

mod building;
mod class;
mod examining;
mod gradebook;
mod grader;
mod items;
pub mod opening;
mod pages;
mod place;
mod project;
mod report;
mod results;
mod rubric;
mod text;
mod trials;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow, bail, ensure};

use building::LibraryBuilds;
use class::Submission;
use examining::Examiner;
use gradebook::Gradebook;
use grader::Grader;
use place::Tools;
use report::Report;
use results::{Reader, Row};
use rubric::Rubric;
use trials::Script;

use crate::files;
use crate::library::Library;
use crate::limits::Limits;
use crate::plain_text::plain;
use crate::process::clean_up_when_interrupted;
use crate::sandbox::Sandbox;
use crate::scratch::Scratch;

const USUAL_SCRIPT: &str = include_str!("script.rec");
const WITHOUT_SANDBOX: &str = "In an account or a container that has nothing to lose, \
--no-sandbox grades without one";

/// What the teacher asks for. Its paths are canonical.
pub struct Plan {
    /// A folder or a zip archive.
    pub class: PathBuf,
    pub rubric: Option<PathBuf>,
    pub script: Option<PathBuf>,
    pub solution: Option<PathBuf>,
    pub bugs: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column for the points.
    pub column: Option<String>,
    /// As `2026-10-01-23-59-59`.
    pub due: Option<String>,
    pub out: PathBuf,
    pub makes_pages: bool,
    pub has_sandbox: bool,
    pub limits: Limits,
    /// How many submissions are tried at once.
    pub jobs: usize,
}

/// The report is written anew after each submission, so an interrupted grading loses none.
pub fn grade(plan: &Plan, library: Library) -> Result<()> {
    let temporary = Scratch::new()?;
    let scratch = results::SCRATCH.get_or_init(|| {
        dunce::canonicalize(temporary.path()).unwrap_or(temporary.path().to_owned())
    });
    clean_up_when_interrupted(scratch)?;
    let folder = class::open(&plan.class, scratch)?;
    let mut submissions = find_submissions(plan, &folder)?;
    Report::check_folder(&plan.out)?;
    let rubric = plan.rubric.as_deref().map(Rubric::read).transpose()?;
    let gradebook = plan.gradebook.as_deref();
    let gradebook =
        gradebook.map(|it| Gradebook::read(it, plan.column.as_deref(), &mut submissions));
    let gradebook = gradebook.transpose()?;
    let examiner = plan.solution.as_deref().map(|it| Examiner::read(it, plan.bugs.as_deref()));
    let (examiner, script) = (examiner.transpose()?, read_script(plan.script.as_deref())?);
    let tools = Tools {
        sandbox: open_sandbox(plan, scratch)?,
        library: LibraryBuilds::open(library)?,
        limits: plan.limits,
        scratch: scratch.clone(),
        shared_assets: Some(folder.join("assets")).filter(|folder| folder.is_dir()),
    };
    let (rubric, makes_pages) = (rubric.as_ref(), plan.makes_pages);
    let grader = Grader { tools, rubric, script, examiner, makes_pages };
    grader.check()?;

    let report = Mutex::new(Report::begin(&plan.out, &submissions, rubric, makes_pages)?);
    let waiting = Mutex::new(submissions.iter().enumerate());
    let work = || -> Result<()> {
        loop {
            let next = waiting.lock().expect("no one panics with it").next();
            let Some((index, submission)) = next else { return Ok(()) };
            grade_one(&grader, &report, (index, submissions.len()), submission)?;
        }
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..plan.jobs).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or(Err(anyhow!("grading broke off"))))
    })?;
    report.into_inner().expect("no one panics with it").finish(gradebook)
}

fn grade_one(
    grader: &Grader,
    report: &Mutex<Report>,
    (index, count): (usize, usize),
    submission: &Submission,
) -> Result<()> {
    let (start, report) = (Instant::now(), || report.lock().expect("no one panics with it"));
    let (mut row, out) = report().new_row(index, submission);
    if let Err(problem) = grader.fill(&mut row, submission, &out) {
        row.build = Some(Err(problem));
    }
    let (name, seconds) = (plain(&submission.name), start.elapsed().as_secs_f64());
    eprintln!("[{}/{count}] {name} ... {} ({seconds:.1} s)", index + 1, summary(&row));
    report().add(row)
}

fn find_submissions(plan: &Plan, folder: &Path) -> Result<Vec<Submission>> {
    let teachers = [&plan.rubric, &plan.solution, &plan.bugs, &plan.gradebook];
    let mut others: Vec<PathBuf> =
        teachers.into_iter().flatten().chain([&plan.out]).cloned().collect();
    others.extend(plan.script.iter().flat_map(|script| files_of_script(script)));
    let submissions = class::find(folder, &others, plan.due.as_deref())?;
    ensure!(!submissions.is_empty(), "there are no submissions in {}", plan.class.display());
    let has_report = |it: &&Submission| it.parts.iter().any(|(path, _)| plan.out.starts_with(path));
    if let Some(home) = submissions.iter().find(has_report) {
        bail!("the report would lie inside {:?}; name another folder with --out", home.name);
    }
    Ok(submissions)
}

fn open_sandbox(plan: &Plan, scratch: &Path) -> Result<Sandbox> {
    if plan.has_sandbox {
        return Sandbox::open(scratch).map_err(|error| anyhow!("{error:#}. {WITHOUT_SANDBOX}"));
    }
    eprintln!("warning: with --no-sandbox, the students' code has all your rights on this machine");
    Ok(Sandbox::none())
}

fn read_script(file: Option<&Path>) -> Result<Script> {
    let Some(file) = file else {
        return Ok(Script(vec![("script.rec".into(), USUAL_SCRIPT.into())]));
    };
    let named =
        |file: PathBuf| Ok((file.file_name().unwrap_or_default().into(), files::read(&file)?));
    files_of_script(file).into_iter().map(named).collect::<Result<_>>().map(Script)
}

/// `script`, and then those such as `script-run1.rec`.
fn files_of_script(script: &Path) -> Vec<PathBuf> {
    let stem = |file: &Path| file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut others = files::with_extension(&script.with_file_name(""), "rec");
    others.retain(|other| stem(other).starts_with(&format!("{}-", stem(script))));
    [vec![script.to_owned()], others].concat()
}

fn summary(row: &Row) -> String {
    let problems = match &row.problems(Reader::Teacher)[..] {
        [] => "no problems".to_owned(),
        [(step, problem)] => format!("{step}: {}", problem.cause),
        problems => format!("{} problems", problems.len()),
    };
    plain(&[&[problems][..], &row.notes].concat().join("; "))
}
