//! Sockets. One loop serves them all and never blocks, so no peer can delay another.
//!
//! A server that runs without worlds turns that loop on the handlers' thread. Otherwise it has a
//! thread of its own, which hands over batches of events through a short channel. Either way it
//! reads nothing while the handlers are behind, and TCP slows the senders down.

mod acceptor;
mod connector;
mod event_queue;
mod handshake;
mod incoming;
mod io_loop;
mod links;
mod listener;
mod outbox;
mod socket;
mod web;

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;
use std::{io, mem};

use crossbeam_channel::{Receiver, Sender, bounded};
pub use incoming::greet_pieces;
use io_loop::IoLoop;
pub(super) use listener::Listener;
use mio::{Poll, Token, Waker};
use socket::Socket;
use universe_engine::event::{NetEvent, ProgramId, WorldId};
use universe_engine::handshake::Registration;

const MOST_WORLDS: usize = 10_000;

const WAKER: Token = Token(0);
/// Every listener has this token, as there is seldom more than one. The links have those above it.
const LISTENERS: Token = Token(1);

/// A short queue keeps a healthy peer's message from waiting long behind a flood.
const MOST_BATCHES: usize = 4;
const MOST_COMMAND_LISTS: usize = 64;

/// A program, and its number for a peer: a world's id, or `SERVER`.
pub(super) type Address = (ProgramId, WorldId);

pub(super) enum Command {
    Send(Address, Vec<u8>),
    /// Closes a connection, once its mail has gone.
    Close(Address),
    /// Closes all connections of this server, and stops listening.
    Stop(ProgramId),
    /// Makes one more try to register a world.
    Register(Registration),
    /// From the connector: this world has registered, or has given up.
    Registered(ProgramId, Result<Box<Socket>, String>),
    /// Stops everything, and ends the thread once the last mail has gone.
    Quit,
}

pub(super) type Batch = Vec<(ProgramId, NetEvent)>;

/// Sends commands to the network's thread, and wakes it.
#[derive(Clone)]
struct CommandSender {
    channel: Sender<Vec<Command>>,
    waker: Arc<Waker>,
}

impl CommandSender {
    /// Says whether the thread is still there.
    fn send(&self, commands: Vec<Command>) -> bool {
        self.channel.send(commands).is_ok() && self.waker.wake().is_ok()
    }

    fn is_open(&self) -> bool {
        self.send(Vec::new())
    }
}

pub(super) struct Net {
    pub events: Receiver<Batch>,
    commands: CommandSender,
    /// `None` only while it is dropped.
    driver: Option<Driver>,
}

/// Who turns the loop.
enum Driver {
    Thread(JoinHandle<()>),
    Handlers(Box<IoLoop>),
}

impl Net {
    /// If `has_worlds`, the sockets get a thread, as windows and drawing take the handlers' time.
    pub fn start(
        listeners: Vec<Listener>,
        registrations: Vec<Registration>,
        has_worlds: bool,
    ) -> io::Result<Net> {
        // Many systems start a process with room for only 256 or 1,024 connections.
        let _ = rlimit::increase_nofile_limit(4 * MOST_WORLDS as u64);
        let poll = Poll::new()?;
        let waker = Arc::new(Waker::new(poll.registry(), WAKER)?);
        let (channel, command_receiver) = bounded(MOST_COMMAND_LISTS);
        let (event_sender, events) = bounded(MOST_BATCHES);
        let commands = CommandSender { channel, waker };
        let channels = (commands.clone(), command_receiver);
        let io_loop = IoLoop::new(poll, listeners, &registrations, channels, event_sender)?;
        let named = |name: &str| thread::Builder::new().name(name.to_owned());
        let driver = match has_worlds {
            true => Driver::Thread(named("universe network").spawn(|| io_loop.run())?),
            false => Driver::Handlers(Box::new(io_loop)),
        };
        let net = Net { events, commands, driver: Some(driver) };
        if !registrations.is_empty() {
            connector::start(registrations, net.commands.clone())?;
        }
        Ok(net)
    }

    /// Carries out `commands`, or hands them to the thread. It leaves the list empty.
    pub fn send(&mut self, commands: &mut Vec<Command>) {
        match &mut self.driver {
            Some(Driver::Handlers(io_loop)) => io_loop.carry_out_all(commands.drain(..)),
            _ => _ = self.commands.send(mem::take(commands)),
        }
    }

    pub fn try_receive(&mut self) -> Option<Batch> {
        if let Some(Driver::Handlers(io_loop)) = &mut self.driver {
            return io_loop.read_batch();
        }
        let batch = self.events.try_recv().ok()?;
        if self.events.len() + 1 >= MOST_BATCHES {
            // The thread may be waiting for the room that this has made.
            let _ = self.commands.waker.wake();
        }
        Some(batch)
    }

    pub fn has_thread(&self) -> bool {
        matches!(self.driver, Some(Driver::Thread(_)))
    }

    /// Without a thread, waits for the sockets, for the `waker`, or at most `until` then.
    pub fn sleep(&mut self, until: Option<Instant>) {
        if let Some(Driver::Handlers(io_loop)) = &mut self.driver {
            io_loop.sleep(if io_loop.has_events() { Some(Instant::now()) } else { until });
        }
    }

    pub fn waker(&self) -> Arc<Waker> {
        self.commands.waker.clone()
    }
}

impl Drop for Net {
    fn drop(&mut self) {
        self.send(&mut vec![Command::Quit]);
        match self.driver.take() {
            Some(Driver::Thread(thread)) => _ = thread.join(),
            Some(Driver::Handlers(io_loop)) => io_loop.run(),
            None => {}
        }
    }
}
