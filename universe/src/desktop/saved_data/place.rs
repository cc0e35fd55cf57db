//! Where a program's saved data is: in its project, or else in the user's data folder.

use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use crate::desktop::program_name;

/// A test has none.
pub(super) fn of_this_program() -> Option<Result<PathBuf, String>> {
    let program = program_name();
    if is_test(&program) {
        return None;
    }
    let users = choose_native_strategy().map(|it| it.data_dir().join("universe").join(&program));
    let users = users.map_err(|error| format!("{error}; set UNIVERSE_DATA to a folder"));
    let own = project().and_then(|it| folder_in(&it, &program, users.as_deref().ok()).ok());
    Some(own.map_or(users, Ok))
}

/// Cargo ends a test's name with a hash, and rustdoc gives all doctests one name.
fn is_test(program: &str) -> bool {
    let is_hash = |word: &str| word.len() == 16 && word.chars().all(|c| c.is_ascii_hexdigit());
    program == "rust_out" || program.rsplit_once('-').is_some_and(|(_, last)| is_hash(last))
}

/// The executable's place comes first, as that is the same with `cargo run` and without.
fn project() -> Option<PathBuf> {
    let executable = env::current_exe().unwrap_or_default();
    let above = executable.ancestors().filter(|it| it.ends_with("target")).filter_map(Path::parent);
    let named = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    above.map(Path::to_owned).chain(named).find(|it| it.join("Cargo.toml").is_file())
}

/// Makes the folder if it is not there, with a copy of what the user's folder has.
fn folder_in(project: &Path, program: &str, users: Option<&Path>) -> io::Result<PathBuf> {
    let hidden = project.join(".universe");
    let folder = hidden.join("saved").join(program);
    if folder.exists() {
        return Ok(folder);
    }
    let draft = folder.with_added_extension(process::id().to_string());
    fs::create_dir_all(&draft)?;
    fs::write(hidden.join(".gitignore"), "*\n")?;
    for file in users.and_then(|it| fs::read_dir(it).ok()).into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with("saved-") {
            fs::copy(file.path(), draft.join(file.file_name()))?;
        }
    }
    match fs::rename(&draft, &folder) {
        // Another copy of the program was quicker.
        Err(_) if folder.exists() => _ = fs::remove_dir_all(draft),
        renamed => renamed?,
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tests_are_told_from_programs() {
        assert!(is_test(&program_name()));
        assert!(!is_test("my-game"));
    }
}
