//! The journal of `watch`, as a file.

use std::cell::{OnceCell, RefCell};
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::rc::Rc;
use std::{mem, process, thread};

use universe_engine::error::Error;
use universe_engine::session::{Journal, JournalEnd};

use super::watched_folder;

pub fn journal() -> Result<Option<Rc<RefCell<Journal>>>, Error> {
    thread_local!(static JOURNAL: OnceCell<Rc<RefCell<Journal>>> = const { OnceCell::new() });
    let Some(folder) = watched_folder() else { return Ok(None) };
    if let Some(journal) = JOURNAL.with(|cell| cell.get().cloned()) {
        return Ok(Some(journal));
    }
    end_with_the_command(&folder);
    let journal = Rc::new(RefCell::new(open(&folder)?));
    Ok(Some(JOURNAL.with(|cell| cell.get_or_init(|| journal).clone())))
}

fn open(folder: &Path) -> Result<Journal, Error> {
    let path = folder.join("journal");
    let last_words = fs::read_to_string(folder.join("last-words")).ok();
    let bytes = fs::read(&path).unwrap_or_default();
    let file = File::options().create(true).write(true).truncate(false).open(&path);
    let mut file = file.map_err(Error::file("open the journal", &path))?;
    let mut length = bytes.len();
    let mut signs = ["restart", "played"].map(|name| Some(folder.join(name)));
    let store = move |JournalEnd { place, text, wants_restart, has_played }: JournalEnd| {
        for (sign, is_so) in signs.iter_mut().zip([wants_restart, has_played]) {
            if let Some(sign) = sign.take_if(|_| is_so) {
                fs::write(&sign, "").map_err(Error::file("write", &sign))?;
            }
        }
        let mut replace_end = || {
            file.seek(SeekFrom::Start(place as u64))?;
            file.write_all(text.as_bytes())?;
            let end = place + text.len();
            if mem::replace(&mut length, end) > end { file.set_len(end as u64) } else { Ok(()) }
        };
        replace_end().map_err(Error::file("write the journal", &path))
    };
    Ok(Journal::new(String::from_utf8_lossy(&bytes).into_owned(), last_words, Box::new(store)))
}

/// Even a command that is killed lets go of its lock.
fn end_with_the_command(folder: &Path) {
    let Ok(lock) = File::open(folder.join("lock")) else { return };
    let _ = thread::Builder::new().spawn(move || {
        if lock.lock_shared().is_ok() {
            process::exit(0);
        }
    });
}
