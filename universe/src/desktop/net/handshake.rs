//! A server's side of the handshake.

use std::net::SocketAddr;
use std::time::Duration;

use universe_engine::event::NetEvent;
use universe_engine::handshake::SECONDS_TO_REGISTER;

pub(super) const TIME_TO_REGISTER: Duration = Duration::from_secs(SECONDS_TO_REGISTER as u64);

pub(super) fn turned_away(stranger: SocketAddr, why: &str) -> NetEvent {
    NetEvent::Warning(format!("turned {stranger} away: {why}"))
}
