//! The loop of the network's thread.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, TrySendError};
use foldhash::HashMap;
use mio::{Events, Interest, Poll, Token};

use super::handshake::{MOST_GREETING_BYTES, OKAY, TIME_TO_REGISTER, name_in};
use super::link::{Link, Phase};
use super::listener::Knock;
use super::socket::{Reading, Socket};
use super::{Address, Batch, Call, Command, Listener, MOST_COMMAND_LISTS, News};
use crate::event::Event;
use crate::program::SERVER;
use crate::sexp::Reader;
use crate::sexp::api::Sexp;

pub(super) const MOST_WORLDS: usize = 10_000;
pub(super) const WAKER: Token = Token(0);
/// Every listener has this token. There is seldom more than one.
const LISTENERS: Token = Token(1);

/// How many reads and messages one connection gets before it is the next one's turn.
const TURN: usize = 32;
const MOST_BATCH_NEWS: usize = 256;
const MOST_BATCH_BYTES: usize = 256 << 10;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// At the end, how long peers get to close their side, and how long to take the last mail.
const TIME_TO_PART: Duration = Duration::from_millis(500);
const TIME_TO_DRAIN: Duration = Duration::from_secs(3);

pub(super) struct Hub {
    poll: Poll,
    commands: Receiver<Vec<Command>>,
    reports: Sender<Batch>,
    batch: Batch,
    batch_bytes: usize,
    listeners: Vec<Listener>,
    /// When to look for new peers, if any may be waiting.
    next_accept: Option<Instant>,
    links: HashMap<Token, Link>,
    tokens: HashMap<Address, Token>,
    last_token: usize,
    /// The links that may have something to read, in the order of their turns.
    readable: VecDeque<Token>,
    /// All deadlines are equally long, so they come in this order.
    deadlines: VecDeque<(Instant, Token)>,
    buffer: Box<[u8]>,
    quitting_since: Option<Instant>,
}

impl Hub {
    pub fn new(
        poll: Poll,
        mut listeners: Vec<Listener>,
        calls: &[Call],
        commands: Receiver<Vec<Command>>,
        reports: Sender<Batch>,
    ) -> io::Result<Hub> {
        for listener in &mut listeners {
            poll.registry().register(&mut listener.socket, LISTENERS, Interest::READABLE)?;
        }
        let mut hub = Hub {
            poll,
            commands,
            reports,
            batch: Vec::new(),
            batch_bytes: 0,
            listeners,
            next_accept: None,
            links: HashMap::default(),
            tokens: HashMap::default(),
            last_token: LISTENERS.0,
            readable: VecDeque::new(),
            deadlines: VecDeque::new(),
            buffer: vec![0; 16 << 10].into(),
            quitting_since: None,
        };
        for call in calls {
            let token = hub.add(Link::new(call.place, Phase::Open, call.most_bytes));
            hub.tokens.insert((call.place, SERVER), token);
        }
        Ok(hub)
    }

    pub fn run(mut self) {
        let mut events = Events::with_capacity(1024);
        while !self.is_done() {
            // Only a signal makes this fail, and it then gives no events.
            let _ = self.poll.poll(&mut events, self.timeout());
            for event in &events {
                match event.token() {
                    WAKER => {}
                    LISTENERS => self.next_accept = Some(Instant::now()),
                    token => self.wake(token),
                }
            }
            self.obey();
            self.report();
            self.accept();
            self.read();
            self.expire();
            self.report();
        }
    }

    fn has_room(&self) -> bool {
        self.batch.len() < MOST_BATCH_NEWS && self.batch_bytes < MOST_BATCH_BYTES
    }

    fn timeout(&self) -> Option<Duration> {
        if !self.commands.is_empty() || self.has_room() && !self.readable.is_empty() {
            return Some(Duration::ZERO);
        }
        let deadline = self.deadlines.front().map(|(deadline, _)| *deadline);
        let quit_check = self.quitting_since.map(|_| Instant::now() + TIME_TO_PART / 10);
        let times = [deadline, self.next_accept, quit_check].into_iter().flatten();
        times.min().filter(|_| self.has_room()).map(|time| time - Instant::now())
    }

    fn is_done(&self) -> bool {
        self.quitting_since.is_some_and(|since| {
            let has_mail = self.links.values().any(|link| link.has_mail() && link.socket.is_some());
            let patience = if has_mail { TIME_TO_DRAIN } else { TIME_TO_PART };
            self.links.values().all(|link| link.socket.is_none()) || since.elapsed() > patience
        })
    }

