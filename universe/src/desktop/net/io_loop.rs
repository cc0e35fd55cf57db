//! The loop that serves the sockets.

use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use mio::{Events, Poll};
use universe_engine::event::ProgramId;

use super::acceptor::Acceptor;
use super::event_queue::EventQueue;
use super::links::Links;
use super::{
    Batch, Command, CommandSender, LISTENERS, Listener, MOST_COMMAND_LISTS, Registration, WAKER,
    connector,
};

/// At the end, how long peers get to take their last mail and close their side.
const TIME_TO_QUIT: Duration = Duration::from_secs(3);

pub(super) struct IoLoop {
    poll: Poll,
    ready: Events,
    commands: Receiver<Vec<Command>>,
    command_sender: CommandSender,
    acceptor: Acceptor,
    links: Links,
    /// When it ends at the latest, once it has been told to.
    quit_deadline: Option<Instant>,
}

impl IoLoop {
    pub fn new(
        poll: Poll,
        listeners: Vec<Listener>,
        registrations: &[Registration],
        (command_sender, commands): (CommandSender, Receiver<Vec<Command>>),
        events: Sender<Batch>,
    ) -> io::Result<IoLoop> {
        let acceptor = Acceptor::new(listeners, poll.registry())?;
        let mut links = Links::new(poll.registry().try_clone()?, EventQueue::new(events));
        for registration in registrations {
            links.add_world(registration);
        }
        let ready = Events::with_capacity(1024);
        Ok(IoLoop { poll, ready, commands, command_sender, acceptor, links, quit_deadline: None })
    }

    /// Serves the sockets until it is told to quit.
    pub fn run(mut self) {
        while !self.is_done() {
            self.sleep(None);
            for _ in 0..MOST_COMMAND_LISTS {
                let Ok(commands) = self.commands.try_recv() else { break };
                self.carry_out_all(commands);
            }
            self.links.events.send_batch();
            self.read();
            self.links.events.send_batch();
        }
    }

    /// Waits until there is something to do, or at most `until` then.
    pub fn sleep(&mut self, until: Option<Instant>) {
        let timeout = self.timeout(until);
        // Only a signal makes this fail, and it then gives no events.
        let _ = self.poll.poll(&mut self.ready, timeout);
        for event in &self.ready {
            match event.token() {
                WAKER => {}
                LISTENERS => self.acceptor.mark_ready(),
                _ => self.links.mark_ready(event),
            }
        }
    }

    /// Whether closing or writing has left events for `read_batch`.
    pub fn has_events(&self) -> bool {
        !self.links.events.is_empty()
    }

    /// Reads from the sockets that `sleep` found ready, for handlers on this same thread.
    pub fn read_batch(&mut self) -> Option<Batch> {
        self.read();
        self.links.events.take_batch()
    }

    fn read(&mut self) {
        self.acceptor.accept(&mut self.links);
        self.links.take_turns();
        self.links.expire();
    }

    fn timeout(&self, until: Option<Instant>) -> Option<Duration> {
        // Without room there is nothing to read or admit, until the handlers make some and wake us.
        let has_room = self.links.events.has_room();
        if !self.commands.is_empty() || (has_room && self.links.has_turns()) {
            return Some(Duration::ZERO);
        }
        let next_try = self.acceptor.next_try().filter(|_| has_room);
        let times = [self.links.next_deadline(), next_try, self.quit_deadline, until];
        times.into_iter().flatten().min().map(|time| time - Instant::now())
    }

    fn is_done(&self) -> bool {
        let Some(deadline) = self.quit_deadline else { return false };
        !self.links.has_sockets() || Instant::now() >= deadline
    }

    pub fn carry_out_all(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.carry_out(command);
        }
        self.links.send_new_mail();
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::Send(address, bytes) => self.links.post(address, bytes),
            Command::Close(address) => self.links.close(address),
            Command::Stop(program) => self.stop(|other| other == program),
            Command::Register(registration) => {
                self.links.add_world(&registration);
                let program = registration.program;
                if let Err(error) =
                    connector::start(vec![registration], self.command_sender.clone())
                {
                    self.links.connect(program, Err(error.to_string()));
                }
            }
            Command::Registered(program, outcome) => self.links.connect(program, outcome),
            Command::Quit => {
                self.stop(|_| true);
                self.links.events.end();
                self.quit_deadline = Some(Instant::now() + TIME_TO_QUIT);
            }
        }
    }

    fn stop(&mut self, stops: impl Fn(ProgramId) -> bool) {
        self.acceptor.stop(&stops);
        self.links.stop(&stops);
    }
}
