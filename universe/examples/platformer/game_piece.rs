//! Game pieces: the player's avatar, the enemies, the platforms and the goal. Each is a rectangle.

use universe::prelude::*;

use crate::messages::Id;

/// One thing on the board. Places are in pixels, and speeds in pixels a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GamePiece {
    pub id: Id,
    pub aspect: Aspect,
    /// Whether gravity pulls on it.
    pub massive: bool,
    pub size: Posn,
    /// Where its top left corner began.
    pub initial_position: Posn,
    /// Where its top left corner is.
    pub position: Posn,
    /// The velocity that it asks for.
    pub impulse: Posn,
    /// The velocity that physics gave it.
    pub velocity: Posn,
    /// How far to the right of its initial position it patrols.
    pub range: f64,
}

/// What kind of thing a piece is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Player,
    Enemy,
    /// It can be stood on, and jumped from.
    Solid,
    /// Touching it completes the level.
    Goal,
}

const PATROL_SPEED: f64 = 72.0;

/// The player's avatar, with its left foot at `x`, `y`.
pub fn avatar(x: i32, y: i32) -> GamePiece {
    GamePiece { id: Id::Player, massive: true, ..piece(Aspect::Player, x, y - 36, 28, 36) }
}

/// A platform whose top runs from `left` to `right` at the height `y`.
pub fn platform(left: i32, right: i32, y: i32, thickness: i32) -> GamePiece {
    piece(Aspect::Solid, left, y, right - left, thickness)
}

/// An enemy that walks to and fro between `left` and `right`, on a platform at the height `y`.
pub fn walker(left: i32, right: i32, y: i32) -> GamePiece {
    GamePiece { massive: true, ..flyer(left, right, y) }
}

/// An enemy that flies to and fro between `left` and `right`, just above the height `y`.
pub fn flyer(left: i32, right: i32, y: i32) -> GamePiece {
    GamePiece { range: f64::from(right - left - 36), ..piece(Aspect::Enemy, left, y - 26, 36, 26) }
}

/// The goal, standing at `x`, `y`.
pub fn goal(x: i32, y: i32) -> GamePiece {
    piece(Aspect::Goal, x, y - 96, 48, 96)
}

/// A piece at rest, with its top left corner at `x`, `y`. Its level will give it a name.
fn piece(aspect: Aspect, x: i32, y: i32, width: i32, height: i32) -> GamePiece {
    GamePiece {
        id: Id::Piece(0),
        aspect,
        massive: false,
        size: make_posn(width, height),
        initial_position: make_posn(x, y),
        position: make_posn(x, y),
        impulse: make_posn(0, 0),
        velocity: make_posn(0, 0),
        range: 0.0,
    }
}

/// The impulse that a piece asks for next: an enemy turns round at each end of its range.
pub fn patrol(piece: &GamePiece) -> Posn {
    let distance = piece.position.x - piece.initial_position.x;
    match piece.aspect {
        Aspect::Enemy if distance <= 0.0 => make_posn(PATROL_SPEED, 0),
        Aspect::Enemy if distance >= piece.range => make_posn(-PATROL_SPEED, 0),
        _ => piece.impulse,
    }
}

/// The piece called `id`, if it is on the board.
pub fn find(pieces: &[GamePiece], id: Id) -> Option<&GamePiece> {
    pieces.iter().find(|piece| piece.id == id)
}

impl GamePiece {
    /// The x of its left edge.
    pub fn left(&self) -> f64 {
        self.position.x
    }

    /// The x of its right edge.
    pub fn right(&self) -> f64 {
        self.position.x + self.size.x
    }

    /// The y of its top edge.
    pub fn top(&self) -> f64 {
        self.position.y
    }

    /// The y of its bottom edge.
    pub fn bottom(&self) -> f64 {
        self.position.y + self.size.y
    }

    /// Where its middle is.
    pub fn center(&self) -> Posn {
        self.position + self.size / 2
    }

    /// Whether it could meet `other` by moving only up or down.
    pub fn shares_columns(&self, other: &GamePiece) -> bool {
        self.left() < other.right() && other.left() < self.right()
    }

    /// Whether it could meet `other` by moving only sideways.
    pub fn shares_rows(&self, other: &GamePiece) -> bool {
        self.top() < other.bottom() && other.top() < self.bottom()
    }

    /// Whether part of it is inside `other`.
    pub fn overlaps(&self, other: &GamePiece) -> bool {
        self.shares_columns(other) && self.shares_rows(other)
    }
}
