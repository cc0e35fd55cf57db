//! Rooms of any size, whose seats are numbers.

use std::fmt::Debug;

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::Pairing;
use super::seat::BY_NUMBER;

/// A server with rooms that has not run yet, whose games are `G`. [`rooms`] makes one.
pub type Rooms<G> = Pairing<G, usize>;

/// Starts to describe a server that fills rooms of `size` worlds as they come, and gives each room
/// the state that `new_game` returns.
///
/// It is [`pairing`](crate::pairing) for any number of players, and has the same clauses. A seat is
/// a `usize`, from 0 in the order of arrival. A room ends, and its worlds are dropped, when one of
/// them goes, or when one of its handlers stops or panics. All other rooms play on.
///
/// With no `on_msg` it relays each message to all the other seats.
///
/// ```
/// use universe::{game::*, prelude::*};
///
/// /// Adds a player's points to the room's total, and tells the next player.
/// fn add(total: u32, from: usize, points: u32) -> Bundle<u32, usize> {
///     Bundle::from(total + points).send((from + 1) % 3, total + points)
/// }
///
/// let server = rooms(3, || 100).on_msg(add).into_universe();
/// let worlds = vec![big_bang(0).register(LOCALHOST).on_receive(|_, total: u32| total); 3];
/// assert_eq!(simulate((server, worlds)).tick().send(5).tick().state().1, [0, 105, 0]);
/// ```
#[track_caller]
pub fn rooms<G, F>(size: impl Number, new_game: F) -> Rooms<G>
where
    G: Clone + Debug + 'static, // write #[derive(Clone, Debug)] above your game's type
    F: Fn() -> G + 'static,     // give the function itself: rooms(4, new_game), with no ()
{
    let size = Arguments("rooms").count("size", size, 1) as usize;
    Pairing::new("rooms", size, BY_NUMBER, new_game)
}

impl<G> Rooms<G> {
    /// Lets a room play on as long as `worlds` of its worlds remain, rather than only while it is
    /// full. An empty seat stays empty, and mail for it goes nowhere.
    ///
    /// ```
    /// # use universe::{game::*, prelude::*};
    /// let server = rooms(3, || "on").play_on_with(2).into_universe();
    /// let mut run = simulate((server, vec![big_bang(()).register(LOCALHOST); 3]));
    /// assert_eq!(run.tick().focus(1).disconnect().tick().state().0.games().count(), 1);
    /// assert_eq!(run.focus(2).disconnect().tick().state().0.games().count(), 0);
    /// ```
    #[track_caller]
    pub fn play_on_with(self, worlds: impl Number) -> Self {
        let arguments = Arguments("play_on_with");
        let fewest_worlds = arguments.count("worlds", worlds, 1) as usize;
        if fewest_worlds > self.size {
            let rule = format!("at most the room's size, {}", self.size);
            arguments.refuse("worlds", &rule, &fewest_worlds);
        }
        Pairing { fewest_worlds, ..self }
    }
}
