//! A server's port.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use mio::net::{TcpListener, TcpStream};
use socket2::{Domain, SockRef, Socket, Type};
use universe_engine::ServerPort;
use universe_engine::error::Error;
use universe_engine::event::ProgramId;
use universe_engine::program::ServerSettings;

use super::web::Site;

const BACKLOG: i32 = 4096;
/// How often to ask for a free port, which may be free for IPv4 only.
const TRIES: u32 = 10;

pub(in crate::desktop) struct Listener {
    pub program: ProgramId,
    /// That of the first socket.
    pub address: SocketAddr,
    pub(super) message_limit: usize,
    pub(super) site: Option<Arc<Site>>,
    /// For IPv4 and IPv6, or for the one chosen address.
    pub(super) sockets: Vec<TcpListener>,
    /// A file descriptor in reserve, with which to turn a peer away when there are no others.
    spare: Option<Socket>,
}

pub(super) enum AcceptResult {
    Peer(TcpStream, SocketAddr),
    TurnedAway(SocketAddr, io::Error),
    /// A peer left before it was let in.
    Gone,
    /// Worth another try a little later.
    Trouble,
    Nobody,
}

impl Listener {
    /// Given a `page`, it also hands that out, and takes its players.
    pub fn open(server: &ServerPort, page: Option<&Path>) -> Result<Listener, Error> {
        let ServerPort { program, port, message_limit, settings: ref server } = *server;
        let explain = |error: io::Error| match (error.kind(), server.address) {
            (ErrorKind::AddrInUse, _) => Error::port_in_use(port),
            (_, Some(ip)) => Error::io(format!("listen on {ip} port {port}"))(error),
            (_, None) => Error::io(format!("listen on port {port}"))(error),
        };
        let sockets = listen_as_asked(server, port).map_err(explain)?;
        let address = sockets[0].local_addr().map_err(explain)?;
        let spare = SockRef::from(&sockets[0]).try_clone().ok();
        let site = match page {
            Some(file) => {
                let for_others = (addresses_for_browsers(address.ip())[0], address.port());
                let (is_private, has_rooms) = (address.ip().is_loopback(), !server.saves);
                Some(Arc::new(Site::read(file, for_others.into(), is_private, has_rooms)?))
            }
            None => None,
        };
        Ok(Listener { program, address, message_limit, site, sockets, spare })
    }

    /// The lines that tell the person who runs the server how to reach it.
    pub fn describe(&self) -> Vec<String> {
        let is_private = self.address.ip().is_loopback();
        let reach = if is_private { "this machine only" } else { "all who can reach it" };
        let mut lines = vec![format!("listening on {}, for {reach}", self.address)];
        if self.site.is_some() {
            for ip in addresses_for_browsers(self.address.ip()) {
                let address = SocketAddr::new(ip, self.address.port());
                lines.push(format!("to play in a browser, open http://{address}/"));
            }
        }
        lines
    }

    /// With no file descriptor left, it keeps a peer only if `make_room` frees one for it.
    pub(super) fn accept(
        &mut self,
        socket_index: usize,
        make_room: impl FnOnce(IpAddr) -> bool,
    ) -> AcceptResult {
        let socket = &self.sockets[socket_index];
        let error = match socket.accept() {
            Ok((stream, peer)) => return AcceptResult::Peer(stream, peer),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return AcceptResult::Nobody,
            Err(error) if is_peer_gone(&error) => return AcceptResult::Gone,
            Err(error) => error,
        };
        self.spare = None;
        let result = match socket.accept() {
            Ok((stream, peer)) => match make_room(peer.ip()) {
                true => AcceptResult::Peer(stream, peer),
                false => AcceptResult::TurnedAway(peer, error),
            },
            Err(error) if error.kind() == ErrorKind::WouldBlock => AcceptResult::Nobody,
            Err(_) => AcceptResult::Trouble,
        };
        self.spare = SockRef::from(socket).try_clone().ok();
        result
    }
}

/// Each system has its own error for that.
fn is_peer_gone(error: &io::Error) -> bool {
    use ErrorKind::{ConnectionAborted, ConnectionReset, NotConnected};
    matches!(error.kind(), ConnectionAborted | ConnectionReset | NotConnected)
}

/// Nobody can open `0.0.0.0`, so it stands for this machine's address on each of its networks.
fn addresses_for_browsers(listening: IpAddr) -> Vec<IpAddr> {
    if !listening.is_unspecified() {
        return vec![listening];
    }
    let mut addresses = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        let ip = interface.ip();
        if interface.is_oper_up() && !ip.is_loopback() && ip.is_ipv4() == listening.is_ipv4() {
            addresses.push(ip);
        }
    }
    if addresses.is_empty() {
        let (v4, v6) = (Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into());
        addresses.push(if listening.is_ipv4() { v4 } else { v6 });
    }
    addresses
}

fn listen_as_asked(server: &ServerSettings, port: u16) -> io::Result<Vec<TcpListener>> {
    if let Some(ip) = server.address {
        return Ok(vec![listen((ip, port).into())?]);
    }
    let (v4, v6) = match server.public {
        true => (Ipv4Addr::UNSPECIFIED, Ipv6Addr::UNSPECIFIED),
        false => (Ipv4Addr::LOCALHOST, Ipv6Addr::LOCALHOST),
    };
    for _ in 0..TRIES {
        let first = listen((v4, port).into())?;
        match listen((v6, first.local_addr()?.port()).into()) {
            Ok(second) => return Ok(vec![first, second]),
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            // The machine has no IPv6.
            Err(_) => return Ok(vec![first]),
        }
    }
    Err(ErrorKind::AddrInUse.into())
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    // Linux makes this check itself.
    if !cfg!(target_os = "linux") && address.port() != 0 {
        check_overlap(address)?;
    }
    let socket = bind(address)?;
    socket.listen(BACKLOG)?;
    socket.set_nonblocking(true)?;
    Ok(TcpListener::from_std(socket.into()))
}

/// macOS and Windows let a private server bind beside a public one, and it then takes that one's
/// local players. They do refuse the very same address, so this tries the other server's.
fn check_overlap(address: SocketAddr) -> io::Result<()> {
    let other: IpAddr = match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    match bind((other, address.port()).into()) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        _ => Ok(()),
    }
}

fn bind(address: SocketAddr) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // A restarted server gets its port back at once. On Windows it could steal a port.
    socket.set_reuse_address(cfg!(unix))?;
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    socket.bind(&address.into())?;
    Ok(socket)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_and_a_public_server_never_share_a_port() {
        let (private, public) = (Ipv4Addr::LOCALHOST, Ipv4Addr::UNSPECIFIED);
        for (first, second) in [(private, public), (public, private)] {
            let server = listen((first, 0).into()).unwrap();
            let second = SocketAddr::from((second, server.local_addr().unwrap().port()));
            assert_eq!(check_overlap(second).unwrap_err().kind(), ErrorKind::AddrInUse);
            assert_eq!(listen(second).unwrap_err().kind(), ErrorKind::AddrInUse);
        }
    }
}
