//! `cargo universe try`

use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, Command, arg, value_parser};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::process::outliving_children;
use crate::target::{Choice, Target};
use crate::trying::{Trier, is_unfinished};

pub fn command() -> Command {
    let out = arg!(--out <FILE> "Save the image as a PNG file, or the sound as a WAV file");
    Command::new("try")
        .about("Print the value of an expression, show its image or play its sound")
        .arg(arg!([EXPRESSION] "It sees all that the program has").allow_negative_numbers(true))
        .arg(out.value_parser(value_parser!(PathBuf)).requires("EXPRESSION"))
        .args(Choice::options())
        .after_help("With no expression it asks for one after another, and remembers each `let`.")
}

pub fn run(options: &ArgMatches) -> Result<ExitCode> {
    let choice = Choice::from_options(options);
    let target = Target::find(Path::new("."), &choice)?;
    let mut trier = Trier::new(&target, target.has_library && !choice.names_program())?;
    let Some(expression) = options.get_one::<String>("EXPRESSION") else {
        return ask_for_each(&mut trier).map(|()| ExitCode::SUCCESS);
    };
    let out = options.get_one::<PathBuf>("out").map(path::absolute).transpose()?;
    let has_worked = trier.start(expression, out.as_deref())? && trier.wait_for_window()?;
    Ok(if has_worked { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn ask_for_each(trier: &mut Trier) -> Result<()> {
    eprintln!(
        "Type an expression, or a `let`. Ctrl-C stops one that takes long, and Ctrl-D ends this."
    );
    let (mut editor, mut code) = (DefaultEditor::new()?, String::new());
    loop {
        match editor.readline(if code.is_empty() { "> " } else { ". " }) {
            Ok(line) => code += &format!("{line}\n"),
            Err(ReadlineError::Interrupted) if !code.is_empty() => code.clear(),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
        // An empty line gives up on finishing it.
        if is_unfinished(&code) && !code.ends_with("\n\n") {
            continue;
        }
        let code = std::mem::take(&mut code);
        if !code.trim().is_empty() {
            editor.add_history_entry(code.trim())?;
            outliving_children(|| trier.start(code.trim(), None))?;
        }
    }
}
