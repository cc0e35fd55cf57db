//! `cargo universe web`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{ArgMatches, Command, arg, value_parser};

use super::{program_args, program_args_option};
use crate::target::{Choice, Target};
use crate::{files, page};

pub fn command() -> Command {
    let out = arg!(--out <FILE> "Where to write the page [default: NAME.html]");
    Command::new("web")
        .about("Turn the program into one HTML file that plays in a browser")
        .args(Choice::options())
        .arg(out.value_parser(value_parser!(PathBuf)))
        .arg(program_args_option())
}

pub fn run(options: &ArgMatches) -> Result<()> {
    let target = Target::find(Path::new("."), &Choice::from_options(options))?;
    let out = match options.get_one::<PathBuf>("out") {
        Some(out) => out.clone(),
        None => PathBuf::from(format!("{}.html", target.name)),
    };
    check_free(&out)?;
    let html = page::web(&target, &program_args(options))?;
    check_free(&out)?; // The build may have taken minutes.
    files::write(&out, &html)?;
    let kilobytes = html.len().div_ceil(1000);
    println!("Wrote {} ({kilobytes} KB). Open it in a browser, or send it on.", out.display());
    println!("Each copy is a game of its own. To play one game together: cargo universe host");
    Ok(())
}

/// Refuses a file that holds anything but an earlier page.
fn check_free(out: &Path) -> Result<()> {
    ensure!(!out.is_dir(), "{} is a folder; name a file with --out", out.display());
    let bytes = if out.is_file() { files::read(out)? } else { Vec::new() };
    ensure!(
        bytes.is_empty() || page::is_ours(&bytes),
        "{} is there already, and is no page that this command made. Move it, or name another \
         file with --out",
        out.display()
    );
    Ok(())
}
