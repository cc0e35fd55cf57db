//! A student's program, as the page sends it and as the store keeps it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::files;

pub const ROOT: &str = "src/main.rs";
const MOST_FILES: usize = 100;
const MOST_CODE_BYTES: usize = 300_000;
pub const MOST_ASSET_BYTES: usize = 10_000_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    pub name: String,
    /// By paths such as `src/main.rs`.
    pub files: BTreeMap<String, String>,
    /// By paths such as `assets/ship.png`, in base64.
    #[serde(default)]
    pub assets: BTreeMap<String, String>,
}

impl Program {
    /// Refuses one that is past a limit, or has a file that would lie elsewhere.
    pub fn check(&self) -> Result<()> {
        let count = self.files.len() + self.assets.len();
        ensure!(count <= MOST_FILES, "a program may have {MOST_FILES} files, and this has {count}");
        let code = self.files.values().map(String::len).sum::<usize>();
        ensure!(
            code <= MOST_CODE_BYTES,
            "a program may have 300 KB of code, and this has {} KB",
            code / 1000
        );
        let assets = self.assets.values().map(|it| it.len() / 4 * 3).sum::<usize>();
        ensure!(
            assets <= MOST_ASSET_BYTES,
            "a program may have 10 MB of assets, and this has {} KB",
            assets / 1000
        );
        ensure!(self.name.chars().count() <= 100, "a program's name may have 100 letters");
        ensure!(self.files.contains_key(ROOT), "a program needs the file {ROOT}");
        for path in self.files.keys() {
            let is_code = is_plain_path(path, "src") && path.ends_with(".rs");
            ensure!(is_code, "a file of code must be like src/name.rs, but one is {path:?}");
        }
        for path in self.assets.keys() {
            ensure!(
                is_plain_path(path, "assets"),
                "an asset must be like assets/name.png, but one is {path:?}"
            );
        }
        Ok(())
    }

    pub fn decoded_assets(&self) -> Result<Vec<(&str, Vec<u8>)>> {
        let mut decoded = Vec::new();
        for (path, text) in &self.assets {
            let bytes =
                BASE64_STANDARD.decode(text).with_context(|| format!("{path:?} is not base64"))?;
            decoded.push((path.as_str(), bytes));
        }
        Ok(decoded)
    }

    pub fn write_in(&self, folder: &Path) -> Result<()> {
        self.files.iter().try_for_each(|(path, text)| files::write(&folder.join(path), text))?;
        self.decoded_assets()?
            .iter()
            .try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))
    }
}

fn is_plain_path(path: &str, folder: &str) -> bool {
    let is_plain = |part: &str| {
        let is_special = |c: char| c.is_control() || "\\:*?\"<>|".contains(c);
        !part.is_empty() && !part.starts_with('.') && !part.contains(is_special)
    };
    let inner = path.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/'));
    path.len() <= 200 && inner.is_some_and(|inner| inner.split('/').all(is_plain))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_can_lie_only_in_its_folder() {
        let with = |path: &str| {
            let files = [ROOT, path].map(|path| (path.to_owned(), String::new())).into();
            Program { files, ..Program::default() }.check().is_ok()
        };
        assert!(with("src/draw/café au lait.rs"));
        for path in
            ["src/../a.rs", "/src/a.rs", "src//a.rs", "src/..\\a.rs", "build.rs", "src/c:a.rs"]
        {
            assert!(!with(path), "{path}");
        }
    }
}
