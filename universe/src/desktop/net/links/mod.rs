//! All connections: how they begin, get their mail, and end.

mod crowding;
mod link;
mod memory;
mod turns;

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use foldhash::HashMap;
use link::{Link, Phase};
use mio::net::TcpStream;
use mio::{Interest, Registry, Token};
use universe_engine::event::{Event, NetEvent, ProgramId, WorldId};
use universe_engine::program::SERVER;
use universe_rooms::greeting::MOST_GREETING_BYTES;
use universe_sexp::Reader;

use super::event_queue::EventQueue;
use super::handshake::TIME_TO_REGISTER;
use super::incoming::Incoming;
use super::{Address, LISTENERS, Listener, Registration, Socket};

const READ_BYTES: usize = 16 << 10;

pub(super) struct Links {
    pub events: EventQueue,
    registry: Registry,
    links: HashMap<Token, Link>,
    tokens: HashMap<Address, Token>,
    last_token: Token,
    counts: HashMap<ProgramId, ServerCounts>,
    /// The links that may have something to read, in the order of their turns.
    turns: VecDeque<Token>,
    with_new_mail: VecDeque<Token>,
    /// All deadlines are equally long, so they come in this order.
    deadlines: VecDeque<(Instant, Token)>,
    buffer: Box<[u8]>,
}

/// What is counted for one server.
#[derive(Default)]
struct ServerCounts {
    /// Its connections, registered or not.
    links: usize,
    by_address: HashMap<IpAddr, BTreeSet<Token>>,
    last_id: WorldId,
    held_bytes: usize,
}

impl Links {
    pub fn new(registry: Registry, events: EventQueue) -> Links {
        Links {
            events,
            registry,
            links: HashMap::default(),
            tokens: HashMap::default(),
            last_token: LISTENERS,
            counts: HashMap::default(),
            turns: VecDeque::new(),
            with_new_mail: VecDeque::new(),
            deadlines: VecDeque::new(),
            buffer: vec![0; READ_BYTES].into(),
        }
    }

    /// How many connections a server has.
    pub fn count(&self, program: ProgramId) -> usize {
        self.counts.get(&program).map_or(0, |counts| counts.links)
    }

    pub fn has_sockets(&self) -> bool {
        self.links.values().any(|link| link.socket.is_some())
    }

    /// Makes the link of a world that is still connecting, to hold its first mail.
    pub fn add_world(&mut self, registration: &Registration) {
        let token =
            self.add(Link::new(registration.program, Phase::Open, registration.message_limit));
        self.tokens.insert((registration.program, SERVER), token);
    }

    /// Takes what came of a world's tries to register.
    pub fn connect(&mut self, program: ProgramId, outcome: Result<Box<Socket>, String>) {
        let Some(&token) = self.tokens.get(&(program, SERVER)) else { return };
        match outcome {
            Ok(socket) => {
                self.events.push(program, NetEvent::Event(Event::Connect));
                self.attach(token, socket);
            }
            Err(why) => self.remove(token, why),
        }
    }

    /// Takes a stranger, who has a while to register.
    pub fn add_stranger(&mut self, at: &Listener, stream: TcpStream, peer: SocketAddr) {
        let token = self.add(Link::new(at.program, Phase::Greeting(peer), at.message_limit));
        let counts = self.counts.entry(at.program).or_default();
        counts.links += 1;
        counts.by_address.entry(peer.ip()).or_default().insert(token);
        self.start_deadline(token);
        let incoming = Incoming::new(Reader::new(MOST_GREETING_BYTES), at.site.clone());
        self.attach(token, Box::new(Socket::new(stream, incoming)));
    }

    /// Keeps `bytes` for `send_new_mail`, so that many messages can go in one write.
    pub fn post(&mut self, to: Address, bytes: Vec<u8>) {
        let Some(&token) = self.tokens.get(&to) else { return };
        let Some(link) = self.links.get_mut(&token) else { return };
        if !link.has_mail() {
            self.with_new_mail.push_back(token);
        }
        link.post(bytes);
        self.check_limits(token);
    }

    pub fn send_new_mail(&mut self) {
        while let Some(token) = self.with_new_mail.pop_front() {
            self.flush(token);
        }
    }

    /// Closes a connection, once its mail has gone.
    pub fn close(&mut self, address: Address) {
        if let Some(&token) = self.tokens.get(&address) {
            self.start_closing(token);
        }
    }

    /// Closes all connections of some programs.
    pub fn stop(&mut self, stops: impl Fn(ProgramId) -> bool) {
        let links = self.links.iter().filter(|(_, link)| stops(link.program));
        let tokens: Vec<Token> = links.map(|(token, _)| *token).collect();
        for token in tokens {
            self.start_closing(token);
        }
    }

    fn add(&mut self, link: Link) -> Token {
        self.last_token.0 += 1;
        self.links.insert(self.last_token, link);
        self.last_token
    }

    fn attach(&mut self, token: Token, mut socket: Box<Socket>) {
        let interests = Interest::READABLE | Interest::WRITABLE;
        if let Err(error) = self.registry.register(&mut socket.stream, token, interests) {
            return self.remove(token, format!("it cannot be watched: {error}"));
        }
        if let Some(link) = self.links.get_mut(&token) {
            link.socket = Some(socket);
        }
        self.wake(token);
    }

    fn start_deadline(&mut self, token: Token) {
        let deadline = Instant::now() + TIME_TO_REGISTER;
        if let Some(link) = self.links.get_mut(&token) {
            link.deadline = Some(deadline);
        }
        self.deadlines.push_back((deadline, token));
    }

    fn start_closing(&mut self, token: Token) {
        match self.links.get_mut(&token) {
            Some(link) if link.peer.is_none() => self.remove(token, String::new()),
            Some(link) if link.phase != Phase::Closing => {
                link.start_closing();
                self.start_deadline(token);
                self.wake(token);
            }
            _ => {}
        }
    }

    fn flush(&mut self, token: Token) {
        let Some(link) = self.links.get_mut(&token) else { return };
        link.flush();
        if link.is_finished() {
            self.remove(token, String::new());
        } else {
            self.count_memory(token);
        }
    }

    fn check_limits(&mut self, token: Token) {
        let Some(link) = self.links.get_mut(&token) else { return };
        match link.check_unsent() {
            Ok(()) => self.limit_memory(token),
            Err(why) => self.remove(token, why),
        }
    }

    /// Drops a link at once, and tells its program why, unless it knows.
    fn remove(&mut self, token: Token, why: String) {
        let Some(mut link) = self.links.remove(&token) else { return };
        if let Some(event) = link.end(why) {
            self.events.push(link.program, event);
        }
        if let Some(address) = link.address() {
            self.tokens.remove(&address);
        }
        if link.peer == Some(SERVER) {
            self.events.push(link.program, NetEvent::Gone);
        } else if let Some(counts) = self.counts.get_mut(&link.program) {
            counts.links -= 1;
            counts.held_bytes -= link.counted_bytes;
            if let Some(Entry::Occupied(mut tokens)) = link.ip.map(|ip| counts.by_address.entry(ip))
            {
                tokens.get_mut().remove(&token);
                if tokens.get().is_empty() {
                    tokens.remove();
                }
            }
        }
    }
}
