//! Finds the messages in a stream of bytes.
//!
//! A message is kept as text until it is whole, so half of one costs no more than its bytes.

use std::mem;
use std::ops::Range;

use super::error::SexpError;
use super::lexer::{Kind, Lexer};
use super::parser::Parser;
use super::value::Sexp;
use super::{MOST_DEPTH, plain};

/// The room that a reader may keep for half of a small message.
const IDLE_BYTES: usize = 4096;

/// Brackets in a prefab struct's key, which are no levels of the message.
const KEY_BRACKETS: usize = 2;

/// Reads the messages of one connection. After an error, it has nothing more to give.
pub struct Reader {
    most_bytes: usize,
    text: String,
    /// The first bytes of a character whose others are yet to come.
    half_char: Vec<u8>,
    /// Whether something that is not UTF-8 came after `text`.
    has_bad_utf8: bool,
    lexer: Lexer,
    pending: Option<Pending>,
    /// Where the latest message is in `text`, if that is how the writer would spell it.
    as_written: Option<Range<usize>>,
    failure: Option<SexpError>,
}

/// A message that has begun. What `#;` comments out before it is a part of it, as its labels are.
struct Pending {
    start: usize,
    open_brackets: usize,
    /// How many data outside all brackets are still to come: each `#;` there asks for one.
    wanted: usize,
}

impl Reader {
    /// It refuses a message of more than `most_bytes`.
    pub fn new(most_bytes: usize) -> Reader {
        Reader {
            most_bytes,
            text: String::new(),
            half_char: Vec::new(),
            has_bad_utf8: false,
            lexer: Lexer::default(),
            pending: None,
            as_written: None,
            failure: None,
        }
    }

    /// Sets the size of the largest message from here on.
    pub fn set_limit(&mut self, most_bytes: usize) {
        self.most_bytes = most_bytes;
    }

    /// Takes the next bytes of the stream. Call `next_message` until it gives `None` before feeding more.
    pub fn feed(&mut self, bytes: &[u8]) {
        if self.has_bad_utf8 || self.failure.is_some() {
            return;
        }
        if !self.half_char.is_empty() {
            let joined = [&mem::take(&mut self.half_char), bytes].concat();
            return self.feed(&joined);
        }
        match str::from_utf8(bytes) {
            Ok(text) => self.text.push_str(text),
            Err(error) => {
                let (valid, rest) = bytes.split_at(error.valid_up_to());
                self.feed(valid);
                match error.error_len() {
                    Some(_) => self.has_bad_utf8 = true,
                    None => self.half_char = rest.to_vec(),
                }
            }
        }
    }

    /// The next message and its size with labels expanded, or `None` if more bytes are needed.
    pub fn next_message(&mut self) -> Result<Option<(Sexp, usize)>, SexpError> {
        self.advance(false)
    }

    /// Like `next_message`, when the stream has ended: a bare atom is a message, and half of one an error.
    pub fn finish(&mut self) -> Result<Option<Sexp>, SexpError> {
        self.has_bad_utf8 |= !self.half_char.is_empty();
        Ok(self.advance(!self.has_bad_utf8)?.map(|(message, _)| message))
    }

    /// The text of the message that `next_message` has just given, if it is known to be as we would write it.
    pub fn text_as_written(&self) -> Option<&str> {
        self.as_written.clone().map(|range| &self.text[range])
    }

    /// How much text it keeps for messages that it has not yet given.
    pub fn held_bytes(&self) -> usize {
        self.text.len()
    }

    #[cfg(test)]
    pub(crate) fn room(&self) -> usize {
        self.text.capacity()
    }

    fn advance(&mut self, ended: bool) -> Result<Option<(Sexp, usize)>, SexpError> {
        self.as_written = None;
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        self.message(ended).inspect_err(|error| {
            *self = Reader { failure: Some(error.clone()), ..Reader::new(self.most_bytes) };
        })
    }

