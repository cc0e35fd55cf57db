//! `cargo universe test`

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, Command, arg, value_parser};

use crate::build::{Messages, Profile};
use crate::cache;
use crate::limits::Limits;
use crate::process::clean_up_when_interrupted;
use crate::scratch::Scratch;
use crate::target::{Choice, Target};
use crate::testing::{self, Runner, terminal};

pub fn command() -> Command {
    let seconds = arg!(--seconds <N> "The time for each test [default: 20]");
    Command::new("test")
        .about("Run the tests, and list the lines that none of them reaches")
        .arg(arg!([NAME] "Run only the tests that have this in their names"))
        .args(Choice::options())
        .arg(seconds.value_parser(value_parser!(u64).range(1..1_000_000)))
}

pub fn run(options: &ArgMatches) -> Result<ExitCode> {
    let target = Target::find(Path::new("."), &Choice::from_options(options))?;
    let scratch = Scratch::new()?;
    clean_up_when_interrupted(scratch.path())?;
    cache::restore(&target, Profile::Dev);
    let mut built = Messages::of(&mut testing::build_command(&target))?;
    built.library()?;
    built.tests.sort();
    let seconds = options.get_one("seconds").copied().unwrap_or(testing::SECONDS);
    let runner = Runner {
        command: &|program, _| Ok(target.command_for(program)),
        scratch: scratch.path(),
        limits: Limits { seconds, megabytes: testing::MEGABYTES, is_in_background: false },
        is_cancelled: &|| false,
    };
    let filter = options.get_one::<String>("NAME").map_or("", String::as_str);
    let mut announced = Vec::new();
    let results = testing::run_all(&runner, &built.tests, filter, |results| {
        if let [name] = &results.waiting[..]
            && !announced.contains(name)
        {
            eprintln!("Waiting for {name}, for at most {seconds} s");
            announced.push(name.clone());
        }
    })?;
    anyhow::ensure!(
        filter.is_empty() || results.passed + results.failed.len() > 0,
        "no test has {filter:?} in its name"
    );
    terminal::print(&results, &target.build_folder.join("images"))?;
    Ok(if results.failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
