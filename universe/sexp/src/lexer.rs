//! Cuts text into tokens. It can stop anywhere and go on when the text has grown.

use super::error::SexpError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A bracket, with the one that closes it.
    Open(u8),
    /// `#s(`
    OpenPrefab(u8),
    /// `#(`
    OpenVector(u8),
    Close(u8),
    /// A symbol, number, boolean, character, dot or `#0#`.
    Atom,
    /// A string or a byte string.
    String,
    /// `'`, `` ` ``, `,` or `,@`
    Quote,
    /// `#0=`
    Label,
    /// `#;`
    Skip,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

/// What the lexer is in the middle of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Space,
    LineComment,
    BlockComment(u64),
    /// `#` and digits, which may become a label.
    Digits,
    Atom,
    Bars,
    String,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Lexer {
    within: Within,
    /// Where the unfinished token begins.
    start: usize,
    at: usize,
}

/// Whether `c` ends a symbol or a number.
pub(super) fn is_delimiter(c: char) -> bool {
    is_space(c) || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '"' | ',' | '\'' | '`' | ';')
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// Whether `byte` surely stands for itself inside a symbol.
#[inline]
pub(super) fn is_plain(byte: u8) -> bool {
    const PLAIN: [bool; 256] = {
        let mut plain = [false; 256];
        let mut byte = b'!';
        while byte <= b'~' {
            plain[byte as usize] = closer(byte).is_none()
                && !matches!(byte, b')' | b']' | b'}' | b'"' | b',' | b'\'' | b'`' | b';')
                && !matches!(byte, b'|' | b'\\');
            byte += 1;
        }
        plain
    };
    PLAIN[usize::from(byte)]
}

const fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'(' => Some(b')'),
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

