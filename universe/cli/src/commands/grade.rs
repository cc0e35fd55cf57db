//! `cargo universe grade`

use std::path::{self, Path, PathBuf};
use std::thread;

use anyhow::{Context, Result};
use clap::{ArgMatches, Command, arg, value_parser};

use crate::grading::{self, Plan};
use crate::library::Library;
use crate::limits::Limits;

const ABOUT_SANDBOX: &str = "\
The students' code is built and run in a sandbox, where it cannot read your files or use the
network. Linux and macOS have one. On Windows, use WSL.";
/// Each may take all of `--megabytes`.
const MOST_USUAL_JOBS: usize = 4;

pub fn command() -> Command {
    let paths = [
        arg!(<FOLDER_OR_ZIP> "A download from Canvas, Moodle or Blackboard, or an entry for each student"),
        arg!(--rubric <FILE> "A .rs file of #[test]s, which see each submission's items"),
        arg!(--script <FILE> "A .rec file to film [default: six seconds of common keys]"),
        arg!(--solution <FILE> "A right program, on which each student's tests should pass"),
        arg!(--bugs <DIR> "Wrong programs, on which some test should fail").requires("solution"),
        arg!(--gradebook <FILE> "An exported gradebook; a copy gets the points").requires("rubric"),
        arg!(--out <DIR> "Where to write the report").default_value("grades"),
    ];
    let limits = [
        arg!(--seconds <N> "The time for each test, the monkey and the film").default_value("20"),
        arg!(--megabytes <N> "The memory, and the disk, for each of those").default_value("2000"),
        arg!(--jobs <N> "How many submissions to try at once [default: the processors, up to 4]"),
    ];
    Command::new("grade")
        .about("Test, play and film each submission of a class, and write a report")
        .args(paths.map(|option| option.value_parser(value_parser!(PathBuf))))
        .arg(
            arg!(--column <TITLE> "The gradebook's column, if it has several")
                .requires("gradebook"),
        )
        .arg(arg!(--due <TIME> "After this a Blackboard attempt is late").value_parser(due))
        .arg(arg!(--web "Also make each game's page, and a showcase of them all"))
        .args(limits.map(|option| option.value_parser(value_parser!(u64).range(1..1_000_000))))
        .arg(arg!(--"no-sandbox" "Run the students' code with all your rights on this machine"))
        .args(Library::options())
        .after_help(ABOUT_SANDBOX)
}

pub fn run(options: &ArgMatches) -> Result<()> {
    let path = |id| options.get_one::<PathBuf>(id).map(PathBuf::as_path);
    let number = |id| *options.get_one::<u64>(id).expect("it has a default");
    let usual_jobs = thread::available_parallelism().map_or(1, usize::from).min(MOST_USUAL_JOBS);
    let plan = Plan {
        class: existing(path("FOLDER_OR_ZIP").expect("it is required"))?,
        rubric: path("rubric").map(existing).transpose()?,
        script: path("script").map(existing).transpose()?,
        solution: path("solution").map(existing).transpose()?,
        bugs: path("bugs").map(existing).transpose()?,
        gradebook: path("gradebook").map(existing).transpose()?,
        column: options.get_one("column").cloned(),
        due: options.get_one("due").cloned(),
        out: canonical_to_be(&path::absolute(path("out").expect("it has a default"))?),
        makes_pages: options.get_flag("web"),
        has_sandbox: !options.get_flag("no-sandbox"),
        limits: Limits {
            seconds: number("seconds"),
            megabytes: number("megabytes"),
            is_in_background: false,
        },
        jobs: options.get_one::<u64>("jobs").map_or(usual_jobs, |jobs| *jobs as usize),
    };
    grading::grade(&plan, Library::from_options(options)?)
}

/// The last second of a day or a minute, in the form in which Blackboard names its files.
fn due(text: &str) -> Result<String, &'static str> {
    let parts: Option<Vec<u32>> =
        text.split(['-', ' ', 'T', ':']).map(|it| it.parse().ok()).collect();
    let (date, hour, minute) = match parts.as_deref().and_then(|it| it.split_at_checked(3)) {
        Some((date, [])) => (date, 23, 59),
        Some((date, &[hour, minute])) => (date, hour, minute),
        _ => (&[][..], 0, 0),
    };
    match (date, hour, minute) {
        ([year @ 2000..=9999, month @ 1..=12, day @ 1..=31], 0..24, 0..60) => {
            Ok(format!("{year}-{month:02}-{day:02}-{hour:02}-{minute:02}-59"))
        }
        _ => Err("write it as 2026-10-01, or as \"2026-10-01 17:00\""),
    }
}

fn existing(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path).with_context(|| format!("cannot find {}", path.display()))
}

/// The canonical form that the absolute `path` will have once it is made.
fn canonical_to_be(path: &Path) -> PathBuf {
    match (dunce::canonicalize(path), path.parent(), path.file_name()) {
        (Ok(path), ..) => path,
        (_, Some(parent), Some(name)) => canonical_to_be(parent).join(name),
        _ => path.to_owned(),
    }
}
