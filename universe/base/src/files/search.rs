//! Finds a program's file, whichever folder the program was started from.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, iter};

use crate::accents::{composed, decomposed};

/// Where the file is. If it is nowhere, the error names the folders that were searched.
pub(super) fn find(path: &Path) -> io::Result<PathBuf> {
    if let Some(found) = in_any_spelling(path) {
        return Ok(found);
    }
    // The system says best what is wrong with it.
    if path.is_absolute() {
        return Ok(path.to_owned());
    }
    let folders = folders();
    let found = folders.iter().find_map(|folder| in_any_spelling(&folder.join(path)));
    found.ok_or_else(|| {
        let names = folders.iter().map(|folder| format!("\"{}\"", folder.display()));
        let names = names.collect::<Vec<_>>().join(" or ");
        io::Error::new(ErrorKind::NotFound, format!("there is no such file in {names}"))
    })
}

/// A file that may be there, but can't be reached, counts: reading it will tell why.
fn in_any_spelling(path: &Path) -> Option<PathBuf> {
    let respelled = [composed, decomposed].into_iter();
    let others = respelled.filter_map(|spell| path.to_str().map(spell)).map(PathBuf::from);
    iter::once(path.to_owned()).chain(others).find(|path| path.try_exists().unwrap_or(true))
}

/// The current folder, the project that cargo runs, the program's own folder, and the project in
/// which the program lies.
fn folders() -> Vec<PathBuf> {
    let program = env::current_exe().ok();
    let beside = program.as_deref().and_then(Path::parent);
    let around = beside.and_then(|it| it.ancestors().find(|it| it.join("Cargo.toml").is_file()));
    let all = [
        env::current_dir().ok(),
        env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
        beside.map(Path::to_owned),
        around.map(Path::to_owned),
    ];
    let mut folders = Vec::new();
    for folder in all.into_iter().flatten() {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders
}
