//! The server. It pairs players and passes their messages on, and knows no rule of the game.

use universe::prelude::*;

use crate::protocol::{Player1Message, Player2Message, ServerMessage};

/// The server, ready to be given a port and run.
///
/// ```
/// use universe::prelude::*;
///
/// let player = big_bang(String::new()).register(LOCALHOST).on_receive(|_, seat: String| seat);
/// let (_, seats) = simulate((qbert::server(), vec![player; 3])).tick().state();
/// assert_eq!(seats, ["p1", "p2", ""]);
/// ```
pub fn server() -> Universe<Lobby<()>> {
    pairing(|| ())
        .on_start(assign_seats)
        .on_msg(relay)
        .reply_while_waiting(ServerMessage::Invalid)
        .into_universe()
}

/// Tells each of a new pair which player it is.
fn assign_seats(game: ()) -> Bundle<(), Seat> {
    Bundle::from(game).send(Seat::First, ServerMessage::P1).send(Seat::Second, ServerMessage::P2)
}

/// Passes `message` to the partner if that seat may send it, and otherwise refuses it.
fn relay(game: (), from: Seat, message: Sexp) -> Bundle<(), Seat> {
    let is_allowed = match from {
        Seat::First => Player1Message::from_sexp(&message).is_ok(),
        Seat::Second => Player2Message::from_sexp(&message).is_ok(),
    };
    if is_allowed {
        Bundle::from(game).send(from.other(), message)
    } else {
        Bundle::from(game).send(from, ServerMessage::Invalid)
    }
}
