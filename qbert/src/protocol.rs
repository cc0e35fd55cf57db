//! The messages between the two players and their server.
//!
//! ```text
//! player 1                      server                      player 2
//!    |--- registers -------------->|                            |
//!    |                             |<------------- registers ---|
//!    |<-- "p1" --------------------|--- "p2" ------------------>|
//!    |                             |                            |
//!    |--- (update (world …)) ----->|--- (update (world …)) ---->|  each tick and key
//!    |                             |                            |
//!    |<-- (move UR) ---------------|<------------- (move UR) ---|  or (jump UR)
//!    |--- (update (world …)) ----->|--- (update (world …)) ---->|
//!    |                             |                            |
//!    |                             |<--------- anything else ---|  from either player
//!    |                             |--- (invalid) ------------->|
//!    |                             |                            |
//!    x--- leaves ----------------->|--- drops ----------------->x  or the other way round
//! ```
//!
//! Player 1 alone runs the rules. Player 2 only asks to move, and shows what it is told.
//!
//! | Part | On the wire |
//! | --- | --- |
//! | [`QbertLevel`] | `(world POSN DIRECTION POSN DIRECTION STEPS BOARD (ENEMY …))`, QBert first |
//! | [`QbPosn`](crate::QbPosn) | `(qbposn ROW COL)` |
//! | [`Direction`] | `UL`, `UR`, `DL` or `DR` |
//! | [`Board`](crate::Board) | `((CELL) (CELL CELL) …)` |
//! | [`Cell`](crate::Cell) | `(countdown COUNT)` or `(cycling COUNT INITIAL)` |
//! | [`Enemy`](crate::Enemy) | `(wanderer POSN)` or `(fixer POSN)` |
//!
//! A hero that has fallen is sent as `(qbposn ROWS 0)`, the row below the board, and faces the way
//! it fell. Any other place off the board is understood too, and so is a board of any size.
//! Numbers are whole, and fit in 64 bits.
//!
//! `#[derive(Message)]` writes the conversions in both directions, which a Racket solution spells
//! out as `world->wssexp`, `wssexp->world` and their helpers.

use universe::prelude::*;

use crate::shared::{Direction, QbertLevel};

/// What player 1 may send.
#[derive(Clone, Debug, PartialEq, Eq, Message)]
pub enum Player1Message {
    /// This is how things stand.
    Update(QbertLevel),
}

/// What player 2 may send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Message)]
pub enum Player2Message {
    /// RBert hops to the next block.
    Move(Direction),
    /// RBert jumps over one block to the one behind it.
    Jump(Direction),
}

/// What a player may receive.
#[derive(Clone, Debug, PartialEq, Eq, Message)]
pub enum ServerMessage {
    /// You are player 1.
    #[message(string)]
    P1,
    /// You are player 2.
    #[message(string)]
    P2,
    /// Player 1 sent this.
    #[message(untagged)]
    FromPlayer1(Player1Message),
    /// Player 2 sent this.
    #[message(untagged)]
    FromPlayer2(Player2Message),
    /// You sent something that you may not.
    #[message(list)]
    Invalid,
}
