//! Gives a project the versions of other crates that its library was tested with.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;
use crate::library::Library;
use crate::target::metadata;

/// Writes the `Cargo.lock` of `project`. It starts as the library's own, and cargo keeps each
/// version in that which the project needs.
pub fn write(project: &Path, library: &Library) -> Result<()> {
    let folder = match library {
        Library::Path(folder) => folder.clone(),
        Library::Git { .. } => fetch(project)?,
    };
    // A built package has it beside its manifest, and the repository one folder up.
    let mut places = folder.ancestors().take(2).map(|folder| folder.join("Cargo.lock"));
    let lock = places.find_map(|file| fs::read(file).ok());
    let lock = lock.with_context(|| format!("{} has no Cargo.lock", folder.display()))?;
    files::write(&project.join("Cargo.lock"), lock)?;
    // If this fails for want of a network, the first build does the same.
    let _ = fetch(project);
    Ok(())
}

/// Has cargo complete the lock file and download the crates. Gives the library's folder.
fn fetch(project: &Path) -> Result<PathBuf> {
    let metadata = metadata(project, "--filter-platform=host-tuple")?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let library = packages.find(|package| package["name"] == "universe");
    let manifest = library.and_then(|package| package["manifest_path"].as_str());
    let folder = manifest.map(Path::new).and_then(Path::parent);
    Ok(folder.context("cargo found no universe library")?.to_owned())
}
