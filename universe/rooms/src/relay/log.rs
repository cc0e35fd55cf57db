//! All that has happened in a room, as a newcomer is told it.

use std::mem;
use std::sync::Arc;

use super::Entry;

/// A newcomer's window answers between two pieces.
const PIECE_BYTES: usize = 16 << 10;

#[derive(Clone, Default)]
pub(super) struct Log {
    /// Lines of entries. A copy of the log shares them.
    pieces: Vec<Arc<str>>,
    last_piece: String,
    /// Those since the last line, which become one entry.
    ticks: u64,
    bytes: usize,
    has_forgotten: bool,
}

impl Log {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_whole(&self) -> bool {
        !self.has_forgotten
    }

    pub fn add_tick(&mut self) {
        self.ticks += 1;
    }

    pub fn add(&mut self, line: &str) {
        if self.has_forgotten {
            return;
        }
        let before = self.last_piece.len();
        if self.ticks > 0 {
            self.last_piece += &Entry::Ticks(mem::take(&mut self.ticks)).line();
        }
        self.last_piece += line;
        self.bytes += self.last_piece.len() - before;
        if self.last_piece.len() >= PIECE_BYTES {
            self.pieces.push(mem::take(&mut self.last_piece).into());
        }
    }

    pub fn forget(&mut self) {
        *self = Log { has_forgotten: true, ..Log::default() };
    }

    /// The `past` messages.
    pub fn messages(&self) -> Vec<Vec<u8>> {
        let last = format!("{}{}", self.last_piece, Entry::Ticks(self.ticks).line());
        let pieces = self.pieces.iter().map(|piece| &**piece).chain([last.as_str()]);
        pieces.map(|lines| format!("(past {lines})\n").into_bytes()).collect()
    }
}
