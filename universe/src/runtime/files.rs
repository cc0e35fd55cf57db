//! Names the files of a run, and the command that replays one.

use std::env;
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::plain_text::escape;

/// `path`, with `suffix` at the end of its stem.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// The file for a later call of `run` in one `main`, or for one program of several.
pub(super) fn numbered(path: &Path, run: u64, place: Option<usize>) -> PathBuf {
    let path = if run == 0 { path.to_owned() } else { with_suffix(path, &format!("-run{run}")) };
    place.map_or(path.clone(), |place| with_suffix(&path, &format!("-{place}")))
}

/// The file that was written for the call `run` of the same `main` as `path`, of call `its_run`.
pub(super) fn sibling(path: &Path, its_run: u64, run: u64) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.strip_suffix(&format!("-run{its_run}")).unwrap_or(&stem);
    let first =
        path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default());
    numbered(&first, run, None)
}

/// Writes `recording` to a new file in `folder`. No other file is touched.
pub(super) fn save_new(folder: &Path, stem: &str, recording: &str) -> Result<PathBuf, Error> {
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("{stem}-{number}.rec"));
        match File::create_new(&path).and_then(|mut file| file.write_all(recording.as_bytes())) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Error::file("write the recording", &path)(error)),
        }
    }
}

/// What to type to run this program again, on the recording at `path`.
pub(super) fn replay_command(path: &Path) -> String {
    let quote = |word: &str| match cfg!(windows) {
        true => format!("'{}'", word.replace('\'', "''")),
        false => shlex::try_quote(word).unwrap_or_default().into_owned(),
    };
    let words: Vec<String> = env::args_os().map(|word| quote(&word.to_string_lossy())).collect();
    let (path, command) = (quote(&path.to_string_lossy()), words.join(" "));
    escape(&match cfg!(windows) {
        true => format!("$env:UNIVERSE_REPLAY={path}; & {command}"),
        false => format!("UNIVERSE_REPLAY={path} {command}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_go_before_the_ending() {
        assert_eq!(numbered(Path::new("a/run.rec"), 0, None), Path::new("a/run.rec"));
        assert_eq!(numbered(Path::new("a/v1.2.rec"), 2, Some(1)), Path::new("a/v1.2-run2-1.rec"));
        assert_eq!(numbered(Path::new("log"), 0, Some(0)), Path::new("log-0"));
    }

    #[test]
    fn the_files_of_one_main_find_each_other() {
        assert_eq!(sibling(Path::new("game-run2.rec"), 2, 0), Path::new("game.rec"));
        assert_eq!(sibling(Path::new("game.rec"), 0, 1), Path::new("game-run1.rec"));
    }
}
