//! Tests of Boxes, and the example games that they share.

mod handlers;
mod whole_games;

use crate::game::*;

/// The game after `lines` are drawn, each by the player whose turn it is.
fn after(lines: &[Line]) -> Game {
    let mut game = new_game(Player::Green);
    for line in lines {
        let player = game.turn;
        game = place_line(game, player, *line);
    }
    game
}

/// All horizontal lines, and then all vertical ones, row by row. The players win rows in turn.
fn moves_to_a_draw() -> Vec<Line> {
    let mut lines = all_lines();
    lines.sort_by_key(|line| (!line.is_horizontal, line.y, line.x));
    lines
}

/// All horizontal lines, and then all vertical ones, column by column. Green closes every box.
fn moves_to_a_green_win() -> Vec<Line> {
    let mut lines = all_lines();
    lines.sort_by_key(|line| (!line.is_horizontal, line.x, line.y));
    lines
}
