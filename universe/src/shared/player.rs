//! Whose event it is.

use std::fmt;

use universe_rooms::greeting::MOST_PLAYER_BYTES;

/// One of the players of a shared world. Players are ordered by their numbers, so a
/// `BTreeMap<Player, _>` can hold what each has.
///
/// ```
/// # use universe::shared::*;
/// assert!(Player::sample(0) < Player::sample(1));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player {
    number: usize,
    length: u8,
    name: [u8; MOST_PLAYER_BYTES],
}

impl Player {
    pub(super) fn new(number: usize, name: &str) -> Player {
        let length = name.floor_char_boundary(MOST_PLAYER_BYTES);
        let mut player = Player { number, length: length as u8, name: [0; MOST_PLAYER_BYTES] };
        player.name[..length].copy_from_slice(&name.as_bytes()[..length]);
        player
    }

    /// The player who has `number` in a simulation, with whom a test can call a handler.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// let game = shared_world(None).on_key(|_, player, _| Some(player));
    /// assert_eq!(simulate(game).focus(1).tap('a').state(), Some(Player::sample(1)));
    /// ```
    pub fn sample(number: usize) -> Player {
        Player::new(number, &format!("Player {}", number + 1))
    }

    /// What the player typed on the way in. Two may have typed the same.
    ///
    /// ```
    /// # use universe::shared::*;
    /// assert_eq!(Player::sample(0).name(), "Player 1");
    /// ```
    pub fn name(&self) -> &str {
        str::from_utf8(&self.name[..self.length.into()]).unwrap_or_default()
    }

    /// The lowest number from 0 that nobody had when the player joined. So it is below
    /// [`most_players`](super::SharedWorld::most_players), and can pick a colour.
    ///
    /// ```
    /// # use universe::{prelude::*, shared::*};
    /// assert_eq!([RED, BLUE][Player::sample(1).number()], BLUE);
    /// ```
    pub fn number(&self) -> usize {
        self.number
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} (#{})", self.name(), self.number)
    }
}
