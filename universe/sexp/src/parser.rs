//! Builds S-expressions from a whole text, as Racket's `read` does.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Range;
use std::str::FromStr;

use super::error::SexpError;
use super::lexer::{Kind, Lexer, Token, is_plain};
use super::prefab::{KeyPart, Prefab};
use super::value::Sexp;
use super::{MOST_BYTES, MOST_DEPTH, numeral, quoting};

/// All the data in a line of a recording, whose lists may each hold a whole message.
pub fn read_line(text: &str) -> Result<Vec<Sexp>, SexpError> {
    let mut parser = Parser::new(text, text.len() + MOST_BYTES, MOST_DEPTH + 1);
    std::iter::from_fn(|| parser.next().transpose()).collect()
}

/// Reads one datum, which may have comments around it.
impl FromStr for Sexp {
    type Err = SexpError;

    fn from_str(text: &str) -> Result<Sexp, SexpError> {
        let mut parser = Parser::new(text, text.len() + MOST_BYTES, MOST_DEPTH);
        let datum = parser.next()?.ok_or_else(|| SexpError::ended(DATUM))?;
        match parser.next()? {
            Some(extra) => Err(SexpError::new("nothing after the S-expression", &extra)),
            None => Ok(datum),
        }
    }
}

/// Reads the next datum at some level: as a value, or onto the end of the open list.
type Read<'a, T> = fn(&mut Parser<'a>, usize) -> Result<T, SexpError>;

const DATUM: &str = "an S-expression";

