//! The limit on what all of a server's peers together make it hold.

use mio::Token;
use universe_engine::event::ProgramId;

use super::Links;

const MOST_HELD_BYTES: usize = 64 << 20;
/// A server that allows larger messages holds this many of them.
const MOST_HELD_MESSAGES: usize = 64;

impl Links {
    /// Counts what a link holds now. Past the limit, drops the links that hold the most.
    pub(super) fn limit_memory(&mut self, token: Token) {
        let Some(link) = self.links.get(&token) else { return };
        if link.held_bytes() == link.counted_bytes {
            return;
        }
        let program = link.program;
        let most = MOST_HELD_BYTES.max(link.message_limit.saturating_mul(MOST_HELD_MESSAGES));
        self.count_memory(token);
        if self.held_bytes(program) > most {
            self.send_new_mail();
        }
        while self.held_bytes(program) > most {
            let links = self.links.iter().filter(|(_, link)| link.program == program);
            let Some((&worst, _)) = links.max_by_key(|(_, link)| link.counted_bytes) else { break };
            let why = format!(
                "it has the most unsent mail and half-read messages, and the limit for the whole \
                 server is {} MiB",
                most >> 20
            );
            self.remove(worst, why);
        }
    }

    pub(super) fn count_memory(&mut self, token: Token) {
        if let Some(link) = self.links.get_mut(&token)
            && link.held_bytes() != link.counted_bytes
            && let Some(counts) = self.counts.get_mut(&link.program)
        {
            counts.held_bytes = counts.held_bytes + link.held_bytes() - link.counted_bytes;
            link.counted_bytes = link.held_bytes();
        }
    }

    fn held_bytes(&self, program: ProgramId) -> usize {
        self.counts.get(&program).map_or(0, |counts| counts.held_bytes)
    }
}
