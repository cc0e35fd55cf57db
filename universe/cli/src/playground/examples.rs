//! The five games, each as a program of one crate that needs only the library.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

use super::items::{Item, without};
use super::program::{Program, ROOT};
use crate::files::has_extension;

/// The name and the folder of each, and a `main` for one whose own is elsewhere or reads arguments.
const GAMES: [(&str, &str, Option<&str>); 6] = [
    ("BoxOut", "boxout/src", Some("program().run();")),
    ("Mildly Annoyed Ducks", "duck/src", Some("program().run();")),
    ("Platformer", "universe/examples/platformer", None),
    ("Sumo", "universe/examples/sumo", None),
    (
        "Boxes",
        "universe/examples/boxes",
        Some(
            "let player = |name| boxes_client(LOCALHOST).name(name).share_keys(true);
    launch_many_worlds((boxes_server(), player(\"Green\"), player(\"Blue\")));",
        ),
    ),
    (
        "QBert",
        "qbert/src",
        Some(
            "use universe::prelude::*;
    let player = |name| start_game(name, LOCALHOST, Keyboard::Shared);
    launch_many_worlds((server(), player(\"QBert\"), player(\"RBert\")));",
        ),
    ),
];

/// Those that the library's `repository` has.
pub fn all(repository: &Path) -> Result<Vec<Program>> {
    let present = GAMES.iter().filter(|(_, folder, _)| repository.join(folder).is_dir());
    present.map(|(name, folder, main)| read(name, &repository.join(folder), *main)).collect()
}

fn read(name: &str, folder: &Path, main: Option<&str>) -> Result<Program> {
    let mut program = Program { name: name.to_owned(), ..Program::default() };
    // These need other crates.
    let is_left_out =
        |name: &OsStr| ["tests", "tests.rs", "options.rs"].iter().any(|it| name == *it);
    for entry in WalkDir::new(folder).into_iter().filter_entry(|it| !is_left_out(it.file_name())) {
        let path = entry?.into_path();
        if has_extension(&path, "rs") {
            let inner = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            program
                .files
                .insert(format!("src/{inner}"), fs::read_to_string(&path)?.replace("\r\n", "\n"));
        }
    }
    let root = program.files.remove("src/lib.rs").unwrap_or_else(|| program.files[ROOT].clone());
    let reads_arguments = |item: &Item| {
        let is_for_it = ["argh", "options::", "ExitCode", "game::args"]
            .iter()
            .any(|word| item.code.contains(word));
        (item.is_use && is_for_it) || ["main", "run", "options"].contains(&&*item.name)
    };
    let mut root =
        without(&root, |item| item.name == "tests" || (main.is_some() && reads_arguments(item)))?;
    if let Some(body) = main {
        root = format!("{}\n\nfn main() {{\n    {body}\n}}\n", root.trim_end());
    }
    program.files.insert(ROOT.to_owned(), root);
    Ok(program)
}
