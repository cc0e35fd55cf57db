//! Which key steers whom.

use universe::prelude::*;

use super::{Direction, Hero};

/// How a player gets at the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyboard {
    /// Both players type on one keyboard, and each has four letters.
    Shared,
    /// The player is alone at a keyboard, and has the arrows too.
    Own,
    /// A bot plays.
    Unused,
}

/// While this is held, RBert jumps.
pub const JUMP_KEY: Key = Key::Space;
/// This pauses a solo game.
pub const PAUSE_KEY: char = 'P';
/// This turns the sound off, and on again.
pub const MUTE_KEY: char = 'M';
/// In the order of [`Direction::ALL`]. They are the diagonals, turned an eighth to the left.
const ARROWS: [Key; 4] = [Key::Left, Key::Up, Key::Down, Key::Right];
/// In the order of [`Direction::ALL`].
pub const DIAGONALS: [&str; 4] = ["↖", "↗", "↙", "↘"];

/// The letters of `hero`, in the order of [`Direction::ALL`]. They lie as the diagonals do.
pub fn letters(hero: Hero) -> [char; 4] {
    match hero {
        Hero::QBert => ['Q', 'W', 'A', 'S'],
        Hero::RBert => ['I', 'O', 'K', 'L'],
    }
}

/// A button for each letter of `hero`. A phone lays each where the arrow of its label points.
fn pad(hero: Hero, labels: [&str; 4]) -> Vec<(Key, &str)> {
    let mut buttons = Vec::new();
    for (letter, label) in letters(hero).into_iter().zip(labels) {
        buttons.push((Key::Char(letter).lowercase(), label));
    }
    buttons
}

impl Keyboard {
    /// The buttons that a phone shows to the player of `hero`.
    pub(crate) fn buttons(self, hero: Hero) -> Vec<(Key, &'static str)> {
        let jump = vec![(JUMP_KEY, "Hold to jump")];
        match (self, hero) {
            (Keyboard::Own, Hero::QBert) => pad(hero, DIAGONALS),
            (Keyboard::Own, Hero::RBert) => [pad(hero, DIAGONALS), jump].concat(),
            // A phone has room for one of the two windows, so each has the buttons of both.
            (Keyboard::Shared, _) => {
                let qbert = pad(Hero::QBert, ["↖QBert", "↗QBert", "↙QBert", "↘QBert"]);
                let rbert = pad(Hero::RBert, ["↖RBert", "↗RBert", "↙RBert", "↘RBert"]);
                [qbert, rbert, jump].concat()
            }
            (Keyboard::Unused, _) => Vec::new(),
        }
    }

    /// Where `key` sends `hero`, if anywhere.
    pub(crate) fn direction(self, hero: Hero, key: Key) -> Option<Direction> {
        let place = match (self, key) {
            (Keyboard::Shared | Keyboard::Own, Key::Char(typed)) => {
                letters(hero).iter().position(|letter| letter.eq_ignore_ascii_case(&typed))
            }
            (Keyboard::Own, _) => ARROWS.iter().position(|&arrow| arrow == key),
            _ => None,
        };
        place.map(|place| Direction::ALL[place])
    }
}
