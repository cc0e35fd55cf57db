//! What the roles say to each other. A role returns its messages, and its layer delivers them.
//!
//! ```text
//! player  -- JumpRequest ----> physics
//! physics -- Damage ---------> player, or an enemy
//! physics -- AddToScore -----> score keeper
//! physics -- LevelCompleted -> level spawner
//! ```

/// The name of a game piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Id {
    Player,
    /// Any other piece, by its number within the level.
    Piece(usize),
}

/// Something that one role tells another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    /// This piece would like to jump. Physics may say no.
    JumpRequest(Id),
    /// This piece loses so many hit points.
    Damage(Id, u32),
    /// The score rises by so many points.
    AddToScore(u32),
    /// The player has reached the goal.
    LevelCompleted,
}
