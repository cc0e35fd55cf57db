//! The rules of dots and boxes, which the server and the clients share.

use std::cmp::Ordering;

use universe::prelude::*;

/// One of the two players.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Player {
    Green,
    Blue,
}

/// The line that runs right from the dot in column `x` and row `y`, or else down from it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub is_horizontal: bool,
    pub x: usize,
    pub y: usize,
}

/// One game. Each grid is a list of rows, so it is read as `grid[y][x]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub turn: Player,
    /// Who closed each box.
    pub owner: [[Option<Player>; SIZE]; SIZE],
    /// Which horizontal lines are drawn.
    pub board_h: [[bool; SIZE]; SIZE + 1],
    /// Which vertical lines are drawn.
    pub board_v: [[bool; SIZE + 1]; SIZE],
    /// Who had the first turn.
    pub opener: Player,
    /// Who has asked for another game, once this one is over.
    pub wants_rematch: Option<Player>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    WonBy(Player),
    Draw,
}

/// How many boxes lie along each side of the board.
pub const SIZE: usize = 6;

/// An empty board, on which `opener` moves first.
pub fn new_game(opener: Player) -> Game {
    Game {
        turn: opener,
        owner: [[None; SIZE]; SIZE],
        board_h: [[false; SIZE]; SIZE + 1],
        board_v: [[false; SIZE + 1]; SIZE],
        opener,
        wants_rematch: None,
    }
}

/// Whether it is `player`'s turn, and `line` is on the board and still free.
pub fn is_legal(game: &Game, player: Player, line: Line) -> bool {
    player == game.turn && is_on_board(line) && !is_drawn(game, line)
}

/// The game after `player` draws `line`. An illegal move changes nothing.
pub fn place_line(mut game: Game, player: Player, line: Line) -> Game {
    if !is_legal(&game, player, line) {
        return game;
    }
    if line.is_horizontal {
        game.board_h[line.y][line.x] = true;
    } else {
        game.board_v[line.y][line.x] = true;
    }
    game.turn = opponent(player);
    for (x, y) in all_boxes() {
        if game.owner[y][x].is_none() && is_closed(&game, x, y) {
            game.owner[y][x] = Some(player);
            game.turn = player;
        }
    }
    game
}

/// How the game ended, if every box is closed.
pub fn outcome(game: &Game) -> Option<Outcome> {
    let (green, blue) = (score(game, Player::Green), score(game, Player::Blue));
    if green + blue < SIZE * SIZE {
        return None;
    }
    match green.cmp(&blue) {
        Ordering::Greater => Some(Outcome::WonBy(Player::Green)),
        Ordering::Less => Some(Outcome::WonBy(Player::Blue)),
        Ordering::Equal => Some(Outcome::Draw),
    }
}

/// How many boxes `player` has closed.
pub fn score(game: &Game, player: Player) -> usize {
    game.owner.iter().flatten().filter(|owner| **owner == Some(player)).count()
}

/// The other player.
pub fn opponent(player: Player) -> Player {
    match player {
        Player::Green => Player::Blue,
        Player::Blue => Player::Green,
    }
}

/// Whether `line`, which must be on the board, has been drawn.
pub fn is_drawn(game: &Game, line: Line) -> bool {
    if line.is_horizontal { game.board_h[line.y][line.x] } else { game.board_v[line.y][line.x] }
}

/// Whether both ends of `line` are dots of the board.
fn is_on_board(line: Line) -> bool {
    if line.is_horizontal {
        line.x < SIZE && line.y <= SIZE
    } else {
        line.x <= SIZE && line.y < SIZE
    }
}

/// Whether all four sides of the box in column `x` and row `y` are drawn.
fn is_closed(game: &Game, x: usize, y: usize) -> bool {
    sides(x, y).into_iter().all(|side| is_drawn(game, side))
}

/// The top, bottom, left and right of the box in column `x` and row `y`.
pub fn sides(x: usize, y: usize) -> [Line; 4] {
    [horizontal(x, y), horizontal(x, y + 1), vertical(x, y), vertical(x + 1, y)]
}

/// The line that runs right from a dot.
pub fn horizontal(x: usize, y: usize) -> Line {
    Line { is_horizontal: true, x, y }
}

/// The line that runs down from a dot.
pub fn vertical(x: usize, y: usize) -> Line {
    Line { is_horizontal: false, x, y }
}

/// The column and row of every box.
pub fn all_boxes() -> Vec<(usize, usize)> {
    let mut boxes = Vec::new();
    for y in 0..SIZE {
        for x in 0..SIZE {
            boxes.push((x, y));
        }
    }
    boxes
}

/// Every line of the board, drawn or not.
pub fn all_lines() -> Vec<Line> {
    let mut lines = Vec::new();
    for across in 0..=SIZE {
        for along in 0..SIZE {
            lines.push(horizontal(along, across));
            lines.push(vertical(across, along));
        }
    }
    lines
}
