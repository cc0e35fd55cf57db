//! Who gives way at a full server. A whole class may share an address, so none has a fixed limit.

use std::net::IpAddr;

use universe_engine::event::ProgramId;

use super::Links;

impl Links {
    /// Drops the newest connection of the address that has the most, unless the `newcomer`'s
    /// address would then have more than that one. Says whether it did.
    pub fn make_room(&mut self, program: ProgramId, newcomer: IpAddr) -> bool {
        let Some(counts) = self.counts.get(&program) else { return false };
        let own = counts.by_address.get(&newcomer).map_or(0, |tokens| tokens.len());
        let most = counts.by_address.iter().max_by_key(|(_, tokens)| tokens.len());
        if let Some((address, tokens)) = most
            && tokens.len() > own + 1
            && let Some(&newest) = tokens.last()
        {
            let why = format!("the server is full, and {address} has the most connections");
            self.remove(newest, why);
            return true;
        }
        false
    }
}
