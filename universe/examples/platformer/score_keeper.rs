//! The score keeper.

use crate::messages::Message;

/// The points won so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurrentScore(pub u32);

/// The score after `message`.
pub fn receive(score: CurrentScore, message: Message) -> CurrentScore {
    match message {
        Message::AddToScore(points) => CurrentScore(score.0 + points),
        _ => score,
    }
}
