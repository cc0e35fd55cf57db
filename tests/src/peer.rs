//! The far end of a connection, which says what it is told to, well formed or not.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpStream};

use crate::process::PATIENCE;

/// A connection on loopback, read by lines.
pub struct Peer(BufReader<TcpStream>);

impl Peer {
    /// Takes over a connection.
    pub fn new(stream: TcpStream) -> Peer {
        stream.set_nodelay(true).expect("the socket is open");
        stream.set_read_timeout(Some(PATIENCE)).expect("the socket is open");
        stream.set_write_timeout(Some(PATIENCE)).expect("the socket is open");
        Peer(BufReader::new(stream))
    }

    /// Connects to a server on this machine, and says nothing yet.
    #[track_caller]
    pub fn connect(port: u16) -> Peer {
        Peer::new(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).expect("the server listens"))
    }

    /// Connects and registers.
    #[track_caller]
    pub fn register(port: u16, name: &str) -> Peer {
        let mut peer = Peer::connect(port);
        peer.say(format!("(REGISTER ((name {name:?})))"));
        peer.expect("(OKAY)");
        peer
    }

    /// Registers two worlds with a pairing server, which must tell them `"p1"` and `"p2"`.
    #[track_caller]
    pub fn pair(port: u16, names: [&str; 2]) -> [Peer; 2] {
        let [mut first, mut second] = names.map(|name| Peer::register(port, name));
        first.expect("\"p1\"");
        second.expect("\"p2\"");
        [first, second]
    }

    /// The connection, for what the other methods do not do.
    pub fn stream(&self) -> &TcpStream {
        self.0.get_ref()
    }

    /// Sends bytes, and says whether the other end was still there to take them.
    pub fn send(&self, bytes: impl AsRef<[u8]>) -> bool {
        self.stream().write_all(bytes.as_ref()).is_ok()
    }

    /// Sends a line.
    #[track_caller]
    pub fn say(&self, line: impl std::fmt::Display) {
        assert!(self.send(format!("{line}\n")), "the other end has gone");
    }

    /// The next line, or `None` if the other end has closed the connection.
    #[track_caller]
    pub fn hear(&mut self) -> Option<String> {
        let mut line = String::new();
        match self.0.read_line(&mut line) {
            Ok(0) => None,
            Ok(_) => Some(line.strip_suffix('\n').expect("the line is whole").to_owned()),
            Err(error) if error.kind() == ErrorKind::ConnectionReset => None,
            Err(error) => panic!("nothing came: {error}"),
        }
    }

    /// Checks the next line.
    #[track_caller]
    pub fn expect(&mut self, line: impl std::fmt::Display) {
        assert_eq!(self.hear(), Some(line.to_string()));
    }

    /// Checks that the other end closes the connection, with no more to say.
    #[track_caller]
    pub fn expect_end(&mut self) {
        assert_eq!(self.hear(), None);
    }
}
