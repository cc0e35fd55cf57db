//! What a page's door and its server say to each other, beside the world's own messages.
//!
//! ```text
//! page                                   server
//!   |--- a greeting, with a ticket ------->|
//!   |<-- Welcome, or Refused --------------|   the page starts the program
//!   |--- Enter --------------------------->|   the server's handlers hear of the world
//!   |<-- Company --------------------------|   at each change, and at each Beat
//!   |<-- Ended ----------------------------|   the handlers have dropped the world
//!   |<-- Welcome --------------------------|   its partner has come back
//! ```

use std::fmt;

use universe_sexp::api::Sexp;

use crate::greeting::Wish;

/// A page names no more of its company.
pub const MOST_SHOWN: usize = 16;

/// From the page, as `(universe-door WORD)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// The world has registered.
    Enter,
    /// The player has left for good.
    Leave,
    /// It comes every two seconds, and at each change.
    Beat(Presence),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Presence {
    #[default]
    Here,
    Paused,
    Hidden,
    /// Its seat is kept for a while.
    Lost,
}

/// How a page last said that it is. Others see from `beats` whether it still says anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pulse {
    pub presence: Presence,
    /// `None` for a world that is not in a page.
    pub beats: Option<u32>,
}

/// To the page. On the wire it is JSON in a comment, which no world reads.
pub enum Notice<'a> {
    /// The hash of the page that the server hands out now. It comes first.
    Build(&'a str),
    Welcome {
        /// Which of a launch's worlds to run.
        place: usize,
        /// That of a shared world, from which every player builds the same first world.
        seed: Option<u32>,
        /// Whether it has its seat or its partner back.
        is_back: bool,
    },
    Refused(Refusal),
    Company {
        others: &'a [(&'a str, Pulse)],
        is_waiting: bool,
    },
    /// The game is over, perhaps because this player has gone.
    Ended(Option<&'a str>),
    /// Another page has come with its ticket.
    Moved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    NoSuchRoom,
    CodeIsTaken,
    RoomIsFull,
    /// The room no longer has its whole log.
    TooLate,
    TooManyRooms,
    TooFast,
    /// What the copy of a server would save has no place.
    ServerSaves,
}

impl Signal {
    pub fn read(message: &Sexp) -> Option<Signal> {
        let [head, word] = message.as_list()? else { return None };
        head.as_symbol().filter(|head| *head == "universe-door")?;
        Some(match word.as_symbol()? {
            "enter" => Signal::Enter,
            "leave" => Signal::Leave,
            "paused" => Signal::Beat(Presence::Paused),
            "hidden" => Signal::Beat(Presence::Hidden),
            _ => Signal::Beat(Presence::Here),
        })
    }
}

impl Pulse {
    /// Says whether the others should be told.
    pub fn beat(&mut self, presence: Presence) -> bool {
        self.beats = Some(self.beats.unwrap_or(0).wrapping_add(1));
        std::mem::replace(&mut self.presence, presence) != presence
    }
}

impl Refusal {
    /// Why `wish` cannot be met, if it cannot.
    pub fn of(wish: Wish, has_room: bool) -> Option<Refusal> {
        match (wish, has_room) {
            (Wish::New, true) => Some(Refusal::CodeIsTaken),
            (Wish::Known, false) => Some(Refusal::NoSuchRoom),
            _ => None,
        }
    }
}

/// For the player, and for the server's log.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Refusal::NoSuchRoom => "Nobody is in a room with that code. Check its letters.",
            Refusal::CodeIsTaken => "Another room has that code.",
            Refusal::RoomIsFull => "That room is full.",
            Refusal::TooLate => "That game has gone on for too long to be joined.",
            Refusal::TooManyRooms => "The server has no room left. Try again in a while.",
            Refusal::TooFast => "This page sent more than the server allows.",
            Refusal::ServerSaves => {
                "This server saves one game for everyone, so it has no rooms. Play with anyone."
            }
        })
    }
}

impl Notice<'_> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let facts = match self {
            Notice::Build(hash) => format!(r#""build","hash":"{hash}""#),
            Notice::Welcome { place, seed, is_back } => {
                let seed = or_null(*seed);
                format!(r#""welcome","place":{place},"seed":{seed},"isBack":{is_back}"#)
            }
            Notice::Refused(why) => format!(r#""refused","why":"{why:?}","words":"{why}""#),
            Notice::Company { others, is_waiting } => {
                let others: Vec<String> = others.iter().map(member).collect();
                format!(r#""company","others":[{}],"isWaiting":{is_waiting}"#, others.join(","))
            }
            Notice::Ended(gone) => format!(r#""ended","gone":{}"#, or_null(gone.map(quoted))),
            Notice::Moved => r#""moved""#.to_owned(),
        };
        format!(";{{\"kind\":{facts}}}\n").into_bytes()
    }
}

fn member((name, Pulse { presence, beats }): &(&str, Pulse)) -> String {
    let (name, beats) = (quoted(name), or_null(*beats));
    format!(r#"{{"name":{name},"presence":"{presence:?}","beats":{beats}}}"#)
}

fn quoted(name: &str) -> String {
    let name = crate::greeting::plain_name(name);
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

fn or_null(value: Option<impl ToString>) -> String {
    value.map_or("null".to_owned(), |value| value.to_string())
}

#[cfg(test)]
mod tests {
    use universe_sexp::Reader;

    use super::*;

    #[test]
    fn a_name_stays_text_in_a_notice_and_no_world_reads_that() {
        let notice = Notice::Ended(Some("\"\\\n(boom)")).to_bytes();
        assert_eq!(notice, b";{\"kind\":\"ended\",\"gone\":\"\\\"\\\\(boom)\"}\n");
        let mut reader = Reader::new(100);
        reader.feed(&notice);
        assert_eq!(reader.finish(), Ok(None));
    }
}
