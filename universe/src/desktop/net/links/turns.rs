//! Reading. The links take short turns, so that one that floods cannot keep the others waiting.

use std::time::Instant;

use mio::Token;
use universe_engine::event::{Event, NetEvent};
use universe_rooms::greeting::{Knock, OKAY, name_in};
use universe_sexp::api::Sexp;

use super::Links;
use super::link::{Link, Phase};
use crate::desktop::net::handshake::{TIME_TO_REGISTER, turned_away};
use crate::desktop::net::incoming::Reading;

/// How many reads and messages one link gets before it is the next one's turn.
const TURN: usize = 32;

impl Links {
    /// Takes the system's word that a socket can be read or written.
    pub fn mark_ready(&mut self, event: &mio::event::Event) {
        if let Some(link) = self.links.get_mut(&event.token())
            && let Some(socket) = &mut link.socket
        {
            socket.mark_ready(event);
        }
        self.wake(event.token());
    }

    /// Writes what can be written, and gives the link a turn to read.
    pub(super) fn wake(&mut self, token: Token) {
        if let Some(link) = self.links.get_mut(&token)
            && !link.has_turn
        {
            link.has_turn = true;
            self.turns.push_back(token);
        }
        self.flush(token);
    }

    pub fn has_turns(&self) -> bool {
        !self.turns.is_empty()
    }

    /// Gives each link that waits one turn, as far as there is room for the events.
    pub fn take_turns(&mut self) {
        for _ in 0..self.turns.len() {
            if !self.events.has_room() {
                break;
            }
            let Some(token) = self.turns.pop_front() else { break };
            let may_have_more = self.take_turn(token);
            // Reading may have left half a message, or an answer for a browser.
            self.check_limits(token);
            self.flush(token);
            if may_have_more {
                self.turns.push_back(token);
            } else if let Some(link) = self.links.get_mut(&token) {
                link.has_turn = false;
            }
        }
    }

    /// Says whether the link may have more.
    fn take_turn(&mut self, token: Token) -> bool {
        for _ in 0..TURN {
            if !self.events.has_room() {
                break;
            }
            if !self.read_once(token) {
                return false;
            }
        }
        true
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.deadlines.front().map(|(deadline, _)| *deadline)
    }

    /// Drops the links that took too long to register or to close.
    pub fn expire(&mut self) {
        while let Some((at, token)) = self.deadlines.pop_front_if(|(at, _)| *at <= Instant::now()) {
            // If the handlers are behind, a greeting that came in time may be waiting unread.
            for _ in 0..TURN {
                if !self.has_deadline(token, at) || !self.read_once(token) {
                    break;
                }
            }
            if !self.has_deadline(token, at) {
                continue;
            }
            if self.links.get_mut(&token).is_some_and(Link::is_fetching_page) {
                self.start_deadline(token);
            } else {
                let seconds = TIME_TO_REGISTER.as_secs();
                self.remove(token, format!("it did not register within {seconds} s"));
            }
        }
    }

    fn has_deadline(&self, token: Token, deadline: Instant) -> bool {
        self.links.get(&token).is_some_and(|link| link.deadline == Some(deadline))
    }

    /// Says whether the link may have more.
    fn read_once(&mut self, token: Token) -> bool {
        let Some(link) = self.links.get_mut(&token) else { return false };
        match (link.read(&mut self.buffer), link.phase) {
            (Reading::More, _) => {}
            (Reading::Drained, _) => return false,
            (Reading::Message(greeting, _), Phase::Greeting(_)) => self.register(token, &greeting),
            (Reading::Message(message, size), _) => {
                self.events.push_message(link.program, link.event_for(message), size);
            }
            (Reading::Answered { refusal }, phase) => {
                if let (Some(why), Phase::Greeting(stranger)) = (refusal, phase) {
                    self.events.push(link.program, turned_away(stranger, &why));
                }
                link.start_closing();
                self.start_deadline(token);
                self.flush(token);
            }
            (Reading::End(why), Phase::Greeting(_)) => self.remove(token, why),
            (Reading::End(why), phase) => {
                link.peer_has_closed = phase == Phase::Closing;
                if let Some(event) = link.end(why) {
                    self.events.push(link.program, event);
                }
                self.flush(token);
                return false;
            }
        }
        true
    }

    fn register(&mut self, token: Token, greeting: &Sexp) {
        let name = match name_in(greeting) {
            Ok(name) => name,
            Err(why) => return self.remove(token, why),
        };
        let Some(link) = self.links.get_mut(&token) else { return };
        let counts = self.counts.entry(link.program).or_default();
        counts.last_id += 1;
        let (program, id) = (link.program, counts.last_id);
        link.open(id);
        self.tokens.insert((program, id), token);
        // As a message, a greeting that asks for more than Racket's is recorded like any other.
        if Knock::read(greeting).is_some() {
            self.events.push(program, NetEvent::Event(Event::Msg(id, greeting.clone())));
        }
        self.events.push(program, NetEvent::Event(Event::New(id, name)));
        self.post((program, id), format!("{OKAY}\n").into_bytes());
        self.send_new_mail();
    }
}