    fn message(&mut self, ended: bool) -> Result<Option<(Sexp, usize)>, SexpError> {
        if let Some(message) = self.plain_message() {
            return Ok(Some(message));
        }
        if let Some(start) = self.find_end(ended)? {
            return self.parse_from(start);
        }
        let begun = match &self.pending {
            Some(pending) => Some(pending.start),
            None => self.lexer.unfinished(),
        };
        let start = begun.unwrap_or(self.lexer.position());
        if begun.is_some() && self.text.len() - start > self.most_bytes {
            return Err(SexpError::too_long(self.most_bytes));
        }
        if self.has_bad_utf8 {
            return Err(SexpError::not_utf8());
        }
        if ended {
            self.lexer.check_end()?;
            match self.pending.take() {
                // It may be only comments.
                Some(Pending { start, open_brackets: 0, wanted: 1 }) => {
                    _ = self.parse_from(start)?
                }
                Some(_) => return Err(SexpError::ended("the rest of the message")),
                None => {}
            }
        }
        self.forget(start);
        Ok(None)
    }

    fn parse_from(&self, start: usize) -> Result<Option<(Sexp, usize)>, SexpError> {
        let text = &self.text[start..self.lexer.position()];
        let mut parser = Parser::new(text, self.most_bytes, MOST_DEPTH);
        Ok(parser.next()?.map(|message| (message, parser.size)))
    }

    /// The next message and its size, if the lexer has not begun it and it is of the plain kind.
    fn plain_message(&mut self) -> Option<(Sexp, usize)> {
        if self.pending.is_some() || !self.lexer.is_between_tokens() {
            return None;
        }
        let rest = self.text[self.lexer.position()..].trim_start_matches([' ', '\r', '\n']);
        let start = self.text.len() - rest.len();
        let list = plain::read_list(&rest[..rest.floor_char_boundary(self.most_bytes)])?;
        let end = start + list.size;
        self.lexer = Lexer::starting_at(end);
        self.as_written = list.is_as_written.then_some(start..end);
        Some((list.message, list.size))
    }

    /// Passes the tokens of the next datum, and gives its start if that reached its end.
    fn find_end(&mut self, ended: bool) -> Result<Option<usize>, SexpError> {
        while let Some(token) = self.lexer.next(&self.text, ended) {
            let pending = self.pending.get_or_insert(Pending {
                start: token.start,
                open_brackets: 0,
                wanted: 1,
            });
            if token.end - pending.start > self.most_bytes {
                return Err(SexpError::too_long(self.most_bytes));
            }
            match token.kind {
                Kind::Open(_) | Kind::OpenPrefab(_) | Kind::OpenVector(_) => {
                    pending.open_brackets += 1;
                    if pending.open_brackets > MOST_DEPTH + KEY_BRACKETS {
                        return Err(SexpError::too_deep());
                    }
                }
                Kind::Close(_) if pending.open_brackets > 1 => pending.open_brackets -= 1,
                _ if pending.open_brackets > 0 && !matches!(token.kind, Kind::Close(_)) => {}
                Kind::Quote | Kind::Label => {}
                Kind::Skip => pending.wanted += 1,
                // The parser words the error for a bracket that closes nothing.
                Kind::Atom | Kind::String | Kind::Close(_) => {
                    pending.open_brackets = 0;
                    pending.wanted -= 1;
                    if pending.wanted == 0 {
                        return Ok(self.pending.take().map(|pending| pending.start));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Drops the first `count` bytes, and the room that a large message left behind.
    fn forget(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        self.text.drain(..count);
        self.lexer.forget(count);
        if let Some(pending) = &mut self.pending {
            pending.start -= count;
        }
        // Its next text then gets memory that has just been used, and is still in the cache.
        if self.text.is_empty() {
            self.text = String::new();
        } else if self.text.capacity() > IDLE_BYTES.max(4 * self.text.len()) {
            // Shrinking in place would leave a small block that splits the large free one.
            self.text = self.text.as_str().to_owned();
        }
    }
}

/// What a connection would make of a stream that came in these pieces: its messages, then its end.
/// It is for tests, and checks the reader's shortcuts too.
pub fn read_pieces<'a>(
    pieces: impl IntoIterator<Item = &'a [u8]>,
    most_bytes: usize,
    mut receive: impl FnMut(Sexp),
) -> Result<(), SexpError> {
    let mut reader = Reader::new(most_bytes);
    for piece in pieces {
        reader.feed(piece);
        while let Some((message, size)) = reader.next_message()? {
            if let Some(text) = reader.text_as_written() {
                assert_eq!(text, message.to_string());
                plain::recycle(message.clone(), size);
            }
            receive(message);
        }
    }
    while let Some(message) = reader.finish()? {
        receive(message);
    }
    Ok(())
}