    fn report(&mut self) {
        if self.quitting_since.is_some() {
            self.batch.clear();
        } else if !self.batch.is_empty() {
            match self.reports.try_send(std::mem::take(&mut self.batch)) {
                Err(TrySendError::Full(batch)) => return self.batch = batch,
                Ok(()) | Err(TrySendError::Disconnected(_)) => {}
            }
        }
        self.batch_bytes = 0;
    }

    fn add(&mut self, link: Link) -> Token {
        self.last_token += 1;
        self.links.insert(Token(self.last_token), link);
        Token(self.last_token)
    }

    fn attach(&mut self, token: Token, mut socket: Box<Socket>) {
        let interests = Interest::READABLE | Interest::WRITABLE;
        match self.poll.registry().register(&mut socket.stream, token, interests) {
            Ok(()) => self.links.entry(token).and_modify(|link| link.socket = Some(socket)),
            Err(error) => return self.cut(token, format!("it cannot be watched: {error}")),
        };
        self.wake(token);
    }

    fn start_deadline(&mut self, token: Token) {
        let deadline = Instant::now() + TIME_TO_REGISTER;
        self.links.entry(token).and_modify(|link| link.deadline = Some(deadline));
        self.deadlines.push_back((deadline, token));
    }

    /// Writes what can be written, and gives the link a turn to read.
    fn wake(&mut self, token: Token) {
        if let Some(link) = self.links.get_mut(&token)
            && !std::mem::replace(&mut link.is_queued, true)
        {
            self.readable.push_back(token);
        }
        self.flush(token);
    }

    fn flush(&mut self, token: Token) {
        let Some(link) = self.links.get_mut(&token) else { return };
        link.flush();
        if link.is_spent() {
            self.cut(token, String::new());
        }
    }

    /// Drops a link at once, and tells its program why, unless it knows.
    fn cut(&mut self, token: Token, why: String) {
        let Some(mut link) = self.links.remove(&token) else { return };
        self.batch.extend(link.end(why).map(|news| (link.place, news)));
        link.address().map(|address| self.tokens.remove(&address));
        if link.peer == Some(SERVER) {
            self.batch.push((link.place, News::Gone));
        } else if let Some(listener) = self.listener(link.place) {
            listener.links -= 1;
        }
    }

    fn listener(&mut self, place: usize) -> Option<&mut Listener> {
        self.listeners.iter_mut().find(|listener| listener.place == place)
    }

    fn obey(&mut self) {
        let lists: Vec<_> = self.commands.try_iter().take(MOST_COMMAND_LISTS).collect();
        let mut with_new_mail = Vec::new();
        for command in lists.into_iter().flatten() {
            match command {
                Command::Send(address, bytes) => {
                    let Some(&token) = self.tokens.get(&address) else { continue };
                    let Some(link) = self.links.get_mut(&token) else { continue };
                    with_new_mail.extend((!link.has_mail()).then_some(token));
                    link.post(&bytes).unwrap_or_else(|why| self.cut(token, why));
                }
                Command::Close(address) => {
                    self.tokens
                        .get(&address)
                        .copied()
                        .into_iter()
                        .for_each(|token| self.close(token));
                }
                Command::Stop(place) => self.stop(|other| other == place),
                Command::Dialled(place, outcome) => {
                    match (self.tokens.get(&(place, SERVER)), outcome) {
                        (Some(&token), Ok(socket)) => self.attach(token, socket),
                        (Some(&token), Err(why)) => self.cut(token, why),
                        (None, _) => {}
                    }
                }
                Command::Quit => {
                    self.stop(|_| true);
                    self.quitting_since = Some(Instant::now());
                }
            }
        }
        with_new_mail.into_iter().for_each(|token| self.flush(token));
    }

    fn close(&mut self, token: Token) {
        match self.links.get_mut(&token) {
            Some(link) if link.peer.is_none() => self.cut(token, String::new()),
            Some(link) if link.phase != Phase::Closing => {
                link.phase = Phase::Closing;
                self.start_deadline(token);
                self.wake(token);
            }
            _ => {}
        }
    }

    fn stop(&mut self, stops: impl Fn(usize) -> bool) {
        self.listeners.retain(|listener| !stops(listener.place));
        let links = self.links.iter().filter(|(_, link)| stops(link.place));
        let tokens: Vec<Token> = links.map(|(token, _)| *token).collect();
        tokens.into_iter().for_each(|token| self.close(token));
    }

