//! Player 1 steers QBert, runs the rules, and tells player 2 what came of them.

pub(crate) mod levels;
pub(crate) mod rules;

use universe::prelude::*;

use crate::protocol::{Player1Message, Player2Message};
use crate::shared::draw::draw_game;
use crate::shared::{Game, Hero, Keyboard, Team};

/// What player 1 knows.
#[derive(Clone, Debug, PartialEq)]
pub struct Player1 {
    /// The game as it truly is.
    pub game: Game,
    /// Which keys steer QBert.
    pub keyboard: Keyboard,
}

/// Begins a game, and shows it to player 2.
pub fn start_p1(keyboard: Keyboard) -> Package<Player1> {
    send_update(Player1 { game: rules::new_game(Team::Pair), keyboard })
}

/// Draws the game with QBert's border and keys.
pub fn draw_world_p1(player: &Player1) -> Image {
    draw_game(&player.game, Hero::QBert, player.keyboard)
}

/// Lets a tick pass.
pub fn tick_handler_p1(player: Player1) -> Package<Player1> {
    send_update(Player1 { game: rules::tick(player.game), ..player })
}

/// Moves QBert, if `key` is one of its keys.
pub fn key_handler_p1(player: Player1, key: Key) -> Package<Player1> {
    let game = match player.keyboard.direction(Hero::QBert, key) {
        Some(direction) => rules::hop(player.game, Hero::QBert, direction, 1),
        None => player.game,
    };
    send_update(Player1 { game, ..player })
}

/// Moves RBert as player 2 asks.
pub fn receive_handler_p1(player: Player1, message: Player2Message) -> Package<Player1> {
    let game = match message {
        Player2Message::Move(direction) => rules::hop(player.game, Hero::RBert, direction, 1),
        Player2Message::Jump(direction) => rules::hop(player.game, Hero::RBert, direction, 2),
    };
    send_update(Player1 { game, ..player })
}

/// Packs `player` with the message that tells player 2 how things stand.
fn send_update(player: Player1) -> Package<Player1> {
    let update = Player1Message::Update(player.game.world.clone());
    make_package(player, update)
}
