//! The folder of one program's saved data, which has a file for each name.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use universe_engine::store::Storage;

/// Its path, or why there is none.
pub(super) struct Folder(pub Result<PathBuf, String>);

impl Folder {
    fn file(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.0.clone().map_err(io::Error::other)?.join(file_name(name)))
    }
}

/// Differs for each name, even where letter case doesn't count, and is never one like `con.txt`.
fn file_name(name: &str) -> String {
    let mut file = "saved-".to_owned();
    for byte in name.bytes() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b' ' => file.push(char::from(byte)),
            _ => file += &format!("%{byte:02X}"),
        }
    }
    file + ".txt"
}

impl Storage for Folder {
    /// Where the disk has no locks, one copy still works.
    fn take_turn(&mut self) -> Box<dyn Any> {
        let lock = self.0.as_ref().ok().and_then(|folder| {
            fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock"))).ok()
        });
        Box::new(lock.filter(|file| file.lock().is_ok()))
    }

    fn read(&mut self, name: &str) -> io::Result<Option<String>> {
        match self.file(name) {
            Ok(file) if file.exists() => fs::read_to_string(file).map(Some),
            _ => Ok(None),
        }
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        let file = self.file(name)?;
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        let draft = file.with_extension("new");
        let mut new = File::create(&draft)?;
        new.write_all(text.as_bytes())?;
        new.sync_all()?;
        drop(new);
        fs::rename(draft, file)
    }

    fn set_aside(&mut self, name: &str) -> io::Result<String> {
        let file = self.file(name)?;
        let mut places = (1..).map(|number| file.with_extension(format!("old-{number}.txt")));
        let place = places.find(|place| !place.exists()).unwrap_or_default();
        fs::rename(&file, &place)?;
        Ok(place.display().to_string())
    }

    fn place(&self, name: &str) -> String {
        self.file(name).map_or_else(|_| "the data folder".to_owned(), |it| it.display().to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_inside_the_folder() {
        assert_eq!(file_name("best score"), "saved-best score.txt");
        assert_eq!(file_name("../B:é"), "saved-%2E%2E%2F%42%3A%C3%A9.txt");
    }

    #[test]
    fn nothing_that_was_set_aside_is_replaced() {
        let temporary = tempfile::tempdir().unwrap();
        let mut folder = Folder(Ok(temporary.path().join("game")));
        let mut places = Vec::new();
        for text in ["first", "second"] {
            folder.write("best", text).unwrap();
            places.push(folder.set_aside("best").unwrap());
        }
        assert_eq!(folder.read("best").unwrap(), None);
        let texts: Vec<String> = places.iter().map(|it| fs::read_to_string(it).unwrap()).collect();
        assert_eq!(texts, ["first", "second"]);
    }
}
