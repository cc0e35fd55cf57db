//! Registers worlds with their servers. It blocks, so it has a thread of its own.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use universe_base::plain_text::shorten;
use universe_engine::event::ProgramId;
use universe_sexp::{Reader, excerpt};

use super::handshake::{OKAY, TIME_TO_REGISTER, greeting};
use super::incoming::Incoming;
use super::{Command, CommandSender, Socket};
use crate::engine::reasons;

const TRIES: u32 = 3;
const PAUSE: Duration = Duration::from_millis(500);
const TIME_TO_CONNECT: Duration = Duration::from_secs(3);

/// Where a world wants to register, and under what name.
#[derive(Clone)]
pub(in crate::desktop) struct Registration {
    pub program: ProgramId,
    pub host: String,
    pub port: u16,
    pub name: String,
    pub message_limit: usize,
}

/// Why each host and port could not be reached.
type Unreachable = HashMap<(String, u16), String>;

pub(super) fn register_in_order(registrations: &[Registration], commands: &CommandSender) {
    // A hundred worlds need not each find out that their server is not there.
    let mut unreachable = Unreachable::new();
    for registration in registrations {
        let outcome = registration.try_a_few_times(&mut unreachable, commands);
        if !commands.send(vec![Command::Registered(registration.program, outcome.map(Box::new))]) {
            return;
        }
    }
}

impl Registration {
    pub(super) fn try_once_in_thread(self, commands: CommandSender) -> io::Result<()> {
        thread::Builder::new().name("universe connector".to_owned()).spawn(move || {
            let outcome = self.connect().and_then(|stream| self.register(stream));
            commands.send(vec![Command::Registered(self.program, outcome.map(Box::new))]);
        })?;
        Ok(())
    }

    fn try_a_few_times(
        &self,
        unreachable: &mut Unreachable,
        commands: &CommandSender,
    ) -> Result<Socket, String> {
        let server = (self.host.clone(), self.port);
        if let Some(why) = unreachable.get(&server) {
            return Err(why.clone());
        }
        for _ in 1..TRIES {
            let outcome = self.connect().and_then(|stream| self.register(stream));
            if outcome.is_ok() || !commands.is_open() {
                return outcome;
            }
            thread::sleep(PAUSE);
        }
        match self.connect() {
            Ok(stream) => self.register(stream),
            Err(why) => {
                unreachable.insert(server, why.clone());
                Err(why)
            }
        }
    }

    fn server(&self) -> String {
        reasons::server_address(&self.host, self.port)
    }

    fn connect(&self) -> Result<TcpStream, String> {
        let mut why = format!(
            "there is no host {:?}; check its spelling, and give a port apart from it",
            shorten(&self.host, 80)
        );
        for address in (self.host.as_str(), self.port).to_socket_addrs().into_iter().flatten() {
            let server = self.server();
            why = match TcpStream::connect_timeout(&address, TIME_TO_CONNECT) {
                Ok(stream) => return Ok(stream),
                Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                    reasons::no_server(&server)
                }
                Err(error) => format!("cannot reach {server} ({error}); check the network"),
            };
        }
        Err(why)
    }

    fn register(&self, mut stream: TcpStream) -> Result<Socket, String> {
        let refused = |why: &dyn std::fmt::Display| reasons::not_let_in(&self.server(), why);
        let (mut reader, start) = (Reader::new(self.message_limit), Instant::now());
        stream.write_all(greeting(&self.name).as_bytes()).map_err(|error| refused(&error))?;
        let answer = loop {
            if let Some((answer, _)) = reader.next().map_err(|error| refused(&error))? {
                break answer;
            }
            let mut bytes = [0; 256];
            let time_left = TIME_TO_REGISTER.saturating_sub(start.elapsed());
            match stream.set_read_timeout(Some(time_left)).and_then(|()| stream.read(&mut bytes)) {
                Ok(0) => return Err(refused(&"it closed the connection")),
                Ok(count) => reader.feed(&bytes[..count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) if start.elapsed() >= TIME_TO_REGISTER.mul_f64(0.99) => {
                    return Err(refused(&"it said nothing for 10 s"));
                }
                Err(error) => return Err(refused(&error)),
            }
        };
        if answer.to_string() != OKAY {
            return Err(refused(&format!("it answered {}", excerpt(&answer))));
        }
        stream.set_nonblocking(true).map_err(|error| refused(&error))?;
        Ok(Socket::new(mio::net::TcpStream::from_std(stream), Incoming::new(reader, None)))
    }
}
