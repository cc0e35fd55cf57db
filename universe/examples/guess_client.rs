//! Think of a number from 0 to 100, and steer a server's guesses towards it.
//!
//! `cargo run --example guess_client`
//!
//! First start `guess_server`, or the server from chapter 13 of *Realm of Racket*.

use universe::prelude::*;

/// The server's latest guess, or `None` before the first.
type Guess = Option<u32>;

fn main() {
    let last = big_bang(None)
        .name("Guess my number")
        .register(LOCALHOST)
        .on_receive(|_, number: u32| Some(number))
        .on_key(answer)
        .to_draw(draw)
        .run();
    if let Some(number) = last {
        println!("The last guess was {number}.");
    }
}

/// Tells the server which way to go, or ends the game.
fn answer(guess: Guess, key: Key) -> Package<Guess> {
    match key {
        Key::Up => make_package(guess, "up"),
        Key::Down => make_package(guess, "down"),
        Key::Char('=') => stop_with(guess),
        _ => guess.into(),
    }
}

/// Shows the guess above the keys to press.
fn draw(guess: &Guess) -> Image {
    let number = match guess {
        Some(number) => text(number.to_string(), 72, RED),
        None => text("?", 72, GRAY),
    };
    let help = text("↑ higher     ↓ lower     = that's it", 16, BLACK);
    overlay([above([number, help]), empty_scene(320, 160)])
}
