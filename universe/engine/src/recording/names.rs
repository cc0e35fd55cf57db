//! The names of the files of one `main`, which may call `run` several times, with several programs.

use std::path::{Path, PathBuf};

use super::Header;
use crate::event::ProgramId;

fn suffix(run: u64, program: Option<ProgramId>) -> String {
    let run = if run == 0 { String::new() } else { format!("-run{run}") };
    match program {
        Some(ProgramId(number)) => format!("{run}-{number}"),
        None => run,
    }
}

fn with_stem(path: &Path, stem: &str) -> PathBuf {
    path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default())
}

/// The file for a later call of `run`, or for one program of several.
pub fn numbered(path: &Path, run: u64, program: Option<ProgramId>) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    with_stem(path, &format!("{stem}{}", suffix(run, program)))
}

/// Where the recording of the call `run` may be, if `path` has `header` and is of the same `main`.
pub fn siblings(path: &Path, header: &Header, run: u64) -> [PathBuf; 4] {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let first = stem.strip_suffix(&suffix(header.run, header.program)).unwrap_or(&stem);
    // In a launch the first world most often comes just after its server.
    [None, header.program, Some(ProgramId(1)), Some(ProgramId(0))]
        .map(|program| numbered(&with_stem(path, first), run, program))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_go_before_the_ending() {
        assert_eq!(numbered(Path::new("a/run.rec"), 0, None), Path::new("a/run.rec"));
        assert_eq!(
            numbered(Path::new("a/v1.2.rec"), 2, Some(ProgramId(1))),
            Path::new("a/v1.2-run2-1.rec")
        );
        assert_eq!(numbered(Path::new("log"), 0, Some(ProgramId(0))), Path::new("log-0"));
    }

    #[test]
    fn the_files_of_one_main_find_each_other() {
        let later = Header { run: 2, program: Some(ProgramId(2)), ..Header::default() };
        assert_eq!(siblings(Path::new("game-run2-2.rec"), &later, 0)[0], Path::new("game.rec"));
        let found = siblings(Path::new("game.rec"), &Header::default(), 1);
        assert!(
            found.contains(&"game-run1.rec".into()) && found.contains(&"game-run1-1.rec".into())
        );
    }
}
