//! The relay for all shared worlds that have been shared. It knows no game, and runs none.

use std::collections::HashMap;
use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use tungstenite::WebSocket;
use tungstenite::protocol::{Role, WebSocketConfig};
use universe_base::Generator;
use universe_rooms::GuestId;
use universe_rooms::greeting::{Knock, MOST_GREETING_BYTES, name_in};
use universe_rooms::relay::{Post, Relay};
use universe_sexp::{Reader, Sexp};

/// A page that has not taken so many messages has gone. A whole log is far fewer.
const MOST_UNSENT: usize = 2000;
const MOST_UNHEARD: usize = 1000;
/// The relay's clock looks this often at least, and at most, in seconds.
const LONGEST_REST: f64 = 0.02;
const SHORTEST_REST: f64 = 0.002;
/// After a stall, the ticks of so many seconds are made up for.
const MOST_CATCH_UP: f64 = 0.25;

pub struct Rooms {
    news: SyncSender<(GuestId, News)>,
    last_guest: AtomicU64,
}

enum News {
    /// With the name, and where the guest's mail goes.
    Arrival(String, Knock, SyncSender<Vec<u8>>),
    Message(Sexp),
    Gone,
}

/// No message of a player's is longer than a greeting may be.
pub fn socket_settings() -> WebSocketConfig {
    let most = Some(MOST_GREETING_BYTES);
    let settings = WebSocketConfig::default().read_buffer_size(MOST_GREETING_BYTES);
    settings.max_message_size(most).max_frame_size(most)
}

impl Rooms {
    pub fn start() -> Result<Rooms> {
        let seed = getrandom::u64().map_err(|error| anyhow!("there is no chance: {error}"))?;
        let (news, heard) = sync_channel(MOST_UNHEARD);
        thread::Builder::new().spawn(move || run(Relay::new(Generator::new(seed)), &heard))?;
        Ok(Rooms { news, last_guest: AtomicU64::new(0) })
    }

    /// Serves one page of `program` until it goes.
    pub fn serve(&self, program: &str, mut socket: WebSocket<&TcpStream>) -> io::Result<()> {
        let (guest, stream) = (self.last_guest.fetch_add(1, Ordering::Relaxed), *socket.get_ref());
        let mut reader = Reader::new(MOST_GREETING_BYTES);
        let mut messages = std::iter::from_fn(|| {
            loop {
                match reader.next_message().ok()? {
                    Some((message, _)) => return Some(message),
                    None => {
                        reader.feed(&socket.read().ok().filter(|it| !it.is_close())?.into_data())
                    }
                }
            }
        });
        let greeting = messages.next().and_then(|it| name_in(&it).ok().zip(Knock::read(&it)));
        let Some((name, knock)) = greeting.filter(|(_, knock)| knock.ticket.is_some()) else {
            return Ok(());
        };
        let (outbox, mail) = sync_channel(MOST_UNSENT);
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, move || deliver(&mail, stream))?;
            let arrival =
                News::Arrival(name, Knock { program: program.to_owned(), ..knock }, outbox);
            for news in [arrival].into_iter().chain(messages.map(News::Message)).chain([News::Gone])
            {
                let _ = self.news.send((guest, news));
            }
            Ok(())
        })
    }
}

/// Closes the connection once the relay has let go of it, and its mail has gone.
fn deliver(mail: &Receiver<Vec<u8>>, stream: &TcpStream) {
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, Some(socket_settings()));
    for bytes in mail {
        if socket.send(String::from_utf8_lossy(&bytes).into_owned().into()).is_err() {
            break;
        }
    }
    let _ = socket.close(None);
    let _ = stream.shutdown(Shutdown::Both);
}

fn run(mut relay: Relay, heard: &Receiver<(GuestId, News)>) {
    let mut outboxes = HashMap::new();
    let (mut last_look, mut next_look) = (Instant::now(), Instant::now());
    loop {
        let mut post = Post::default();
        let rest = if relay.is_empty() { Duration::MAX } else { next_look - Instant::now() };
        match heard.recv_timeout(rest) {
            Ok((guest, News::Arrival(name, knock, outbox))) => {
                outboxes.insert(guest, outbox);
                relay.arrive(guest, &name, knock, &mut post);
            }
            Ok((guest, News::Message(message))) => relay.hear(guest, &message, &mut post),
            Ok((guest, News::Gone)) => {
                outboxes.remove(&guest);
                relay.leave(guest, &mut post);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let now = Instant::now();
        if now >= next_look {
            relay.advance((now - last_look).as_secs_f64().min(MOST_CATCH_UP), &mut post);
            let rest =
                relay.seconds_to_tick().unwrap_or(LONGEST_REST).clamp(SHORTEST_REST, LONGEST_REST);
            (last_look, next_look) = (now, now + Duration::from_secs_f64(rest));
        }
        for (guest, bytes) in post.mail {
            if outboxes.get(&guest).is_some_and(|outbox| outbox.try_send(bytes).is_err()) {
                outboxes.remove(&guest);
            }
        }
        post.drops.iter().for_each(|guest| drop(outboxes.remove(guest)));
    }
}
