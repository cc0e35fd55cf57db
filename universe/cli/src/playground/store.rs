//! What outlasts the server: its key, and the shared programs. Several servers may share one store.
//!
//! | File | Holds |
//! | --- | --- |
//! | `key` | The key. A new one is made if there is none |
//! | `programs/ID.json` | `version`, and a program's `name`, `files` and `assets` |
//! | `programs/ID.html.gz` | Its page, which needs nothing else, and so plays whatever changes later |

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::program::Program;
use crate::files;

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 5_000_000_000;
/// None looks like another on a board.
const LETTERS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const WORD_LENGTH: usize = 10;

pub struct Store {
    folder: PathBuf,
    most_bytes: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    program: Program,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Store> {
        let made = fs::create_dir_all(folder.join("programs"));
        made.with_context(|| {
            format!("cannot make {}; name another with --data", folder.display())
        })?;
        Ok(Store { folder: folder.to_owned(), most_bytes: MOST_BYTES })
    }

    pub fn key(&self) -> Result<String> {
        let file = self.folder.join("key");
        if !file.exists() {
            let mut chance = [0; WORD_LENGTH];
            getrandom::fill(&mut chance).map_err(|error| anyhow!("cannot make a key: {error}"))?;
            // Only its owner can read it. If another server has just made one, that one counts.
            let mut new = tempfile::NamedTempFile::new_in(&self.folder)?;
            writeln!(new, "{}", word_of(&chance))?;
            let _ = new.persist_noclobber(&file);
        }
        let key = String::from_utf8_lossy(&files::read(&file)?).trim().to_lowercase();
        let is_fit = key.len() >= 8 && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        ensure!(
            is_fit,
            "{} must have 8 or more letters, digits or dashes; or delete it",
            file.display()
        );
        Ok(key)
    }

    pub fn id_of(program: &Program) -> String {
        word_of(&Sha256::digest(serde_json::to_vec(program).expect("it is plain data")))
    }

    pub fn has(&self, id: &str) -> bool {
        self.file(id, "json").is_some_and(|file| file.exists())
    }

    /// The page goes first, so that a program which is there is whole.
    pub fn add(&self, program: &Program, page: &[u8]) -> Result<()> {
        let sizes =
            fs::read_dir(self.folder.join("programs"))?.flatten().flat_map(|it| it.metadata());
        let is_full = sizes.map(|it| it.len()).sum::<u64>() + page.len() as u64 > self.most_bytes;
        ensure!(
            !is_full,
            "this playground's store is full. Download your program, and tell its owner"
        );
        let file = |ending| self.file(&Store::id_of(program), ending).expect("it is an id");
        files::replace(&file("html.gz"), page)?;
        files::replace(
            &file("json"),
            serde_json::to_vec(&Stored { version: VERSION, program: program.clone() })?,
        )
    }

    pub fn program(&self, id: &str) -> Result<Option<Program>> {
        let Some(bytes) = self.file(id, "json").and_then(|file| fs::read(file).ok()) else {
            return Ok(None);
        };
        let version = serde_json::from_slice::<serde_json::Value>(&bytes)?["version"].as_u64();
        ensure!(version == Some(VERSION.into()), "this program was shared by a newer playground");
        Ok(Some(serde_json::from_slice::<Stored>(&bytes)?.program))
    }

    /// It is gzip.
    pub fn page(&self, id: &str) -> Option<Vec<u8>> {
        fs::read(self.file(id, "html.gz")?).ok()
    }

    fn file(&self, id: &str, ending: &str) -> Option<PathBuf> {
        let id = id.to_lowercase();
        let is_id = id.len() == WORD_LENGTH && id.bytes().all(|letter| LETTERS.contains(&letter));
        is_id.then(|| self.folder.join(format!("programs/{id}.{ending}")))
    }
}

fn word_of(bytes: &[u8]) -> String {
    bytes[..WORD_LENGTH]
        .iter()
        .map(|byte| char::from(LETTERS[usize::from(*byte) % LETTERS.len()]))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_and_a_later_one_says_so() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let write = |text: &str| {
            files::write(&folder.path().join("programs/22222aaaaa.json"), text).unwrap()
        };
        write(include_str!("store-version-1.json"));
        let program = store.program("22222AAAAA").unwrap().unwrap();
        assert_eq!((&*program.name, &*program.files["src/main.rs"]), ("Café", "fn main() {}\n"));
        assert_eq!(program.decoded_assets().unwrap(), [("assets/a.txt", b"hi".to_vec())]);
        write(r#"{"version": 2}"#);
        assert!(store.program("22222aaaaa").unwrap_err().to_string().contains("newer"));
    }

    #[test]
    fn a_second_server_has_the_same_key_and_programs_and_a_full_store_refuses() {
        let folder = tempfile::tempdir().unwrap();
        let [first, mut second] = [(); 2].map(|()| Store::open(folder.path()).unwrap());
        assert_eq!(first.key().unwrap(), second.key().unwrap());
        let program = Program { name: "a".into(), ..Program::default() };
        first.add(&program, b"page").unwrap();
        assert_eq!(second.page(&Store::id_of(&program)).unwrap(), b"page");
        assert!(second.page("../key").is_none());
        second.most_bytes = 20;
        assert!(second.add(&Program::default(), b"page").unwrap_err().to_string().contains("full"));
    }
}
