//! The playground's port. The HTTP server cannot give up a connection, so WebSockets are picked out
//! here, and all else is passed on to it.

use std::io::{self, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use tungstenite::handshake::server::{ErrorResponse, Request};
use tungstenite::http::StatusCode;

use super::{Playground, rooms};
use crate::http::header;

/// A connection that stalls for this long is closed.
const PATIENCE: Duration = Duration::from_secs(20);
/// Each has two threads. Further ones are closed at once.
const MOST_CONNECTIONS: usize = 4000;
/// A request's first line is a WebSocket's only if it ends within so many bytes.
const MOST_LINE_BYTES: usize = 100;
const PAUSE: Duration = Duration::from_millis(20);

/// `back` is where the HTTP server listens.
pub fn serve(listener: &TcpListener, back: SocketAddr, playground: &Arc<Playground>) -> ! {
    loop {
        match listener.accept() {
            Ok((stream, _)) if Arc::strong_count(playground) < MOST_CONNECTIONS => {
                let playground = playground.clone();
                let _ = thread::Builder::new().spawn(move || take(&stream, back, &playground));
            }
            Ok(_) => {}
            Err(_) => thread::sleep(PAUSE),
        }
    }
}

fn take(stream: &TcpStream, back: SocketAddr, playground: &Playground) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let line = first_line(stream)?;
    match line.strip_prefix("GET /p/").and_then(|rest| rest.split_once("/room ")) {
        Some((program, _)) => open_socket(stream, program, playground),
        None => pass_on(stream, &TcpStream::connect(back)?),
    }
}

/// It leaves the bytes to be read again.
fn first_line(stream: &TcpStream) -> io::Result<String> {
    let (mut bytes, start) = ([0; MOST_LINE_BYTES], Instant::now());
    loop {
        let count = stream.peek(&mut bytes)?;
        if count == 0
            || count == bytes.len()
            || bytes.contains(&b'\n')
            || start.elapsed() > PATIENCE
        {
            return Ok(String::from_utf8_lossy(&bytes[..count]).into_owned());
        }
        thread::sleep(PAUSE);
    }
}

#[allow(clippy::result_large_err, reason = "tungstenite has chosen the type")]
fn open_socket(stream: &TcpStream, program: &str, playground: &Playground) -> io::Result<()> {
    let check = |request: &Request, response| {
        let mut request = request.clone();
        // The frame in which a shared program runs has no origin.
        if header(&request, "Origin") == Some("null") {
            request.headers_mut().remove("Origin");
        }
        let unknown = (!playground.store.has(program)).then_some("There is no such program.");
        let Some(why) = playground.access.refusal(&request).or(unknown) else {
            return Ok(response);
        };
        let mut refusal = ErrorResponse::new(Some(why.to_owned()));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    };
    match tungstenite::accept_hdr_with_config(stream, check, Some(rooms::socket_settings())) {
        Ok(socket) => playground.rooms.serve(program, socket),
        Err(_) => Ok(()),
    }
}

/// The HTTP server closes a connection that rests, so this one needs no patience for reading.
fn pass_on(mut front: &TcpStream, mut back: &TcpStream) -> io::Result<()> {
    back.set_nodelay(true)?;
    front.set_read_timeout(None)?;
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || {
            let _ = io::copy(&mut front, &mut back);
            let _ = back.shutdown(Shutdown::Write);
        })?;
        let _ = io::copy(&mut back, &mut front).and_then(|_| front.flush());
        front.shutdown(Shutdown::Both)
    })
}
