//! The command's side of what the library's `protocol.rs` describes.

use std::cmp::Ordering;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use toml::Table;

use crate::files::read;

const VERSION: i64 = 2;
/// No fact is larger.
const MOST_BYTES: u64 = 20_000_000;

/// What a copy of the library that speaks our version says of itself.
#[derive(Clone, Debug)]
pub struct Declared {
    /// The folder of the page's template and scripts.
    pub page: PathBuf,
    /// That of its `Cargo.toml`, which has its other crates in it.
    pub folder: PathBuf,
    /// Where its docs and its games are, unless it came without them.
    pub repository: PathBuf,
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
        let repository = field("repository").and_then(|it| it.as_str()).unwrap_or_default();
        let [page, folder, repository] =
            [page, "", repository].map(|it| manifest.with_file_name(it));
        Ok(Declared { page, folder, repository })
    }
}

/// What the library has told of one process, in this folder. A test's bug is a recording there.
pub struct Facts<'a>(pub &'a Path);

impl Facts<'_> {
    pub fn ask(&self, program: &mut Command) {
        program.env("UNIVERSE_FACTS", self.0);
    }

    pub fn cause(&self) -> Option<String> {
        self.text("cause")
    }

    /// The keys of the pieces of code that have run.
    pub fn reached(&self) -> Vec<String> {
        self.text("reached").unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// The place of a test's panic, and its message.
    pub fn panic(&self) -> Option<(String, String)> {
        let text = self.text("panic")?;
        text.split_once('\n').map(|(place, message)| (place.to_owned(), message.to_owned()))
    }

    /// What a test got, and what it expected.
    pub fn values(&self) -> Option<(String, String)> {
        self.text("got").zip(self.text("expected"))
    }

    /// PNG files of those two and of their difference, or none.
    pub fn pictures(&self) -> Vec<Vec<u8>> {
        let all = (0..3).map(|index| self.bytes(&format!("picture-{index}")));
        all.collect::<Option<_>>().unwrap_or_default()
    }

    /// The port on which a hosted program listens, once it does.
    pub fn port(&self) -> Option<u16> {
        self.text("listening")?.strip_suffix('\n')?.parse().ok()
    }

    pub fn has_no_server(&self) -> bool {
        self.0.join("has-no-server").exists()
    }

    pub fn is_showing(&self) -> bool {
        self.0.join("showing").exists()
    }

    fn text(&self, name: &str) -> Option<String> {
        String::from_utf8(self.bytes(name)?).ok()
    }

    fn bytes(&self, name: &str) -> Option<Vec<u8>> {
        // A submission could put a link or a pipe there.
        let file = self.0.join(name);
        file.symlink_metadata().ok().filter(|it| it.is_file() && it.len() <= MOST_BYTES)?;
        fs::read(file).ok()
    }

    pub fn has_monkey_played(&self) -> bool {
        self.0.join("monkey-played").exists()
    }

    pub fn has_handlers(&self) -> bool {
        self.0.join("has-handlers").exists()
    }

    /// Whether a call of `run` was under way when the process ended.
    pub fn was_running(&self) -> bool {
        self.text("running").is_some_and(|it| it == "true")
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
