//! Runs a student's tests on the teacher's right and wrong programs.
//!
//! Those tests could print the teacher's source, so only their names and verdicts are kept.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::building::{Builder, Kind, MOVED_TESTS, is_file_of_tests};
use super::items::{self, Item};
use super::place::Tools;
use super::project::{MAIN, Project};
use super::results::{Examination, Problem, Verdict};
use super::text;
use super::trials::{Step, Trials};
use crate::files;

pub struct Examiner {
    pub solution: Project,
    bugs: Vec<(String, Project)>,
}

/// The tests of one of the student's files, with all else left out.
struct Module {
    name: String,
    source: String,
    tests: Vec<String>,
}

impl Examiner {
    /// Each `.rs` file in `bugs` is a whole program, as `solution` is.
    pub fn read(solution: &Path, bugs: Option<&Path>) -> Result<Examiner> {
        let read = |file: &Path| -> Result<Project> {
            let mut source = text::source(&files::read(file)?);
            items::leave_out(&mut source, |item| item.is_test);
            Ok(Project::of_one_file(source))
        };
        let named = |file: PathBuf| {
            Ok((file.file_stem().unwrap_or_default().to_string_lossy().into_owned(), read(&file)?))
        };
        let mut files = bugs.map(|folder| files::with_extension(folder, "rs")).unwrap_or_default();
        files.retain(|file| file != solution);
        if let Some(folder) = bugs {
            ensure!(!files.is_empty(), "there are no .rs files in {}", folder.display());
        }
        let bugs = files.into_iter().map(named).collect::<Result<_>>()?;
        Ok(Examiner { solution: read(solution)?, bugs })
    }

    pub fn check(&self, tools: &Tools) -> Result<()> {
        let bugs = self.bugs.iter().map(|(name, bug)| (format!("the bug {name}"), bug));
        for (name, program) in [("the solution".to_owned(), &self.solution)].into_iter().chain(bugs)
        {
            if let Err(problem) = verdicts(tools, program, &[], |_| false) {
                bail!("{name} {}\n{}", problem.cause, problem.output);
            }
        }
        Ok(())
    }

    pub fn examine(&self, tools: &Tools, project: &Project) -> Verdict<Examination> {
        let modules = modules_of(project);
        let run = |program, is_wanted: &dyn Fn(&str) -> bool| {
            verdicts(tools, program, &modules, is_wanted)
                .map_err(|_| Problem::new("they cannot be run on the teacher's programs", ""))
        };
        let (mut examination, mut right) = (Examination::default(), Vec::new());
        let on_solution =
            if modules.is_empty() { Vec::new() } else { run(&self.solution, &|_| true)? };
        for module in &modules {
            for test in &module.tests {
                let full_name = format!("{}::{test}", module.name);
                match on_solution.iter().find(|(name, _)| *name == full_name) {
                    Some((_, true)) => right.push((full_name, test)),
                    Some((_, false)) => examination.wrong.push(test.clone()),
                    None => examination.unfit.push(test.clone()),
                }
            }
        }
        let short_name = |name: &str| right.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        for (name, bug) in &self.bugs {
            let is_right = |name: &str| short_name(name).is_some();
            let on_bug = if right.is_empty() { Vec::new() } else { run(bug, &is_right)? };
            let catcher =
                on_bug.iter().find(|(_, passes)| !passes).and_then(|it| short_name(&it.0));
            examination.bugs.push((name.clone(), catcher));
        }
        Ok(examination)
    }
}

/// Whether each wanted test of `modules` passes on `program`, if it compiles there.
fn verdicts(
    tools: &Tools,
    program: &Project,
    modules: &[Module],
    is_wanted: impl Fn(&str) -> bool,
) -> Verdict<Vec<(String, bool)>> {
    let place = tools.place_for(program)?;
    let mut builder = Builder::new(tools, &place, program, false)?;
    for module in modules {
        builder.add_module(MAIN.as_ref(), &module.name, &module.source);
    }
    let binary = builder.compile(MAIN.as_ref(), Kind::Tests { counts: false })?;
    let (trials, mut step) = (Trials { tools, place: &place, out: None }, Step::default());
    trials.tests(&binary.file, &mut step, |name| is_wanted(name).then_some(name))?;
    Ok(step.tests.into_iter().map(|test| (test.name, test.verdict.is_ok())).collect())
}

fn modules_of(project: &Project) -> Vec<Module> {
    let mut modules = Vec::new();
    for (path, text) in &project.sources {
        let tests = items::of(text).into_iter().filter(|item| item.is_test && !item.is_ignored);
        let tests: Vec<String> = tests.map(|item| item.name).collect();
        if tests.is_empty() {
            continue;
        }
        // The teacher's program brings its own names, and those of the prelude.
        let is_kept = |item: &Item| match &*item.keyword {
            "mod" => false,
            "use" => item.is_for_tests || !text[item.bytes.clone()].contains("prelude"),
            _ => item.is_for_tests || is_file_of_tests(path),
        };
        let mut source = text.clone();
        items::leave_out(&mut source, |item| !is_kept(item));
        modules.push(Module { name: format!("{MOVED_TESTS}{}", modules.len()), source, tests });
    }
    modules
}
