//! Lets new peers in at the servers' ports, or turns them away.

use std::io;
use std::time::{Duration, Instant};

use mio::{Interest, Registry};
use universe_engine::event::ProgramId;

use super::handshake::turned_away;
use super::links::Links;
use super::listener::{AcceptResult, Listener};
use super::{LISTENERS, MOST_WORLDS};

/// How many peers one port admits before the others' messages have their turn.
const TURN: usize = 32;
const PAUSE_AFTER_TROUBLE: Duration = Duration::from_millis(100);

pub(super) struct Acceptor {
    listeners: Vec<Listener>,
    next_try: Option<Instant>,
}

impl Acceptor {
    pub fn new(mut listeners: Vec<Listener>, registry: &Registry) -> io::Result<Acceptor> {
        for socket in listeners.iter_mut().flat_map(|listener| &mut listener.sockets) {
            registry.register(socket, LISTENERS, Interest::READABLE)?;
        }
        Ok(Acceptor { listeners, next_try: None })
    }

    /// When to look for new peers, if any may be waiting.
    pub fn next_try(&self) -> Option<Instant> {
        self.next_try
    }

    pub fn mark_ready(&mut self) {
        self.next_try = Some(Instant::now());
    }

    pub fn accept(&mut self, links: &mut Links) {
        let is_due = self.next_try.is_some_and(|time| time <= Instant::now());
        if is_due && links.events.has_room() {
            let mut pauses = Vec::new();
            for listener in &mut self.listeners {
                for socket_index in 0..listener.sockets.len() {
                    pauses.extend(accept_at(listener, socket_index, links));
                }
            }
            self.next_try = pauses.into_iter().min().map(|pause| Instant::now() + pause);
        }
    }

    pub fn stop(&mut self, stops: impl Fn(ProgramId) -> bool) {
        self.listeners.retain(|listener| !stops(listener.program));
    }
}

/// Takes some peers, and says how soon to look again, unless nobody is left waiting.
fn accept_at(listener: &mut Listener, socket_index: usize, links: &mut Links) -> Option<Duration> {
    for _ in 0..TURN {
        let program = listener.program;
        let accepted = listener.accept(socket_index, |peer| links.make_room(program, peer));
        let (peer, why) = match accepted {
            AcceptResult::Nobody => return None,
            AcceptResult::Gone => continue,
            AcceptResult::Trouble => return Some(PAUSE_AFTER_TROUBLE),
            AcceptResult::TurnedAway(peer, error) => (peer, error.to_string()),
            AcceptResult::Peer(_, peer)
                if links.count(program) >= MOST_WORLDS && !links.make_room(program, peer.ip()) =>
            {
                (peer, format!("the server has its limit of {MOST_WORLDS} worlds"))
            }
            AcceptResult::Peer(stream, peer) => {
                links.add_stranger(listener, stream, peer);
                continue;
            }
        };
        links.events.push(program, turned_away(peer, &why));
    }
    Some(Duration::ZERO)
}