impl Lexer {
    pub fn starting_at(at: usize) -> Lexer {
        Lexer { at, ..Lexer::default() }
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn is_between_tokens(&self) -> bool {
        self.within == Within::Space
    }

    /// Where the unfinished token begins, if there is one.
    pub fn unfinished(&self) -> Option<usize> {
        let in_token =
            matches!(self.within, Within::Digits | Within::Atom | Within::Bars | Within::String);
        in_token.then_some(self.start)
    }

    /// Follows the text when its first `count` bytes are removed.
    pub fn forget(&mut self, count: usize) {
        self.start = self.start.saturating_sub(count);
        self.at -= count;
    }

    /// Refuses a text that ended inside something.
    pub fn check_end(&self) -> Result<(), SexpError> {
        Err(SexpError::ended(match self.within {
            Within::Space | Within::LineComment => return Ok(()),
            Within::BlockComment(_) => "`|#` to close the comment",
            Within::Digits | Within::Atom => "a character after `\\`",
            Within::Bars => "`|` to close the symbol",
            Within::String => "`\"` to close the string",
        }))
    }

    /// The next whole token. `ended` says that the text will not grow.
    #[inline(always)]
    pub fn next(&mut self, text: &str, ended: bool) -> Option<Token> {
        // Nearly every token is a parenthesis or a plain word with at most a space before it.
        let bytes = text.as_bytes();
        if self.within == Within::Space {
            let start = self.at + usize::from(bytes.get(self.at) == Some(&b' '));
            let mut end = start + 1;
            let kind = match *bytes.get(start).unwrap_or(&b' ') {
                b'(' => Kind::Open(b')'),
                b')' => Kind::Close(b')'),
                first if is_plain(first) && first != b'#' => {
                    while bytes.get(end).is_some_and(|&byte| is_plain(byte)) {
                        end += 1;
                    }
                    if !matches!(bytes.get(end), Some(b' ' | b')')) {
                        return self.scan(text, ended);
                    }
                    Kind::Atom
                }
                _ => return self.scan(text, ended),
            };
            self.at = end;
            return Some(Token { kind, start, end });
        }
        self.scan(text, ended)
    }

    fn scan(&mut self, text: &str, ended: bool) -> Option<Token> {
        loop {
            let rest = &text[self.at..];
            match self.within {
                Within::Space => {
                    self.at = text.len() - rest.trim_start_matches(is_space).len();
                    self.start = self.at;
                    let (length, opening) = opening(&text.as_bytes()[self.at..], ended)?;
                    self.at += length;
                    match opening {
                        Opening::Whole(kind) => return self.token(kind),
                        Opening::Of(within) => self.within = within,
                    }
                }
                Within::LineComment => {
                    self.find(text, |c| c == '\n')?;
                    self.within = Within::Space;
                }
                Within::BlockComment(0) => self.within = Within::Space,
                Within::BlockComment(depth) => {
                    self.find(text, |c| c == '|' || c == '#')?;
                    let (length, depth) = match text.as_bytes().get(self.at..self.at + 2)? {
                        b"|#" => (2, depth - 1),
                        b"#|" => (2, depth + 1),
                        _ => (1, depth),
                    };
                    self.at += length;
                    self.within = Within::BlockComment(depth);
                }
                Within::Digits => match self.find(text, |c| !c.is_ascii_digit()) {
                    None if !ended => return None,
                    Some('=') => {
                        self.at += 1;
                        return self.token(Kind::Label);
                    }
                    _ => self.within = Within::Atom,
                },
                Within::Atom => match self.find(text, |c| is_delimiter(c) || c == '|' || c == '\\')
                {
                    None if !ended => return None,
                    Some('\\') => self.pass_escape(text)?,
                    Some('|') => {
                        self.at += 1;
                        self.within = Within::Bars;
                    }
                    _ => return self.token(Kind::Atom),
                },
                Within::Bars => {
                    self.find(text, |c| c == '|')?;
                    self.at += 1;
                    self.within = Within::Atom;
                }
                Within::String => {
                    if self.find(text, |c| c == '"' || c == '\\')? == '"' {
                        self.at += 1;
                        return self.token(Kind::String);
                    }
                    self.pass_escape(text)?;
                }
            }
        }
    }

    /// Moves to the next character that is `wanted`, or else to the end.
    fn find(&mut self, text: &str, wanted: impl Fn(char) -> bool) -> Option<char> {
        let found = text[self.at..].char_indices().find(|&(_, c)| wanted(c));
        self.at = found.map_or(text.len(), |(offset, _)| self.at + offset);
        found.map(|(_, c)| c)
    }

    fn pass_escape(&mut self, text: &str) -> Option<()> {
        self.at += 1 + text[self.at + 1..].chars().next()?.len_utf8();
        Some(())
    }

    fn token(&mut self, kind: Kind) -> Option<Token> {
        self.within = Within::Space;
        Some(Token { kind, start: self.start, end: self.at })
    }
}

enum Opening {
    Whole(Kind),
    Of(Within),
}

/// What `bytes` begin with and how many of them say so, or `None` if it is too early to tell.
fn opening(bytes: &[u8], ended: bool) -> Option<(usize, Opening)> {
    use Opening::{Of, Whole};
    Some(match *bytes {
        [] => return None,
        [b','] | [b'#'] | [b'#', b's'] if !ended => return None,
        [b',', b'@', ..] => (2, Whole(Kind::Quote)),
        [b',' | b'\'' | b'`', ..] => (1, Whole(Kind::Quote)),
        [open, ..] if let Some(close) = closer(open) => (1, Whole(Kind::Open(close))),
        [close @ (b')' | b']' | b'}'), ..] => (1, Whole(Kind::Close(close))),
        [b';', ..] => (1, Of(Within::LineComment)),
        [b'"', ..] => (1, Of(Within::String)),
        [b'#', b'"', ..] => (2, Of(Within::String)),
        [b'#', b'|', ..] => (2, Of(Within::BlockComment(1))),
        [b'#', b';', ..] => (2, Whole(Kind::Skip)),
        [b'#', b'0'..=b'9', ..] => (2, Of(Within::Digits)),
        [b'#', open, ..] if let Some(close) = closer(open) => (2, Whole(Kind::OpenVector(close))),
        [b'#', b's', open, ..] if let Some(close) = closer(open) => {
            (3, Whole(Kind::OpenPrefab(close)))
        }
        _ => (0, Of(Within::Atom)),
    })
}
