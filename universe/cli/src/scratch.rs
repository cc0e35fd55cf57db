//! A command's temporary folder. One that a killed command has left is removed by the next.

use std::fs::{self, File};
use std::path::Path;
use std::{env, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::files;

const PREFIX: &str = "universe-command-";
/// It is locked for as long as the command runs.
const LOCK: &str = "lock";

/// No other user can look into it. The fields are dropped in this order, which Windows needs.
pub struct Scratch {
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Scratch> {
        Scratch::new_in(&env::temp_dir()).context("cannot make a temporary folder")
    }

    fn new_in(parent: &Path) -> io::Result<Scratch> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir_in(parent)?;
        // It gets its name once it is locked, or another command could find it free.
        let unnamed = folder.path().join("new-lock");
        let lock = File::create(&unnamed)?;
        lock.lock()?;
        fs::rename(unnamed, folder.path().join(LOCK))?;
        for other in fs::read_dir(parent)?.flatten() {
            let is_ours = other.file_name().to_string_lossy().starts_with(PREFIX)
                && files::have_one_owner(&other.path(), folder.path());
            let is_free =
                || File::open(other.path().join(LOCK)).is_ok_and(|it| it.try_lock().is_ok());
            if is_ours && is_free() {
                let _ = fs::remove_dir_all(other.path());
            }
        }
        Ok(Scratch { _lock: lock, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_folder_whose_command_is_gone_is_removed() {
        let parent = tempfile::tempdir().unwrap();
        let new = || Scratch::new_in(parent.path()).unwrap();
        let (living, Scratch { _lock: lock, folder }) = (new(), new());
        let (killed, foreign) = (folder.keep(), parent.path().join("other").join(LOCK));
        lock.unlock().unwrap();
        files::write(&foreign, "").unwrap();
        new();
        assert!(living.path().exists() && foreign.exists() && !killed.exists());
    }

    #[cfg(unix)]
    #[test]
    fn no_other_user_can_reach_the_journal_which_has_all_that_was_typed() {
        use std::os::unix::fs::PermissionsExt;
        let scratch = Scratch::new().unwrap();
        assert_eq!(fs::metadata(scratch.path()).unwrap().permissions().mode() & 0o777, 0o700);
    }
}
