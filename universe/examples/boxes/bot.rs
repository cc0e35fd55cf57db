//! The rival of a player who is still waiting for one.

use universe::prelude::*;

use crate::game::{Game, Line, all_boxes, all_lines, is_drawn, sides};

/// A line that closes a box, or else one that gives none away, or else any. The game must not be over.
pub fn choose_line(game: &Game) -> Line {
    let (mut closing, mut safe, mut risky) = (Vec::new(), Vec::new(), Vec::new());
    for line in all_lines() {
        match most_sides_beside(game, line) {
            _ if is_drawn(game, line) => {}
            3 => closing.push(line),
            2 => risky.push(line),
            _ => safe.push(line),
        }
    }
    let best = [closing, safe, risky].into_iter().find(|lines| !lines.is_empty());
    random_choice(&best.expect("a line is free"))
}

/// The most sides that a box beside `line` has so far.
fn most_sides_beside(game: &Game, line: Line) -> usize {
    let mut most = 0;
    for (x, y) in all_boxes() {
        if sides(x, y).contains(&line) {
            most = most.max(sides(x, y).into_iter().filter(|side| is_drawn(game, *side)).count());
        }
    }
    most
}
