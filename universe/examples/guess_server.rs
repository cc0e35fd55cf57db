//! Guesses the number that a player thinks of, from 0 to 100.
//!
//! `cargo run --example guess_server`
//!
//! The player runs `guess_client`, or the client from chapter 13 of *Realm of Racket*.

use universe::prelude::*;

/// The numbers that are still possible.
#[derive(Clone, Copy, Debug)]
struct Range {
    low: u32,
    high: u32,
}

/// Where the player's number lies from the last guess: `"up"` or `"down"`.
#[derive(Message)]
#[message(string)]
enum Hint {
    Up,
    Down,
}

/// `None` while nobody plays.
type Game = Option<Range>;

fn main() {
    universe(None).on_new(welcome).on_msg(narrow).on_disconnect(|_, _| None).run();
}

/// Starts a game, or drops the newcomer if one is going on.
fn welcome(game: Game, newcomer: IWorld) -> Bundle<Game> {
    match game {
        None => guess(Range { low: 0, high: 100 }, newcomer),
        Some(_) => make_bundle(game, [], [newcomer]),
    }
}

/// Rules out the numbers that the hint excludes, and guesses again.
fn narrow(game: Game, player: IWorld, hint: Hint) -> Bundle<Game> {
    let Some(range) = game else { return game.into() };
    let rest = match hint {
        Hint::Up => Range { low: range.high.min(middle(range) + 1), ..range },
        Hint::Down => Range { high: range.low.max(middle(range).saturating_sub(1)), ..range },
    };
    guess(rest, player)
}

/// Sends the player the middle of the range.
fn guess(range: Range, player: IWorld) -> Bundle<Game> {
    make_bundle(Some(range), [make_mail(player, middle(range))], [])
}

/// The number half-way through the range, rounded down.
fn middle(range: Range) -> u32 {
    range.low.midpoint(range.high)
}
