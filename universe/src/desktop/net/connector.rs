//! Registers worlds with their servers. It blocks, so it has a thread of its own.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::Duration;

use universe_base::plain_text::shorten;
use universe_engine::handshake::{Handshake, Heard, Progress, Registration, SECONDS_BETWEEN_TRIES};
use universe_engine::reasons;

use super::incoming::Incoming;
use super::{Command, CommandSender, Socket};
use crate::watchdog::stopwatch;

const TIME_TO_CONNECT: Duration = Duration::from_secs(3);

/// Why each host and port could not be reached.
type Unreachable = HashMap<(String, u16), String>;

/// Registers `worlds` in their order, and sends a `Command::Registered` for each.
pub(super) fn start(worlds: Vec<Registration>, commands: CommandSender) -> io::Result<()> {
    let register_all = move || {
        // A hundred worlds need not each find out that their server is not there.
        let mut unreachable = Unreachable::new();
        for world in worlds {
            let outcome = register(&world, &mut unreachable, &commands).map(Box::new);
            if !commands.send(vec![Command::Registered(world.program, outcome)]) {
                return;
            }
        }
    };
    thread::Builder::new().name("universe connector".to_owned()).spawn(register_all).map(drop)
}

fn register(
    world: &Registration,
    unreachable: &mut Unreachable,
    commands: &CommandSender,
) -> Result<Socket, String> {
    let place = (world.host.clone(), world.port);
    if let Some(why) = unreachable.get(&place) {
        return Err(why.clone());
    }
    let server = reasons::server_address(&world.host, world.port);
    let mut handshake = Handshake::new(server.clone(), world.clone());
    loop {
        let mut stream = connect(world, &server);
        let progress = match &mut stream {
            Ok(stream) => greet(stream, &mut handshake)
                .unwrap_or_else(|error| handshake.hear(Heard::Broken(error.to_string()))),
            Err(why) => handshake.hear(Heard::Unreachable(why.clone())),
        };
        match (progress, stream) {
            (Progress::LetIn(reader), Ok(stream)) => {
                let stream = mio::net::TcpStream::from_std(stream);
                return Ok(Socket::new(stream, Incoming::new(reader, None)));
            }
            (Progress::GivenUp(why), stream) => {
                unreachable.extend(stream.is_err().then(|| (place, why.clone())));
                return Err(why);
            }
            _ if !commands.is_open() => return Err("the launch is over".to_owned()),
            _ => {}
        }
        thread::sleep(Duration::from_secs_f64(SECONDS_BETWEEN_TRIES));
    }
}

fn connect(world: &Registration, server: &str) -> Result<TcpStream, String> {
    let mut why = format!(
        "there is no host {:?}; check its spelling, and give a port apart from it",
        shorten(&world.host, 80)
    );
    for address in (world.host.as_str(), world.port).to_socket_addrs().into_iter().flatten() {
        why = match TcpStream::connect_timeout(&address, TIME_TO_CONNECT) {
            Ok(stream) => return Ok(stream),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                reasons::no_server(server)
            }
            Err(error) => format!("cannot reach {server} ({error}); check the network"),
        };
    }
    Err(why)
}

/// Waits for the end of one try, and leaves `stream` ready for the loop.
fn greet(stream: &mut TcpStream, handshake: &mut Handshake) -> io::Result<Progress> {
    stream.write_all(handshake.begin_try(stopwatch()).as_bytes())?;
    loop {
        let seconds_left = (handshake.deadline() - stopwatch()).max(0.001);
        stream.set_read_timeout(Some(Duration::from_secs_f64(seconds_left)))?;
        let mut bytes = [0; 256];
        let heard = match stream.read(&mut bytes) {
            Ok(0) => Heard::Closed,
            Ok(count) => Heard::Bytes(&bytes[..count]),
            Err(error) => match error.kind() {
                ErrorKind::Interrupted => continue,
                ErrorKind::WouldBlock | ErrorKind::TimedOut => Heard::Nothing,
                _ => return Err(error),
            },
        };
        match handshake.hear(heard) {
            Progress::Waiting => {}
            ended => return stream.set_nonblocking(true).map(|()| ended),
        }
    }
}
