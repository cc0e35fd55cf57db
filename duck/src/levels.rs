//! The levels, drawn with letters.

use universe::prelude::*;

use crate::constants::{BLOCK_SIZE, WATER_Y};
use crate::data::{Block, Game, Launch, Material, Phase};

/// What a level starts with.
pub struct Level {
    /// What it is called.
    pub name: &'static str,
    /// How many ducks the player gets.
    pub ducks: u32,
    /// Its blocks, top row first: `i` is ice, `w` wood, `s` stone and `*` dynamite.
    pub rows: &'static [&'static str],
}

/// All levels, in the order of play.
#[rustfmt::skip]
pub const LEVELS: [Level; 6] = [
    Level { name: "Driftwood", ducks: 4, rows: &[
        "....w.....",
        "...www....",
        "...www....",
    ] },
    Level { name: "Thin Ice", ducks: 4, rows: &[
        ".i........",
        ".i....i...",
        ".ii..iii..",
        ".ww..www..",
    ] },
    Level { name: "Short Fuse", ducks: 4, rows: &[
        "..s.......",
        "..s..w....",
        "..swwww...",
        "..sw*ww.i.",
        "..swwww.i.",
    ] },
    Level { name: "Great Pyramid", ducks: 4, rows: &[
        "....i.....",
        "...isi....",
        "..iwswi...",
        ".iws*swi..",
        "swwssswws.",
    ] },
    Level { name: "The Dam", ducks: 5, rows: &[
        "w.........",
        "s.........",
        "s...i.....",
        "s..iii....",
        "s..www..w.",
        "s..www..w*",
    ] },
    Level { name: "Fort Goose", ducks: 4, rows: &[
        "i...w.....",
        "s..www....",
        "s..sis..i.",
        "sw.s*s.wsw",
        "swwsiswwsw",
        "s*wwwwws*s",
    ] },
];

/// How far from the left the centres of a level's first column are.
const FIRST_COLUMN_X: f64 = 415.0;

/// The first level, with no points.
pub fn new_game() -> Game {
    start_level(0, 0)
}

/// The start of a level, for a player who has `score` points.
pub fn start_level(level: usize, score: u32) -> Game {
    Game {
        phase: Phase::Playing,
        level,
        launch: Launch::Waiting,
        ducks: LEVELS[level].ducks,
        blocks: read_blocks(LEVELS[level].rows),
        score,
        starting_score: score,
        trail: Vec::new(),
        effects: Vec::new(),
        time: 0.0,
    }
}

/// The level and the score with which a player who leaves `game` now comes back.
pub fn place_to_resume(game: &Game) -> (usize, u32) {
    match game.phase {
        Phase::Won if is_last_level(game.level) => (0, 0),
        Phase::Won => (game.level + 1, game.score),
        Phase::Playing | Phase::Paused | Phase::Lost => (game.level, game.starting_score),
    }
}

/// The start of a level that was saved, or a new game if there is no such level any more.
pub fn resume(level: usize, score: u32) -> Game {
    if level < LEVELS.len() { start_level(level, score) } else { new_game() }
}

/// Does no level come after this one?
pub fn is_last_level(level: usize) -> bool {
    level + 1 == LEVELS.len()
}

/// The blocks that rows of letters stand for, bottom row first.
pub fn read_blocks(rows: &[&str]) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (height, row) in rows.iter().rev().enumerate() {
        for (column, letter) in row.chars().enumerate() {
            if let Some(material) = read_material(letter) {
                let x = FIRST_COLUMN_X + BLOCK_SIZE * column as f64;
                let y = WATER_Y - BLOCK_SIZE * (height as f64 + 0.5);
                blocks.push(Block { material, loc: make_posn(x, y), dy: 0.0 });
            }
        }
    }
    blocks
}

/// The material that a letter stands for, if any.
fn read_material(letter: char) -> Option<Material> {
    match letter {
        'i' => Some(Material::Ice),
        'w' => Some(Material::Wood),
        's' => Some(Material::Stone),
        '*' => Some(Material::Dynamite),
        _ => None,
    }
}
