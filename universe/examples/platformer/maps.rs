//! The levels. A jump is 180 pixels high, and 360 long on level ground.

use universe::prelude::*;

use crate::game_piece::{GamePiece, avatar, flyer, goal, platform, walker};

/// How a level begins. It is no smaller than the window.
pub struct Map {
    pub size: Posn,
    pub player: GamePiece,
    pub pieces: Vec<GamePiece>,
}

/// The functions that make the maps, in the order in which they are played.
pub const MAPS: [fn() -> Map; 3] = [meadow, cliffs, tower];

/// The thickness of a platform that floats.
const LEDGE: i32 = 28;

/// Wide islands and short gaps, to learn on.
fn meadow() -> Map {
    let island = |left, right, y| platform(left, right, y, 600 - y);
    Map {
        size: make_posn(2900, 600),
        player: avatar(120, 510),
        pieces: vec![
            island(60, 820, 510),
            platform(340, 500, 400, LEDGE),
            walker(520, 780, 510),
            island(960, 1380, 510),
            walker(1100, 1360, 510),
            island(1380, 1620, 410),
            platform(1760, 1920, 350, LEDGE),
            island(2060, 2400, 450),
            walker(2200, 2390, 450),
            flyer(2420, 2560, 400),
            island(2560, 2860, 510),
            goal(2760, 510),
        ],
    }
}

/// Narrow pillars, with bats between them.
fn cliffs() -> Map {
    let pillar = |left, right, y| platform(left, right, y, 760 - y);
    Map {
        size: make_posn(3700, 760),
        player: avatar(120, 670),
        pieces: vec![
            pillar(60, 440, 670),
            pillar(600, 720, 610),
            flyer(730, 870, 560),
            pillar(880, 1000, 540),
            pillar(1160, 1660, 610),
            walker(1290, 1480, 610),
            walker(1420, 1650, 610),
            platform(1780, 1900, 520, LEDGE),
            flyer(1900, 2040, 470),
            platform(2040, 2140, 430, LEDGE),
            platform(2280, 2600, 350, LEDGE),
            walker(2380, 2590, 350),
            flyer(2620, 2820, 330),
            pillar(2840, 2940, 410),
            flyer(2960, 3120, 400),
            pillar(3140, 3220, 470),
            pillar(3400, 3660, 520),
            goal(3580, 520),
        ],
    }
}

/// A climb that zigzags up into the night.
fn tower() -> Map {
    let ledge = |left, right, y| platform(left, right, y, LEDGE);
    Map {
        size: make_posn(1300, 1600),
        player: avatar(120, 1510),
        pieces: vec![
            platform(60, 600, 1510, 90),
            walker(320, 590, 1510),
            ledge(720, 880, 1410),
            flyer(880, 1040, 1370),
            ledge(1040, 1240, 1290),
            ledge(740, 900, 1160),
            ledge(300, 600, 1060),
            walker(310, 500, 1060),
            ledge(60, 180, 930),
            ledge(320, 440, 800),
            flyer(440, 600, 770),
            ledge(600, 920, 720),
            walker(700, 910, 720),
            ledge(1080, 1200, 600),
            ledge(840, 940, 470),
            flyer(660, 840, 440),
            ledge(560, 660, 380),
            ledge(120, 400, 290),
            goal(170, 290),
        ],
    }
}
