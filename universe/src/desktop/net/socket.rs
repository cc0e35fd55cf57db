//! One TCP connection, read as messages, without ever blocking.

use std::io::{ErrorKind, Read};
use std::time::Duration;

use mio::net::TcpStream;
use socket2::{SockRef, TcpKeepalive};

use super::incoming::{Incoming, Reading};
use super::outbox::Outbox;

/// A peer that vanished without a word is noticed after about a minute.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(30))
    .with_interval(Duration::from_secs(10))
    .with_retries(3);

pub(in crate::desktop) struct Socket {
    pub(super) stream: TcpStream,
    pub(super) incoming: Incoming,
    unread: Unread,
}

/// What the system may be holding for us. Knowing it saves a system call on most messages.
#[derive(PartialEq)]
enum Unread {
    Nothing,
    Bytes,
    /// The end of the stream or an error, perhaps after some bytes. It is announced only once.
    End,
}

impl Socket {
    pub(super) fn new(stream: TcpStream, incoming: Incoming) -> Socket {
        // These fail only on a connection that is already gone, which the first read finds.
        let _ = stream.set_nodelay(true);
        let _ = SockRef::from(&stream).set_tcp_keepalive(&KEEPALIVE);
        Socket { stream, incoming, unread: Unread::Bytes }
    }

    pub(super) fn mark_ready(&mut self, event: &mio::event::Event) {
        if event.is_read_closed() || event.is_error() {
            self.unread = Unread::End;
        } else if event.is_readable() && self.unread == Unread::Nothing {
            self.unread = Unread::Bytes;
        }
    }

    /// What a browser must be told in return goes to `outbox`.
    pub(super) fn read(&mut self, buffer: &mut [u8], outbox: &mut Outbox) -> Reading {
        let reading = self.incoming.next();
        if !matches!(reading, Reading::Drained) {
            return reading;
        }
        match self.fetch(buffer) {
            Ok(0) => self.incoming.close(),
            Ok(count) => self.incoming.feed(&mut buffer[..count], outbox),
            Err(reading) => return reading,
        }
        Reading::More
    }

    /// Reads and forgets. Closing with bytes unread would make the peer lose its last mail.
    pub(super) fn skip(&mut self, buffer: &mut [u8]) -> Reading {
        match self.fetch(buffer) {
            Ok(0) => Reading::End(String::new()),
            Ok(_) => Reading::More,
            Err(reading) => reading,
        }
    }

    fn fetch(&mut self, buffer: &mut [u8]) -> Result<usize, Reading> {
        if self.unread == Unread::Nothing {
            return Err(Reading::Drained);
        }
        let count = self.stream.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => Reading::Drained,
            ErrorKind::Interrupted => Reading::More,
            ErrorKind::ConnectionReset => Reading::End(String::new()),
            _ => Reading::End(format!("the connection broke: {error}")),
        })?;
        // Only epoll and kqueue promise another event after a short read. Windows needs a failed one.
        let may_rest = cfg!(any(target_os = "linux", target_os = "macos"));
        if may_rest && self.unread == Unread::Bytes && (1..buffer.len()).contains(&count) {
            self.unread = Unread::Nothing;
        }
        Ok(count)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_quiet_peer_is_probed_and_given_up_after_a_minute() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let socket = Socket::new(stream, Incoming::new(universe_sexp::Reader::new(100), None));
        let options = SockRef::from(&socket.stream);
        assert!(options.keepalive().unwrap() && options.tcp_nodelay().unwrap());
        let probing = options.tcp_keepalive_interval().unwrap();
        let probes = options.tcp_keepalive_retries().unwrap();
        assert_eq!((options.tcp_keepalive_time().unwrap() + probing * probes).as_secs(), 60);
    }
}
