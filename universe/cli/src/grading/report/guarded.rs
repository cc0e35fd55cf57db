//! A file that is written again and again, while the teacher may have it open.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;

const MOST_TRIES: u32 = 20;

/// If it is held open, or someone has typed into it, it is left alone and another is begun.
pub struct Guarded {
    first: PathBuf,
    number: u32,
    written: Option<Vec<u8>>,
}

impl Guarded {
    pub fn new(file: PathBuf) -> Guarded {
        Guarded { first: file, number: 1, written: None }
    }

    pub fn path(&self) -> PathBuf {
        numbered(&self.first, self.number)
    }

    pub fn write(&mut self, bytes: Vec<u8>) -> Result<()> {
        loop {
            let file = self.path();
            if !file.exists() || (self.written.is_some() && fs::read(&file).ok() == self.written) {
                match files::replace(&file, &bytes) {
                    Ok(()) => break,
                    Err(error) if !file.exists() || self.number >= MOST_TRIES => return Err(error),
                    Err(_) => {}
                }
            }
            (self.number, self.written) = (self.number + 1, None);
        }
        self.written = Some(bytes);
        Ok(())
    }
}

/// `grades.csv` itself, and then `grades-2.csv` and so on.
fn numbered(file: &Path, number: u32) -> PathBuf {
    let (stem, extension) =
        (file.file_stem().unwrap_or_default(), file.extension().unwrap_or_default());
    match number {
        1 => file.to_owned(),
        _ => file.with_file_name(format!("{}-{number}.{}", stem.display(), extension.display())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_typed_into_or_cannot_be_replaced_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let mut file = Guarded::new(folder.path().join("grades.csv"));
        file.write(b"one".into()).unwrap();
        file.write(b"two".into()).unwrap();
        assert_eq!(text("grades.csv"), "two");
        fs::write(file.path(), "typed").unwrap();
        file.write(b"three".into()).unwrap();
        assert_eq!([text("grades.csv"), text("grades-2.csv")], ["typed", "three"]);
        fs::remove_file(file.path()).unwrap();
        fs::create_dir(file.path()).unwrap();
        file.write(b"four".into()).unwrap();
        assert_eq!(text("grades-3.csv"), "four");
    }
}