pub(super) struct Parser<'a> {
    text: &'a str,
    lexer: Lexer,
    /// The length of the text, and of all that labels have repeated so far.
    pub size: usize,
    most_bytes: usize,
    most_depth: usize,
    /// The items of the open lists, so that each list is allocated once, at its final size.
    items: Vec<Sexp>,
    /// Where each label's datum is in the text; `None` while it is being read.
    labels: BTreeMap<u32, Option<Range<usize>>>,
    /// Whether a label's datum is being read again. That is how it is copied.
    repeating: bool,
    /// How many labels and `#;` are open. They take stack, though they add no level.
    prefixes: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, most_bytes: usize, most_depth: usize) -> Parser<'a> {
        Parser {
            text,
            lexer: Lexer::default(),
            size: text.len(),
            most_bytes,
            most_depth,
            items: Vec::with_capacity((text.len() / 2).min(32)),
            labels: BTreeMap::new(),
            repeating: false,
            prefixes: 0,
        }
    }

    /// The next datum outside all lists.
    pub fn next(&mut self) -> Result<Option<Sexp>, SexpError> {
        self.labels.clear();
        match self.token(0)? {
            Some(token) => self.datum_from(token, 0).map(Some),
            None => Ok(None),
        }
    }

    /// The next token that is not commented out. `level` counts the lists around it.
    #[inline(always)]
    fn token(&mut self, level: usize) -> Result<Option<Token>, SexpError> {
        loop {
            match self.lexer.next(self.text, true) {
                Some(Token { kind: Kind::Skip, .. }) => {
                    drop(self.after_prefix(level, Self::datum)?)
                }
                Some(token) => return Ok(Some(token)),
                None => return self.lexer.check_end().map(|()| None),
            }
        }
    }

    /// The next token of a list, or `None` at the bracket that closes it.
    #[inline(always)]
    fn token_before(&mut self, close: u8, level: usize) -> Result<Option<Token>, SexpError> {
        match self.token(level)? {
            Some(token) if token.kind == Kind::Close(close) => Ok(None),
            Some(token) if !matches!(token.kind, Kind::Close(_)) => Ok(Some(token)),
            found => Err(self.unexpected(&format!("`{}`", char::from(close)), found)),
        }
    }

    #[cold]
    fn unexpected(&self, expected: &str, found: Option<Token>) -> SexpError {
        match found {
            Some(token) => SexpError::syntax(expected, self.spelling(token)),
            None => SexpError::ended(expected),
        }
    }

    #[inline]
    fn spelling(&self, token: Token) -> &'a str {
        &self.text[token.start..token.end]
    }

    /// The level inside a list that is at `level`.
    fn inside(&self, level: usize) -> Result<usize, SexpError> {
        if level < self.most_depth { Ok(level + 1) } else { Err(SexpError::too_deep()) }
    }

    fn datum(&mut self, level: usize) -> Result<Sexp, SexpError> {
        let token = self.token(level)?.ok_or_else(|| SexpError::ended(DATUM))?;
        self.datum_from(token, level)
    }

    fn after_prefix<T>(&mut self, level: usize, read: Read<'a, T>) -> Result<T, SexpError> {
        if self.prefixes == MOST_DEPTH {
            return Err(SexpError::too_deep());
        }
        self.prefixes += 1;
        let datum = read(self, level);
        self.prefixes -= 1;
        datum
    }

    fn datum_from(&mut self, token: Token, level: usize) -> Result<Sexp, SexpError> {
        let spelling = self.spelling(token);
        match token.kind {
            Kind::Open(close) => self.items(close, self.inside(level)?).map(Sexp::List),
            Kind::OpenPrefab(close) => self.prefab(close, self.inside(level)?),
            Kind::Atom if spelling.starts_with('#') => self.hash_atom(spelling, level),
            Kind::Atom => word(spelling),
            Kind::String => quoting::read_string(spelling),
            Kind::Quote => self.quoted(spelling, self.inside(level)?),
            Kind::Label => self.labelled(spelling, level, Self::datum),
            Kind::OpenVector(_) => Err(SexpError::syntax("a list in place of a vector", spelling)),
            Kind::Close(_) | Kind::Skip => Err(SexpError::syntax(DATUM, spelling)),
        }
    }

    #[inline(always)]
    fn items(&mut self, close: u8, level: usize) -> Result<Vec<Sexp>, SexpError> {
        let first = self.items.len();
        self.push_items(close, level)?;
        Ok(self.items.split_off(first))
    }

    fn push_items(&mut self, close: u8, level: usize) -> Result<(), SexpError> {
        let first = self.items.len();
        while let Some(token) = self.token_before(close, level)? {
            // The commonest items are built in their place: moving them costs more than reading.
            match (token.kind, self.spelling(token)) {
                (Kind::Open(close), _) => {
                    let list = self.items(close, self.inside(level)?)?;
                    self.items.push(Sexp::List(list));
                }
                (Kind::Atom, name) if is_bare_name(name) => self.items.push(Sexp::symbol(name)),
                (Kind::Atom, digits) if let Ok(integer) = digits.parse() => {
                    self.items.push(Sexp::Integer(integer));
                }
                (_, ".") if self.items.len() > first => return self.tail(close, level),
                _ => {
                    let item = self.datum_from(token, level)?;
                    self.items.push(item);
                }
            }
        }
        Ok(())
    }

    /// The rest of a list after its dot. Racket writes lists that share a tail as `(0 . #0#)`.
    fn tail(&mut self, close: u8, level: usize) -> Result<(), SexpError> {
        self.splice(level)?;
        match self.token_before(close, level)? {
            None => Ok(()),
            extra => Err(self.unexpected("only one list after the dot", extra)),
        }
    }

    /// Reads a list onto the end of the open one, so that nested tails are not moved at each level.
    fn splice(&mut self, level: usize) -> Result<(), SexpError> {
        let token = self.token(level)?.ok_or_else(|| SexpError::ended(DATUM))?;
        let spelling = self.spelling(token);
        match token.kind {
            Kind::Open(close) => self.push_items(close, self.inside(level)?),
            Kind::Label => self.labelled(spelling, level, Self::splice),
            Kind::Atom if is_reference(spelling) => self.repeat(spelling, level, Self::splice),
            _ => match self.datum_from(token, level)? {
                Sexp::List(quoted) => {
                    self.items.extend(quoted);
                    Ok(())
                }
                other => Err(SexpError::new("a list after the dot", &other)),
            },
        }
    }

    fn quoted(&mut self, mark: &str, level: usize) -> Result<Sexp, SexpError> {
        let name = match mark {
            "'" => "quote",
            "`" => "quasiquote",
            "," => "unquote",
            _ => "unquote-splicing",
        };
        Ok(Sexp::List(vec![Sexp::symbol(name), self.datum(level)?]))
    }

    fn prefab(&mut self, close: u8, level: usize) -> Result<Sexp, SexpError> {
        let start = self.lexer.position();
        let key = self.prefab_key(level)?;
        let spelling = self.text[start..self.lexer.position()].trim_start();
        let fields = self.items(close, level)?;
        let prefab = Prefab::from_parts(key, fields);
        prefab.map(Sexp::Prefab).ok_or_else(|| {
            SexpError::syntax("the key of a prefab struct with these fields", spelling)
        })
    }

    fn prefab_key(&mut self, level: usize) -> Result<Vec<KeyPart>, SexpError> {
        let first = self.token(level)?.ok_or_else(|| SexpError::ended(DATUM))?;
        let Kind::Open(close) = first.kind else {
            return Ok(vec![KeyPart::Datum(self.datum_from(first, level)?)]);
        };
        let (mut parts, level) = (Vec::new(), level + 1);
        while let Some(token) = self.token_before(close, level)? {
            parts.push(match token.kind {
                Kind::OpenVector(close) => KeyPart::Vector(self.items(close, level)?),
                _ => KeyPart::Datum(self.datum_from(token, level)?),
            });
        }
        Ok(parts)
    }

    fn labelled<T>(
        &mut self,
        spelling: &str,
        level: usize,
        read: Read<'a, T>,
    ) -> Result<T, SexpError> {
        if self.repeating {
            return self.after_prefix(level, read);
        }
        let label = label_number(spelling).filter(|label| !self.labels.contains_key(label));
        let label =
            label.ok_or_else(|| SexpError::syntax("a new label of up to 8 digits", spelling))?;
        self.labels.insert(label, None);
        let start = self.lexer.position();
        let datum = self.after_prefix(level, read)?;
        self.labels.insert(label, Some(start..self.lexer.position()));
        Ok(datum)
    }

    fn repeat<T>(
        &mut self,
        spelling: &str,
        level: usize,
        read: Read<'a, T>,
    ) -> Result<T, SexpError> {
        let range = match label_number(spelling).and_then(|label| self.labels.get(&label)) {
            Some(Some(range)) => range.clone(),
            Some(None) => return Err(SexpError::syntax("data with no cycle", spelling)),
            None => return Err(SexpError::syntax("a label that was given before", spelling)),
        };
        self.size = self.size.saturating_add(range.len());
        if self.size > self.most_bytes {
            return Err(
                SexpError::too_long(self.most_bytes).with_remark("with its labels expanded")
            );
        }
        let lexer = mem::replace(&mut self.lexer, Lexer::starting_at(range.start));
        let repeating = mem::replace(&mut self.repeating, true);
        let datum = self.after_prefix(level, read);
        (self.lexer, self.repeating) = (lexer, repeating);
        datum
    }

    fn hash_atom(&mut self, spelling: &str, level: usize) -> Result<Sexp, SexpError> {
        match &spelling.as_bytes()[1..] {
            b"t" | b"T" | b"true" => Ok(Sexp::Bool(true)),
            b"f" | b"F" | b"false" => Ok(Sexp::Bool(false)),
            [b'\\', ..] => quoting::read_char(spelling),
            [b'%', ..] => Ok(quoting::read_symbol(spelling)),
            _ if is_reference(spelling) => self.repeat(spelling, level, Self::datum),
            _ => number(spelling).unwrap_or_else(|| Err(SexpError::syntax(DATUM, spelling))),
        }
    }
}

#[inline]
fn number(spelling: &str) -> Option<Result<Sexp, SexpError>> {
    let number = numeral::read(spelling)?.map(|number| number.into_sexp());
    Some(number.map_err(|expected| SexpError::syntax(expected, spelling)))
}

/// A number or a symbol.
#[inline]
fn word(spelling: &str) -> Result<Sexp, SexpError> {
    match number(spelling) {
        Some(number) => number,
        None if spelling == "." => Err(SexpError::syntax(DATUM, spelling)),
        None => Ok(quoting::read_symbol(spelling)),
    }
}

/// Whether it is surely a symbol, and spelt as its name.
#[inline]
fn is_bare_name(spelling: &str) -> bool {
    spelling.starts_with(|c: char| c.is_ascii_alphabetic()) && spelling.bytes().all(is_plain)
}

/// Whether it is like `#12#`.
fn is_reference(spelling: &str) -> bool {
    matches!(spelling.as_bytes(), [b'#', b'0'..=b'9', .., b'#'])
}

/// The 12 of `#12=` or `#12#`.
fn label_number(spelling: &str) -> Option<u32> {
    let digits = &spelling[1..spelling.len() - 1];
    if digits.len() <= 8 { digits.parse().ok() } else { None }
}
