//! The command's side of what the library's `protocol.rs` describes.

use std::cmp::Ordering;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use toml::Table;

use crate::files::read;

const VERSION: i64 = 1;

/// What a copy of the library that speaks our version says of itself.
#[derive(Debug)]
pub struct Declared {
    /// The folder of the page's template and scripts.
    pub page: PathBuf,
}

impl Declared {
    /// Reads the library's `Cargo.toml`.
    pub fn read(manifest: &Path) -> Result<Declared> {
        let table: Table = String::from_utf8(read(manifest)?)?.parse()?;
        let field = |name| table.get("package")?.get("metadata")?.get("universe")?.get(name);
        match field("protocol").and_then(|it| it.as_integer()).unwrap_or(0).cmp(&VERSION) {
            Ordering::Less => bail!(
                "this project's universe library is older than this command: \
                 run `cargo update universe`, or update the copy that it names"
            ),
            Ordering::Greater => bail!(
                "this project's universe library is newer than this command: \
                 install `cargo-universe` again, from where the library is"
            ),
            Ordering::Equal => {}
        }
        let page = field("page").and_then(|it| it.as_str()).context("the library has no page")?;
        Ok(Declared { page: manifest.with_file_name(page) })
    }
}

/// What the library has told of one process, in this folder. A test's bug is a recording there.
pub struct Facts<'a>(pub &'a Path);

impl Facts<'_> {
    pub fn ask(&self, program: &mut Command) {
        program.env("UNIVERSE_FACTS", self.0);
    }

    pub fn cause(&self) -> Option<String> {
        // A submission could put a link or a pipe there.
        let file = self.0.join("cause");
        file.symlink_metadata().ok().filter(|facts| facts.is_file())?;
        fs::read_to_string(file).ok()
    }

    pub fn has_monkey_played(&self) -> bool {
        self.0.join("monkey-played").exists()
    }

    pub fn is_recording_for_others(&self) -> bool {
        self.0.join("recording-is-for-others").exists()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_library_of_our_version_is_taken_and_the_refusal_says_which_to_update() {
        let ours = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("Cargo.toml");
        assert!(Declared::read(&ours).unwrap().page.join("page.html").is_file());
        let file = tempfile::NamedTempFile::new().unwrap();
        for (manifest, cure) in [
            ("package.name = 'universe'", "cargo update universe"),
            ("package.metadata.universe.protocol = 99", "install `cargo-universe` again"),
        ] {
            fs::write(&file, manifest).unwrap();
            assert!(Declared::read(file.path()).unwrap_err().to_string().contains(cure));
        }
    }
}
