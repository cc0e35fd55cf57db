//! The least that a pairing server can do, as the limit for ours: one thread waits on epoll, and
//! copies bytes between partners. It reads no message, and trusts its peers.

use std::io::{Cursor, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use tests::WEBSOCKET_PROOF;
use tungstenite::protocol::frame::FrameHeader;

use crate::shared::ROOM_SIZE;
use crate::wire::Wire;

const LISTENER: Token = Token(usize::MAX);

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 28);

#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    /// The peers at 0 and 1 are partners, and so on.
    Pairs,
    /// All get each tick. A key goes to all of its room, and any other message back to its sender.
    Rooms,
}

/// Serves until it is killed.
pub fn serve(wire: Wire, game: Game) -> ! {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").expect("a port is free");
    println!("listening on {},", listener.local_addr().expect("it has an address"));
    listener.set_nonblocking(true).expect("the socket is open");
    let mut listener = mio::net::TcpListener::from_std(listener);
    let (mut poll, mut events) = (Poll::new().expect("epoll works"), Events::with_capacity(1024));
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE).expect("epoll works");
    let mut peers: Vec<Peer> = Vec::new();
    let (mut buffer, mut out) = (vec![0; 64 << 10], Vec::new());
    let mut next_tick = (game == Game::Rooms).then(Instant::now);
    loop {
        poll.poll(&mut events, next_tick.map(|time| time - Instant::now())).expect("epoll works");
        if let Some(time) = next_tick.as_mut().filter(|time| **time <= Instant::now()) {
            *time += TICK;
            peers.iter_mut().filter(|it| it.is_registered).for_each(|it| it.write(b"\x81\x021\n"));
        }
        for event in &events {
            let Token(index) = event.token();
            if event.token() == LISTENER {
                while let Ok((mut stream, _)) = listener.accept() {
                    stream.set_nodelay(true).expect("the socket is open");
                    let token = Token(peers.len());
                    poll.registry()
                        .register(&mut stream, token, Interest::READABLE)
                        .expect("it is new");
                    peers.push(Peer { stream, is_registered: false, unread: Vec::new() });
                }
                continue;
            }
            // What is in flight always fits the buffer, so one read takes it all.
            let bytes = match peers[index].stream.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => continue,
                count => &buffer[..count.unwrap_or(0)],
            };
            if !peers[index].is_registered {
                greet(&mut peers, index, bytes, wire);
            } else if wire == Wire::Tcp {
                peers[index ^ 1].write(bytes);
            } else {
                out.clear();
                peers[index].unmask_frames(bytes, &mut out);
                let first = index - index % ROOM_SIZE;
                let others = match game {
                    Game::Pairs => index ^ 1..(index ^ 1) + 1,
                    Game::Rooms if out.get(3) == Some(&b'a') => first..first + ROOM_SIZE,
                    Game::Rooms => index..index + 1,
                };
                peers[others].iter_mut().for_each(|peer| peer.write(&out));
            }
        }
    }
}

struct Peer {
    stream: TcpStream,
    is_registered: bool,
    unread: Vec<u8>,
}

/// Lets a peer in once its greeting is whole, and tells a new pair its seats.
fn greet(peers: &mut [Peer], index: usize, bytes: &[u8], wire: Wire) {
    let peer = &mut peers[index];
    peer.unread.extend(bytes);
    let mut greeting = peer.unread.clone();
    if wire == Wire::WebSocket {
        let Some(end) = peer.unread.windows(4).position(|four| four == b"\r\n\r\n") else { return };
        // The generator writes the frame of its greeting in one piece.
        greeting.drain(..end + 4);
    }
    if greeting.is_empty() {
        return;
    }
    (peer.is_registered, peer.unread) = (true, Vec::new());
    if wire == Wire::WebSocket {
        peer.write(
            format!("HTTP/1.1 101\r\nSec-WebSocket-Accept: {WEBSOCKET_PROOF}\r\n\r\n").as_bytes(),
        );
    }
    peer.say("(OKAY)\n", wire);
    if index % 2 == 1 {
        peers[index - 1].say("\"p1\"\n", wire);
        peers[index].say("\"p2\"\n", wire);
    }
}

impl Peer {
    fn write(&mut self, bytes: &[u8]) {
        // It fails only when the benchmark is over.
        let _ = self.stream.write_all(bytes);
    }

    fn say(&mut self, line: &str, wire: Wire) {
        let mut out = Vec::new();
        wire.write_as_server(line.as_bytes(), &mut out);
        self.write(&out);
    }

    /// Writes each whole frame to `out` as a server must send it: without its mask.
    fn unmask_frames(&mut self, bytes: &[u8], out: &mut Vec<u8>) {
        self.unread.extend(bytes);
        let mut used = 0;
        loop {
            let mut rest = Cursor::new(&self.unread[used..]);
            let Ok(Some((header, length))) = FrameHeader::parse(&mut rest) else { break };
            let start = used + rest.position() as usize;
            let Some(payload) = self.unread.get_mut(start..start + length as usize) else { break };
            crate::wire::apply_mask(header.mask.unwrap_or_default(), payload);
            Wire::WebSocket.write_as_server(payload, out);
            used = start + payload.len();
        }
        self.unread.drain(..used);
    }
}
