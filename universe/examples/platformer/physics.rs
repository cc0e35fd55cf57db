//! The physics engine, which moves the pieces and reports what they run into.

use universe::prelude::*;

use crate::game_piece::{Aspect, GamePiece};
use crate::messages::{Id, Message};

pub const TICKS_PER_SECOND: f64 = 60.0;

/// How much faster a massive piece falls after each second.
const GRAVITY: f64 = 1440.0;
const JUMP_SPEED: f64 = 720.0;
/// How fast the player springs off an enemy.
const BOUNCE_SPEED: f64 = 480.0;
/// Feet this far below an enemy's top still land on it.
const STOMP_MARGIN: f64 = 8.0;

/// More damage than any piece can take.
pub const FATAL: u32 = u32::MAX;
const ENEMY_POINTS: u32 = 1;
const GOAL_POINTS: u32 = 100;

/// The pieces a tick later, and the messages about what happened to them.
pub fn tick(pieces: &[GamePiece], level_size: Posn) -> (Vec<GamePiece>, Vec<Message>) {
    let solids = solids(pieces);
    let mut moved: Vec<GamePiece> = pieces.iter().map(|piece| advance(*piece, &solids)).collect();
    let mut messages = Vec::new();
    for piece in &moved {
        if is_outside(piece, level_size) {
            messages.push(Message::Damage(piece.id, FATAL));
        }
    }
    if let Some(place) = pieces.iter().position(|piece| piece.aspect == Aspect::Player) {
        let contacts = collide(&pieces[place], &moved[place], &moved);
        if contacts.iter().any(|message| matches!(message, Message::Damage(Id::Piece(_), _))) {
            moved[place].velocity.y = -BOUNCE_SPEED;
        }
        messages.extend(contacts);
    }
    (moved, messages)
}

/// The pieces after `id` asks to jump, which it can only do from solid ground.
pub fn jump(pieces: &[GamePiece], id: Id) -> Vec<GamePiece> {
    let mut after = pieces.to_vec();
    for piece in &mut after {
        if piece.id == id && is_standing(piece, pieces) {
            piece.velocity.y = -JUMP_SPEED;
        }
    }
    after
}

/// Whether `piece` stands on a solid one of `pieces`.
pub fn is_standing(piece: &GamePiece, pieces: &[GamePiece]) -> bool {
    solids(pieces).iter().any(|solid| piece.shares_columns(solid) && piece.bottom() == solid.top())
}

/// The platforms among `pieces`.
pub fn solids(pieces: &[GamePiece]) -> Vec<GamePiece> {
    pieces.iter().copied().filter(|piece| piece.aspect == Aspect::Solid).collect()
}

/// Moves a piece for one tick: first sideways, and then up or down.
fn advance(piece: GamePiece, solids: &[GamePiece]) -> GamePiece {
    if piece.aspect == Aspect::Solid { piece } else { fall(slide(piece, solids), solids) }
}

/// Moves a piece sideways, as far as it asks to, or up to the first solid in its way.
fn slide(mut piece: GamePiece, solids: &[GamePiece]) -> GamePiece {
    let wanted = piece.left() + piece.impulse.x / TICKS_PER_SECOND;
    let mut x = wanted;
    for solid in solids.iter().filter(|solid| piece.shares_rows(solid)) {
        if piece.left() < solid.left() {
            x = x.min(solid.left() - piece.size.x);
        } else {
            x = x.max(solid.right());
        }
    }
    piece.position.x = x;
    piece.velocity.x = if x == wanted { piece.impulse.x } else { 0.0 };
    piece
}

/// Moves a piece up or down. Every solid in line with it counts, so no speed takes it through one.
fn fall(mut piece: GamePiece, solids: &[GamePiece]) -> GamePiece {
    let speed =
        if piece.massive { piece.velocity.y + GRAVITY / TICKS_PER_SECOND } else { piece.impulse.y };
    let average_speed = (piece.velocity.y + speed) / 2.0;
    let wanted = piece.top() + average_speed / TICKS_PER_SECOND;
    let mut y = wanted;
    for solid in solids.iter().filter(|solid| piece.shares_columns(solid)) {
        if piece.top() < solid.top() {
            y = y.min(solid.top() - piece.size.y);
        } else {
            y = y.max(solid.bottom());
        }
    }
    piece.position.y = y;
    piece.velocity.y = if y == wanted { speed } else { 0.0 };
    piece
}

/// The messages about what the player ran into, on its way from `before` to `after`.
fn collide(before: &GamePiece, after: &GamePiece, pieces: &[GamePiece]) -> Vec<Message> {
    let mut messages = Vec::new();
    for other in pieces.iter().filter(|other| after.overlaps(other)) {
        let lands = after.top() > before.top() && before.bottom() <= other.top() + STOMP_MARGIN;
        messages.extend(match other.aspect {
            Aspect::Enemy if lands => {
                vec![Message::Damage(other.id, 1), Message::AddToScore(ENEMY_POINTS)]
            }
            Aspect::Enemy => vec![Message::Damage(after.id, 1)],
            Aspect::Goal => vec![Message::AddToScore(GOAL_POINTS), Message::LevelCompleted],
            Aspect::Player | Aspect::Solid => vec![],
        });
    }
    messages
}

/// Whether all of `piece` lies beyond an edge of the level.
fn is_outside(piece: &GamePiece, level_size: Posn) -> bool {
    piece.right() < 0.0
        || piece.bottom() < 0.0
        || piece.left() > level_size.x
        || piece.top() > level_size.y
}
