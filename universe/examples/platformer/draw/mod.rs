//! How the game looks: scenery at the back, then the pieces, and the words in front.

mod helpers;
mod scenery;
mod screens;
mod sprites;
mod themes;

use universe::prelude::*;

use crate::display_control::SCREEN_SIZE;
use crate::game::Game;
use crate::game_piece::{Aspect, GamePiece};
use crate::level::{Level, view};
pub use screens::show_best;
use themes::{THEMES, Theme};

/// The whole window.
pub fn draw(game: &Game) -> Image {
    let (level, theme) = (&game.level, &THEMES[game.spawner.level_number % THEMES.len()]);
    let mut scene = scenery::backdrop(theme, level);
    for piece in level.pieces.iter().filter(|piece| is_in_view(piece, level)) {
        scene = put(sprite(piece, level, theme), piece.center(), level, scene);
    }
    scene = scenery::add_sea(theme, level, scene);
    for puff in &level.puffs {
        scene =
            put(sprites::puff(&puff.of, level.clock - puff.since), puff.of.center(), level, scene);
    }
    screens::add_notice(game, screens::add_hud(game, theme, scene))
}

/// The picture of `piece`, whose middle is the piece's middle.
fn sprite(piece: &GamePiece, level: &Level, theme: &Theme) -> Image {
    match piece.aspect {
        Aspect::Player => sprites::hero(piece, level),
        Aspect::Enemy if piece.massive => sprites::beetle(piece, level.clock),
        Aspect::Enemy => sprites::bat(level.clock),
        Aspect::Solid => scenery::platform(piece, theme),
        Aspect::Goal => sprites::flag(level.clock),
    }
}

/// Whether `piece` is in the window, or nearly so.
fn is_in_view(piece: &GamePiece, level: &Level) -> bool {
    let away = piece.center() - (view(level) + SCREEN_SIZE / 2);
    let reach = (piece.size + SCREEN_SIZE) / 2 + make_posn(40, 40);
    away.x.abs() < reach.x && away.y.abs() < reach.y
}

/// Adds `image` to `scene`, at the whole pixel where `center`, a place in the level, is seen.
fn put(image: Image, center: Posn, level: &Level, scene: Image) -> Image {
    let seen = center - view(level);
    place_image(image, seen.x.round(), seen.y.round(), scene)
}