    fn accept(&mut self) {
        if !self.has_room() || self.next_accept.take_if(|time| *time <= Instant::now()).is_none() {
            return;
        }
        for index in 0..self.listeners.len() {
            let pause = (0..TURN).try_for_each(|_| self.admit(index)).err();
            let again = pause.unwrap_or(Some(Duration::ZERO)).map(|pause| Instant::now() + pause);
            self.next_accept = self.next_accept.into_iter().chain(again).min();
        }
    }

    /// Takes one peer, or says how long to wait before it is worth trying again, if ever.
    fn admit(&mut self, index: usize) -> Result<(), Option<Duration>> {
        let listener = &mut self.listeners[index];
        let (place, most_bytes) = (listener.place, listener.most_bytes);
        let (peer, why) = match listener.accept() {
            Knock::Nobody => return Err(None),
            Knock::Trouble => return Err(Some(ACCEPT_RETRY)),
            Knock::TurnedAway(peer, error) => (peer, error.to_string()),
            Knock::Peer(_, peer) if listener.links >= MOST_WORLDS => {
                (peer, format!("the server has its limit of {MOST_WORLDS} worlds"))
            }
            Knock::Peer(stream, peer) => {
                listener.links += 1;
                let token = self.add(Link::new(place, Phase::Greeting(peer), most_bytes));
                self.start_deadline(token);
                self.attach(token, Box::new(Socket::new(stream, Reader::new(most_bytes))));
                return Ok(());
            }
        };
        self.batch.push((place, News::Warning(format!("turned {peer} away: {why}"))));
        Ok(())
    }

    fn read(&mut self) {
        for _ in 0..self.readable.len() {
            if !self.has_room() {
                break;
            }
            let Some(token) = self.readable.pop_front() else { break };
            if (0..TURN).all(|_| !self.has_room() || self.read_once(token)) {
                self.readable.push_back(token);
            } else if let Some(link) = self.links.get_mut(&token) {
                link.is_queued = false;
            }
        }
    }

    /// Says whether the link may have more.
    fn read_once(&mut self, token: Token) -> bool {
        let Some(link) = self.links.get_mut(&token) else { return false };
        let Some(socket) = &mut link.socket else { return false };
        let received = socket.received;
        let reading = match link.phase {
            Phase::Greeting(_) | Phase::Open => socket.read(&mut self.buffer),
            Phase::Closing => socket.skip(&mut self.buffer),
            Phase::Ended => Reading::Drained,
        };
        match (reading, link.phase) {
            (Reading::Message(greeting, _), Phase::Greeting(_)) => self.register(token, &greeting),
            (Reading::End(why), Phase::Greeting(_)) => self.cut(token, why),
            (_, Phase::Greeting(_)) if received > MOST_GREETING_BYTES => {
                self.cut(token, format!("it sent {MOST_GREETING_BYTES} bytes without registering"));
            }
            (Reading::Message(message, size), _) => {
                self.batch.push((link.place, link.news_of(message)));
                self.batch_bytes += size;
            }
            (Reading::More, _) => {}
            (Reading::Drained, _) => return false,
            (Reading::End(why), phase) => {
                link.heard_last = phase == Phase::Closing;
                self.batch.extend(link.end(why).map(|news| (link.place, news)));
                self.flush(token);
                return false;
            }
        }
        true
    }

    fn register(&mut self, token: Token, greeting: &Sexp) {
        let name = match name_in(greeting) {
            Ok(name) => name,
            Err(why) => return self.cut(token, why),
        };
        let Some(link) = self.links.get_mut(&token) else { return };
        let Some(listener) = self.listeners.iter_mut().find(|ours| ours.place == link.place) else {
            return;
        };
        listener.last_id += 1;
        let id = listener.last_id;
        (link.peer, link.phase, link.deadline) = (Some(id), Phase::Open, None);
        self.tokens.insert((link.place, id), token);
        self.batch.push((link.place, News::Event(Event::New(id, name))));
        link.post(format!("{OKAY}\n").as_bytes()).unwrap_or_else(|why| self.cut(token, why));
        self.flush(token);
    }

    /// While the handlers are behind, a peer's greeting may be waiting unread, so none expires.
    fn expire(&mut self) {
        while self.has_room()
            && let Some((deadline, token)) =
                self.deadlines.pop_front_if(|(at, _)| *at <= Instant::now())
        {
            if self.links.get(&token).is_some_and(|link| link.deadline == Some(deadline)) {
                self.cut(token, "it did not register within 10 s".to_owned());
            }
        }
    }
}
