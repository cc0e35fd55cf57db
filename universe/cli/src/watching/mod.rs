//! Builds a program after each edit, and hands each build to the game that is running.
//!
//! The library carries the game from one build to the next, in its `session`.

mod edits;
mod in_tab;
mod in_window;

use std::time::Duration;

use anyhow::Result;

use edits::Edits;
pub use in_tab::InTab;
pub use in_window::InWindow;

use crate::build::{Built, CompileError, Profile, build};
use crate::cache;
use crate::target::Target;

/// How often the game is looked at between edits.
const POLL: Duration = Duration::from_millis(30);

/// Where the game is played.
pub trait Game {
    const PROFILE: Profile;
    /// Goes on under a new build.
    fn replace(&mut self, built: &Built, target: &Target) -> Result<()>;
    /// Shows `error` over the game of the last good build, until the next `replace`.
    fn show_error(&mut self, error: &str) -> Result<()>;
    /// Sees to what has happened in the game, and says whether the user has left it.
    fn has_been_closed(&mut self) -> Result<bool>;
}

pub fn watch<G: Game>(target: &Target, mut game: G) -> Result<()> {
    let mut edits = Edits::new(&target.folder)?;
    cache::restore(target, G::PROFILE);
    let mut is_stored = false;
    loop {
        match build(target, G::PROFILE) {
            Ok(built) => {
                if let Err(error) = game.replace(&built, target) {
                    eprintln!("error: {error:#}");
                    game.show_error(&format!("error: {error:#}"))?;
                }
                edits.follow_sources_of(&built.program);
                if !is_stored {
                    cache::store(target, G::PROFILE);
                    is_stored = true;
                }
            }
            Err(error) => {
                let error: CompileError = error.downcast()?;
                eprintln!("watch: {error}. Mend it, and save.");
                match error.first_error.as_str() {
                    "" => game.show_error(&format!("{error}; the terminal says why"))?,
                    first_error => game.show_error(first_error)?,
                }
            }
        }
        while !edits.wait(POLL) {
            if game.has_been_closed()? {
                return Ok(());
            }
        }
    }
}
