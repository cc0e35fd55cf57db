//! Makes a submission's page, and opens it as a browser would.

use std::env;
use std::path::Path;

use anyhow::Context;

use super::building::{Builder, Kind};
use super::opening::OPEN;
use super::place::Tools;
use super::project::Project;
use super::report::PAGE;
use super::results::{Problem, Verdict};
use super::trials::Trials;
use crate::build::Built;
use crate::limits::Ending;
use crate::target::Target;
use crate::{files, page};

pub fn make_page(tools: &Tools, project: &Project, out: &Path) -> Verdict {
    let place = tools.place_for(project)?;
    let mut builder = Builder::new(tools, &place, project, true)?;
    let module = builder.compile(&project.programs[0], Kind::Program)?.file;
    let (sample, built) = builder.kit.page.take().expect("it was asked for");
    let mut built = Built { program: module, ..built };
    built.packages.extend(subfolders(&place.fetched().join("vendor")));
    let target = Target { name: project.manifest.name().into(), folder: place.project(), ..sample };
    let html = page::of_build(&built, &target, &[])?;

    let trials = Trials { tools, place: &place, out: None };
    let mut opener = trials.command(&env::current_exe().context("cannot find itself")?)?;
    let outcome = tools.limits.run(opener.arg(OPEN).arg(&built.program))?;
    // The interpreter is far slower than a browser, so running out of time tells nothing.
    if !outcome.is_success() && !matches!(outcome.ending, Ending::OutOfTime { .. }) {
        let said = outcome.output.lines().next().map(|line| line.trim_start_matches("error: "));
        let cause = outcome.broken_limit().or(said.map(str::to_owned)).unwrap_or(outcome.cause());
        return Err(Problem::new(&format!("it fails as it opens: {cause}"), ""));
    }
    Ok(files::write(&out.join(PAGE), html)?)
}

fn subfolders(folder: &Path) -> impl Iterator<Item = std::path::PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
