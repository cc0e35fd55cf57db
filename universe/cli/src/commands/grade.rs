//! `cargo universe grade`

use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, Command, arg, value_parser};

use crate::grading::{self, Limits, Plan};
use crate::library::Library;

const WARNING: &str = "\
This builds and runs the students' code, with all your rights on this machine. It is no sandbox:
the limits hold against mistakes, not against attacks. Use a spare account or a virtual machine.";

pub fn command() -> Command {
    let paths = [
        arg!(<FOLDER> "Has a crate's folder or a .rs file for each student"),
        arg!(--rubric <FILE> "A .rs file of #[test]s, which see each submission's items"),
        arg!(--script <FILE> "A .rec file to film [default: six seconds of common keys]"),
        arg!(--out <DIR> "Where to write the report").default_value("grades"),
    ];
    let limits = [
        arg!(--seconds <N> "The time for each test, the monkey and the film").default_value("20"),
        arg!(--megabytes <N> "The memory for each of those").default_value("2000"),
    ];
    Command::new("grade")
        .about("Test, play and film each submission of a class, and write a report")
        .args(paths.map(|option| option.value_parser(value_parser!(PathBuf))))
        .arg(arg!(--web "Also make each game's page, and a showcase of them all"))
        .args(limits.map(|option| option.value_parser(value_parser!(u64).range(1..1_000_000))))
        .args(Library::options())
        .after_help(WARNING)
}

pub fn run(options: &ArgMatches) -> Result<()> {
    let path = |id| options.get_one::<PathBuf>(id).map(PathBuf::as_path);
    let number = |id| *options.get_one::<u64>(id).expect("it has a default");
    let folder = existing(path("FOLDER").expect("it is required"))?;
    ensure!(
        !folder.join("Cargo.toml").exists(),
        "{} is one project; name a folder that has one for each student",
        folder.display()
    );
    let plan = Plan {
        folder,
        rubric: path("rubric").map(existing).transpose()?,
        script: path("script").map(existing).transpose()?,
        out: canonical_to_be(&path::absolute(path("out").expect("it has a default"))?),
        makes_pages: options.get_flag("web"),
        limits: Limits {
            seconds: number("seconds"),
            megabytes: number("megabytes"),
            is_in_background: false,
        },
    };
    grading::grade(&plan, Library::from_options(options)?)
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
