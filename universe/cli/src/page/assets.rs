//! Finds the files that go into a page.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

/// A browser holds the whole page in memory several times over while it loads.
const MOST_BYTES: u64 = 100_000_000;

/// The files in `assets/` of `project`, but for hidden ones, each with a name such as
/// `assets/ship.png`.
pub fn assets(project: &Path) -> Result<Vec<(String, PathBuf)>> {
    let folder = project.join("assets");
    let mut files = Vec::new();
    if !folder.is_dir() {
        return Ok(files);
    }
    // The folder may be spelt `Assets`, where letter case makes no difference.
    let inside = match folder.is_symlink() {
        true => project.canonicalize()?.join("assets"),
        false => folder.canonicalize()?,
    };
    let is_visible = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let mut bytes = 0;
    for entry in WalkDir::new(&folder).follow_links(true).into_iter().filter_entry(is_visible) {
        let entry = entry?;
        let name = entry.path().strip_prefix(project)?.to_string_lossy().replace('\\', "/");
        if entry.path().is_symlink() {
            let place = entry.path().canonicalize()?;
            ensure!(
                place.starts_with(&inside),
                "{name:?} is a link to {:?}, which is outside `assets/`. If everyone who gets the \
                 page may have that, put a copy in the link's place",
                dunce::simplified(&place)
            );
        }
        if entry.file_type().is_file() {
            bytes += entry.metadata()?.len();
            ensure!(
                bytes <= MOST_BYTES,
                "a page takes {} MB of assets, and {name} goes past that: shrink or move some",
                MOST_BYTES / 1_000_000
            );
            files.push((name, entry.into_path()));
        }
    }
    Ok(files)
}
