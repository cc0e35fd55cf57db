//! What each level begins with, and how it gets harder.

use universe::prelude::*;

use crate::shared::{Board, Cell, Direction, Enemy, QbPosn, QbertLevel};

const ROWS: i64 = 7;
const QBERT_START: QbPosn = QbPosn { row: 0, col: 0 };
const RBERT_START: QbPosn = QbPosn { row: ROWS - 1, col: 0 };

const MOST_CYCLING_BLOCKS: u32 = 8;
const MOST_ENEMIES: u32 = 6;
/// Enemies start at least this many hops from each hero.
const HEAD_START: u64 = 3;

/// The world at the start of `level`, counted from 1, when `step_count` steps have been taken.
///
/// ```
/// use qbert::{new_level, protocol::Player1Message};
/// use universe::prelude::*;
///
/// let update = Player1Message::Update(new_level(2, 40)).to_sexp().to_string();
/// assert!(update.starts_with("(update (world (qbposn 0 0) DR (qbposn 6 0) UR 40 (((countdown 2))"));
/// assert_eq!(update.len(), 506);
/// ```
pub fn new_level(level: u32, step_count: u64) -> QbertLevel {
    QbertLevel {
        qbert_pos: QBERT_START,
        qbert_dir: Direction::DownRight,
        rbert_pos: RBERT_START,
        rbert_dir: Direction::UpRight,
        step_count,
        board: new_board(level),
        enemies: new_enemies(level),
    }
}

/// How many ticks the enemies of `level` rest between two hops.
pub(crate) fn enemy_period(level: u32) -> u32 {
    32_u32.saturating_sub(3 * level).max(10)
}

/// Blocks that each need `level` landings. From level 3 on, some of them cycle.
fn new_board(level: u32) -> Board {
    let count = u64::from(level);
    // On every second row they never touch, so each can be worked on from a plain block.
    let choices = shuffle(places().filter(|posn| posn.row > 0 && posn.row % 2 == 0));
    let cycling = &choices[..(2 * level.saturating_sub(2)).min(MOST_CYCLING_BLOCKS) as usize];
    Board::pyramid(ROWS, |posn| {
        if cycling.contains(&posn) {
            Cell::Cycling { count, initial: count }
        } else {
            Cell::Countdown(count)
        }
    })
}

/// One enemy for each level so far, wanderers and fixers in turn, well away from the heroes.
fn new_enemies(level: u32) -> Vec<Enemy> {
    let is_far = |posn: &QbPosn| {
        posn.hops_to(QBERT_START) >= HEAD_START && posn.hops_to(RBERT_START) >= HEAD_START
    };
    (0..level.min(MOST_ENEMIES))
        .zip(shuffle(places().filter(is_far)))
        .map(|(n, posn)| if n % 2 == 0 { Enemy::Wanderer(posn) } else { Enemy::Fixer(posn) })
        .collect()
}

/// Every place on the pyramid.
fn places() -> impl Iterator<Item = QbPosn> {
    (0..ROWS).flat_map(|row| (0..=row).map(move |col| QbPosn { row, col }))
}
