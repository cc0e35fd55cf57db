//! The library replaces only files that it made, and keeps a player's recording.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::names::resolve;
use crate::environment::Environment;

/// How many earlier recordings of one name are kept.
const MOST_KEPT: u64 = 20;
/// A file's mark is within so many bytes of its start.
const MARKED_BYTES: u64 = 100;

/// What a file of ours has near its start.
pub(super) const RECORDING: &str = "(recording ";
pub(super) const GIF: &str = "made by universe";
/// The first line of a simulation's recording, and the end of its GIF's comment.
pub(super) const SIMULATED: &str = "; simulated\n";
/// The type of a PNG chunk. Its last capital tells editors to drop it from a picture they change.
pub(super) const SCREENSHOT: &str = "unIV";

/// The start of what writing to `path` would destroy, if anything.
fn start_of(path: &Path) -> Option<Vec<u8>> {
    fs::metadata(path).ok().filter(|facts| facts.is_file() && facts.len() > 0)?;
    let mut start = Vec::new();
    // What cannot be read has no mark.
    let _ = File::open(path).and_then(|file| file.take(MARKED_BYTES).read_to_end(&mut start));
    Some(start)
}

fn has_mark(start: &[u8], mark: &str) -> bool {
    let text = String::from_utf8_lossy(start);
    match mark {
        RECORDING => text.starts_with(mark) || text.starts_with(SIMULATED),
        GIF => text.starts_with("GIF") && text.contains(mark),
        _ => text.contains(mark),
    }
}

/// Refuses a file that is there, and lacks `mark`.
pub(super) fn check_ours(path: &Path, mark: &str) -> io::Result<()> {
    if start_of(path).is_some_and(|start| !has_mark(&start, mark)) {
        let problem = "another file has that name; move it away, or choose another name";
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, problem));
    }
    Ok(())
}

/// `path`, unless that has what no simulation made.
pub(super) fn for_simulation(path: &Path) -> PathBuf {
    if check_ours(path, SIMULATED).is_ok() {
        return path.to_owned();
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let other = path.with_file_name(format!("{stem}-simulated"));
    other.with_added_extension(path.extension().unwrap_or_default())
}

/// Moves a player's `game.rec`, with those of its later calls of `run`, to `game.rec.old/NUMBER`.
pub(super) fn keep_recording(path: &Path) -> io::Result<()> {
    let path = resolve(path);
    if !is_first_build_to_write(&path) {
        return Ok(());
    }
    let is_players =
        |file: &Path| start_of(file).is_some_and(|it| it.starts_with(RECORDING.as_bytes()));
    let mut files = files_in(path.parent().unwrap_or(&path));
    files.retain(|file| (*file == path || is_of_later_run(file, &path)) && is_players(file));
    if files.is_empty() {
        return Ok(());
    }
    let old = path.with_added_extension("old");
    let number_of = |folder: &PathBuf| folder.file_name()?.to_str()?.parse::<u64>().ok();
    let number = files_in(&old).iter().filter_map(number_of).max().unwrap_or(0).saturating_add(1);
    let folder = old.join(number.to_string());
    fs::create_dir_all(&folder)?;
    for file in files {
        fs::rename(&file, folder.join(file.file_name().unwrap_or_default()))?;
    }
    if number > MOST_KEPT {
        let oldest = old.join((number - MOST_KEPT).to_string());
        files_in(&oldest).iter().filter(|file| is_players(file)).try_for_each(fs::remove_file)?;
        let _ = fs::remove_dir(oldest);
    }
    Ok(())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Whether `file` is named as `game-run1.rec` or `game-run1-0.rec` is, where `first` is `game.rec`.
fn is_of_later_run(file: &Path, first: &Path) -> bool {
    let [stem, first_stem] =
        [file, first].map(|it| it.file_stem().unwrap_or_default().to_string_lossy());
    let numbers = stem.strip_prefix(&format!("{first_stem}-run"));
    file.extension() == first.extension()
        && numbers.is_some_and(|it| it.split('-').all(|number| number.parse::<u64>().is_ok()))
}

/// Under `watch` each build records the whole game again, so only the first finds one to keep.
fn is_first_build_to_write(path: &Path) -> bool {
    let Ok(Environment { watch: Some(folder), .. }) = Environment::read() else { return true };
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(path);
    let note = File::create_new(folder.join(format!("recorded-{hash:x}")));
    !note.is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
}

/// Writes a new file that no other user can read, as a recording has all that was typed.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn write_private(path: &Path, text: &str) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    io::Write::write_all(&mut options.write(true).create_new(true).open(path)?, text.as_bytes())
}
