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
    let (mut last, mut is_stored) = (None, false);
    loop {
        match build_again(target, G::PROFILE, &mut last, &mut edits) {
            Ok(built) => {
                if let Err(error) = game.replace(built, target) {
                    eprintln!("error: {error:#}");
                    game.show_error(&format!("error: {error:#}"))?;
                }
                if !std::mem::replace(&mut is_stored, true) {
                    cache::store(target, G::PROFILE);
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

/// After an edit of the program's own code alone, rustc is enough. `last` is cargo's latest build.
fn build_again<'a>(
    target: &Target,
    profile: Profile,
    last: &'a mut Option<Built>,
    edits: &mut Edits,
) -> Result<&'a Built> {
    let needs_cargo = edits.take_need_for_cargo();
    let earlier = last.take().filter(|built| built.call.is_some() && !needs_cargo);
    let (built, sources) = match earlier {
        Some(built) => {
            let built = last.insert(built);
            (&*built, built.call.as_ref().expect("it was just seen").repeat(&built.program)?)
        }
        None => {
            let built = last.insert(build(target, profile)?);
            (&*built, built.program.with_extension("d"))
        }
    };
    edits.follow_sources_in(&sources);
    Ok(built)
}
