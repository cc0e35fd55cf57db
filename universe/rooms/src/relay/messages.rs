//! What the players of a shared world and their relay say. Shared pages are kept for years, so
//! these may gain kinds, and never change.
//!
//! ```text
//! player                                  relay
//!   |--- (hello SECONDS PLAYERS) ---------->|
//!   |<-- (welcome NUMBER NAME SEED HOSTED) -|
//!   |<-- (past ENTRY …) --------------------|   the log so far, in pieces
//!   |<-- ENTRY -----------------------------|   from then on, to all players alike
//!   |--- (act SERIAL ACTION) -------------->|   it comes back as an entry
//!   |--- (check TICKS HASH) --------------->|
//!   |<-- pong ------------------------------|
//! ```

use universe_sexp::api::{FromSexp, Sexp, ToSexp};

/// The entry for one tick.
pub const TICK: Sexp = Sexp::Integer(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The seconds from one tick to the next.
    pub period: f64,
    pub most_players: usize,
}

pub enum ToRelay<'a> {
    Hello(Rules),
    /// A key or the mouse, which only the players can read. Each player numbers their own.
    Act {
        serial: u32,
        action: &'a Sexp,
    },
    /// The hash of the world just after so many ticks.
    Check {
        ticks: u64,
        hash: u32,
    },
    /// The game has stopped, so nobody else should join it.
    Over,
}

pub enum ToPlayer<'a> {
    Welcome {
        number: usize,
        name: &'a str,
        seed: u32,
        is_hosted: bool,
    },
    Past(&'a [Sexp]),
    Entry(Entry<'a>),
    /// The answer to a check.
    Pong,
}

/// One step of a room's log. Players are named by their numbers.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Ticks(u64),
    Join(usize, &'a str),
    Act {
        player: usize,
        serial: u32,
        action: &'a Sexp,
    },
    /// The player has lost the connection, and so holds no key.
    Away(usize),
    Leave(usize),
    /// Two players' checks differed after so many ticks.
    Differ(u64),
}

fn list<const N: usize>(head: &str, parts: [Sexp; N]) -> Sexp {
    Sexp::List([Sexp::symbol(head)].into_iter().chain(parts).collect())
}

fn parts(message: &Sexp) -> Option<(&str, &[Sexp])> {
    match message {
        Sexp::List(list) => Some((list.first()?.as_symbol()?, &list[1..])),
        _ => Some((message.as_symbol()?, &[])),
    }
}

fn read<T: FromSexp>(part: &Sexp) -> Option<T> {
    T::from_sexp(part).ok()
}

impl<'a> ToRelay<'a> {
    pub fn read(message: &'a Sexp) -> Option<ToRelay<'a>> {
        Some(match parts(message)? {
            ("act", [serial, action]) => ToRelay::Act { serial: read(serial)?, action },
            ("check", [ticks, hash]) => ToRelay::Check { ticks: read(ticks)?, hash: read(hash)? },
            ("hello", [period, most]) => {
                ToRelay::Hello(Rules { period: read(period)?, most_players: read(most)? })
            }
            ("over", []) => ToRelay::Over,
            _ => return None,
        })
    }

    pub fn to_sexp(&self) -> Sexp {
        match *self {
            ToRelay::Hello(it) => list("hello", [it.period.to_sexp(), it.most_players.to_sexp()]),
            ToRelay::Act { serial, action } => list("act", [serial.to_sexp(), action.clone()]),
            ToRelay::Check { ticks, hash } => list("check", [ticks.to_sexp(), hash.to_sexp()]),
            ToRelay::Over => Sexp::symbol("over"),
        }
    }
}

impl<'a> ToPlayer<'a> {
    pub fn read(message: &'a Sexp) -> Option<ToPlayer<'a>> {
        Some(match parts(message) {
            Some(("welcome", [number, name, seed, is_hosted])) => ToPlayer::Welcome {
                number: read(number)?,
                name: name.as_str()?,
                seed: read(seed)?,
                is_hosted: read(is_hosted)?,
            },
            Some(("past", entries)) => ToPlayer::Past(entries),
            Some(("pong", [])) => ToPlayer::Pong,
            _ => ToPlayer::Entry(Entry::read(message)?),
        })
    }
}

/// The line of a `ToPlayer::Welcome`.
pub(super) fn welcome(number: usize, name: &str, seed: u32, is_hosted: bool) -> Vec<u8> {
    let parts = [number.to_sexp(), name.to_sexp(), seed.to_sexp(), is_hosted.to_sexp()];
    format!("{}\n", list("welcome", parts)).into_bytes()
}

impl<'a> Entry<'a> {
    pub fn read(entry: &'a Sexp) -> Option<Entry<'a>> {
        if let Sexp::Integer(count) = entry {
            return u64::try_from(*count).ok().map(Entry::Ticks);
        }
        Some(match parts(entry)? {
            ("act", [player, serial, action]) => {
                Entry::Act { player: read(player)?, serial: read(serial)?, action }
            }
            ("join", [player, name]) => Entry::Join(read(player)?, name.as_str()?),
            ("away", [player]) => Entry::Away(read(player)?),
            ("leave", [player]) => Entry::Leave(read(player)?),
            ("differ", [ticks]) => Entry::Differ(read(ticks)?),
            _ => return None,
        })
    }

    /// Its text, and a newline.
    pub(super) fn line(self) -> String {
        match self {
            Entry::Ticks(count) => format!("{count}\n"),
            Entry::Join(player, name) => format!("(join {player} {})\n", name.to_sexp()),
            Entry::Act { player, serial, action } => format!("(act {player} {serial} {action})\n"),
            Entry::Away(player) => format!("(away {player})\n"),
            Entry::Leave(player) => format!("(leave {player})\n"),
            Entry::Differ(ticks) => format!("(differ {ticks})\n"),
        }
    }
}
