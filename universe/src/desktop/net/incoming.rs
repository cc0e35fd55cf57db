//! Makes messages of a peer's bytes, which may be bare or inside a WebSocket. It does no I/O.

use std::mem;
use std::sync::Arc;

use universe_engine::reasons;
use universe_rooms::door::Notice;
use universe_sexp::Reader;
use universe_sexp::api::Sexp;

use super::outbox::Outbox;
use super::web::{Answer, FrameReader, Kind, Site, answer};

#[derive(Debug, PartialEq)]
pub(super) enum Reading {
    /// A message, and its size.
    Message(Sexp, usize),
    /// Some bytes came, and more may be there.
    More,
    /// Nothing more is there for now.
    Drained,
    /// It was an HTTP request, whose answer is in the outbox.
    Answered { refusal: Option<String> },
    /// Nothing more will come. The reason is empty if the peer just left.
    End(String),
}

pub(super) struct Incoming {
    pub reader: Reader,
    layer: Layer,
}

enum Layer {
    Bare,
    /// A stranger at a server that has a page. The first byte will tell what it speaks.
    Unknown(Arc<Site>),
    Request(Arc<Site>, Vec<u8>),
    WebSocket(FrameReader),
    Answered {
        refusal: Option<String>,
    },
    /// This follows the messages that the reader still has.
    Broken(String),
    Closed,
}

impl Incoming {
    pub fn new(reader: Reader, site: Option<Arc<Site>>) -> Incoming {
        Incoming { reader, layer: site.map_or(Layer::Bare, Layer::Unknown) }
    }

    /// Whether it may be one of the spare connections that a browser opens, and never uses.
    pub fn may_be_spare(&self) -> bool {
        matches!(self.layer, Layer::Unknown(_))
    }

    /// Takes the next bytes, once `next` has given `Drained`.
    pub fn feed(&mut self, bytes: &mut [u8], outbox: &mut Outbox) {
        match &mut self.layer {
            Layer::Bare => self.reader.feed(bytes),
            Layer::Unknown(site) => {
                // A request begins like `GET`, and a world with a parenthesis.
                let is_request = bytes.first().is_some_and(u8::is_ascii_uppercase);
                self.layer =
                    if is_request { Layer::Request(site.clone(), Vec::new()) } else { Layer::Bare };
                self.feed(bytes, outbox);
            }
            Layer::Request(site, request) => {
                request.extend_from_slice(bytes);
                if let Some(answer) = answer(request, site) {
                    let (site, request) = (site.clone(), mem::take(request));
                    self.send_answer(answer, &site, request, outbox);
                }
            }
            Layer::WebSocket(frames) => {
                let mut is_closed = false;
                let result = frames.feed(bytes, |kind, payload| match kind {
                    Kind::Data => self.reader.feed(payload),
                    Kind::Ping => outbox.push_pong(payload),
                    Kind::Pong => {}
                    Kind::Close => is_closed = true,
                });
                if let Err(why) = result {
                    self.layer = Layer::Broken(format!("it sent a bad WebSocket frame: {why}"));
                } else if is_closed {
                    self.close();
                }
            }
            Layer::Answered { .. } | Layer::Broken(_) | Layer::Closed => {}
        }
    }

    /// Takes the end of the stream.
    pub fn close(&mut self) {
        self.layer = Layer::Closed;
    }

    pub fn next(&mut self) -> Reading {
        let message = match self.layer {
            Layer::Closed => self.reader.finish().map(|last| last.map(|message| (message, 0))),
            _ => self.reader.next_message(),
        };
        match (message, &self.layer) {
            (Ok(Some((message, size))), _) => Reading::Message(message, size),
            (Err(error), _) => Reading::End(reasons::bad_message(error)),
            (_, Layer::Answered { refusal }) => Reading::Answered { refusal: refusal.clone() },
            (_, Layer::Broken(why)) => Reading::End(why.clone()),
            (_, Layer::Closed) => Reading::End(String::new()),
            _ => Reading::Drained,
        }
    }

    fn send_answer(
        &mut self,
        answer: Answer,
        site: &Site,
        mut bytes: Vec<u8>,
        outbox: &mut Outbox,
    ) {
        match answer {
            Answer::Page(text) => {
                outbox.push(text.as_bytes());
                outbox.push_page(site.page.clone());
                self.layer = Layer::Answered { refusal: None };
            }
            Answer::Text { text, refusal } => {
                outbox.push(text.as_bytes());
                self.layer = Layer::Answered { refusal };
            }
            Answer::WebSocket { text, request_bytes, is_for_door } => {
                outbox.push(text.as_bytes());
                outbox.start_websocket();
                if is_for_door {
                    outbox.push(&Notice::Build(&site.build).to_bytes());
                }
                self.layer = Layer::WebSocket(FrameReader::default());
                self.feed(&mut bytes[request_bytes..], outbox);
            }
        }
    }
}

/// What a server with a page would make of a stream that came in pieces of `piece_bytes`: the
/// messages, why the stream ended, and what the server wrote. It is for the fuzzer.
pub fn greet_pieces(stream: &[u8], piece_bytes: usize) -> (Vec<Sexp>, String, Vec<u8>) {
    let site = Site { page: Arc::from(*b"the page"), build: String::new(), is_private: true };
    let mut incoming = Incoming::new(Reader::new(usize::MAX), Some(Arc::new(site)));
    let (mut outbox, mut messages) = (Outbox::default(), Vec::new());
    let mut pieces = stream.chunks(piece_bytes);
    let why = loop {
        match incoming.next() {
            Reading::Message(message, _) => messages.push(message),
            Reading::Answered { refusal } => break refusal.unwrap_or_default(),
            Reading::End(why) => break why,
            Reading::More | Reading::Drained => match pieces.next() {
                Some(piece) => incoming.feed(&mut piece.to_vec(), &mut outbox),
                None => incoming.close(),
            },
        }
    };
    let mut written = Vec::new();
    outbox.write_to(&mut written).expect("a Vec takes all that is written to it");
    (messages, why, written)
}
