//! How a game looks. Every picture is made of the library's shapes and text.

mod actors;
mod characters;
mod controls;
mod pyramid;
mod screens;
mod style;

use universe::prelude::*;

pub use screens::{draw_title, with_banner, with_best, with_notice};

use super::{Game, Hero, Keyboard};

/// The whole window of the player who steers `hero`.
pub fn draw_game(game: &Game, hero: Hero, keyboard: Keyboard) -> Image {
    let scene = actors::with_board_and_actors(game, hero, screens::sky());
    let scene = screens::with_status(game, scene);
    let scene = controls::with_controls(game.team, hero, keyboard, scene);
    screens::with_border(style::hero_color(hero), scene)
}
