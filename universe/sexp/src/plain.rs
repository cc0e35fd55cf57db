//! Reads the commonest messages in one pass: whole lists of names, numbers and simple strings,
//! with one space between items.
//!
//! At anything else it gives up, and the lexer and the parser start again from the beginning.
//! A game's messages mostly have one shape, so it reads over a handled one, and seldom allocates.

use std::cell::RefCell;

use super::lexer::is_plain;
use super::value::Sexp;
use super::{MOST_DEPTH, numeral};

/// So many digits always fit in an `i64`.
const MOST_DIGITS: usize = 18;
const MOST_SPARES: usize = 64;
/// The size of the largest message that is kept as a spare.
const MOST_SPARE_BYTES: usize = 4096;

thread_local! {
    static SPARES: RefCell<Vec<Sexp>> = const { RefCell::new(Vec::new()) };
}

/// Keeps a handled message of `size` bytes, for a later one to be read over. It must have come
/// from `read_list`, so that its symbols are spelt as their names.
pub fn recycle(message: Sexp, size: usize) {
    SPARES.with_borrow_mut(|spares| {
        if size <= MOST_SPARE_BYTES && spares.len() < MOST_SPARES {
            spares.push(message);
        }
    });
}

pub(super) struct PlainList {
    pub message: Sexp,
    pub size: usize,
    /// Whether its text is just what the writer would make of it.
    pub is_as_written: bool,
}

/// The list that `text` begins with, if it is whole and plain.
pub(super) fn read_list(text: &str) -> Option<PlainList> {
    if !text.starts_with('(') {
        return None;
    }
    let mut message = SPARES.with_borrow_mut(Vec::pop).unwrap_or(Sexp::Bool(false));
    let mut reader = PlainReader { text, is_as_written: true };
    let size = reader.list(0, &mut message, 1)?;
    Some(PlainList { message, size, is_as_written: reader.is_as_written })
}

struct PlainReader<'a> {
    text: &'a str,
    is_as_written: bool,
}

impl PlainReader<'_> {
    /// Reads the list that opens at `at` over `target`, and says where it ends. `depth` counts
    /// that list and those around it.
    fn list(&mut self, mut at: usize, target: &mut Sexp, depth: usize) -> Option<usize> {
        let Sexp::List(items) = target else {
            *target = Sexp::List(Vec::new());
            return self.list(at, target, depth);
        };
        let (bytes, mut count) = (self.text.as_bytes(), 0);
        at += 1;
        if *bytes.get(at)? != b')' {
            loop {
                if count == items.len() {
                    items.push(Sexp::Bool(false));
                }
                at = self.item(at, &mut items[count], depth)?;
                count += 1;
                match bytes.get(at)? {
                    b' ' => at += 1,
                    b')' => break,
                    _ => return None,
                }
            }
        }
        if count < items.len() {
            items.truncate(count);
            items.shrink_to_fit();
        }
        Some(at + 1)
    }

    /// Reads the item that begins at `at` over `target`, and says where it ends.
    #[inline(always)]
    fn item(&mut self, at: usize, target: &mut Sexp, depth: usize) -> Option<usize> {
        let bytes = self.text.as_bytes().get(at..)?;
        match (bytes, &mut *target) {
            ([b'(', ..], _) if depth < MOST_DEPTH => self.list(at, target, depth + 1),
            ([b'a'..=b'z' | b'A'..=b'Z', ..], Sexp::Symbol(old))
                if begins_with_name(bytes, old) =>
            {
                Some(at + old.len())
            }
            ([digit @ b'0'..=b'9', b' ' | b')', ..], Sexp::Integer(old)) => {
                *old = i64::from(digit - b'0');
                Some(at + 1)
            }
            _ => self.atom(at, target),
        }
    }

    /// As `item`, for an atom that is unlike the one in `target`.
    #[inline(never)]
    fn atom(&mut self, at: usize, target: &mut Sexp) -> Option<usize> {
        let text = self.text.get(at..)?;
        if let Some(rest) = text.strip_prefix('"') {
            let (content, _) = rest.split_once('"')?;
            if content.contains('\\') {
                return None;
            }
            self.is_as_written &= content.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            *target = Sexp::String(content.to_owned());
            return Some(at + content.len() + 2);
        }
        let word = &text[..text.bytes().position(|byte| !is_plain(byte))?];
        *target = match word.as_bytes() {
            [b'a'..=b'z' | b'A'..=b'Z', ..] => Sexp::symbol(word),
            b"#t" => Sexp::Bool(true),
            b"#f" => Sexp::Bool(false),
            _ if let Some(integer) = written_integer(word) => Sexp::Integer(integer),
            [b'0'..=b'9' | b'-', ..] => {
                self.is_as_written = false;
                numeral::read(word)?.ok()?.into_sexp()
            }
            _ => return None,
        };
        Some(at + word.len())
    }
}

/// Whether the first word of `bytes` is `name`, which came from a plain word too.
#[inline(always)]
fn begins_with_name(bytes: &[u8], name: &str) -> bool {
    matches!(bytes.get(name.len()), Some(b' ' | b')')) && bytes.starts_with(name.as_bytes())
}

/// The integer, if `word` is how the writer spells one.
#[inline(always)]
fn written_integer(word: &str) -> Option<i64> {
    let (sign, digits) = match word.as_bytes() {
        [b'0'] => return Some(0),
        [b'-', digits @ ..] => (-1, digits),
        digits => (1, digits),
    };
    if !matches!(digits.first(), Some(b'1'..=b'9')) || digits.len() > MOST_DIGITS {
        return None;
    }
    let mut size = 0;
    for &digit in digits {
        size = 10 * size + i64::from(char::from(digit).to_digit(10)?);
    }
    Some(sign * size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_parser_and_the_writer_whatever_it_reads_over() {
        let words = "( ( ( ) ) ) ) a ab Zed a.b 0 -0 7 -12 007 2.50 1/2 9999999999999999999 - -x 1a \
                     #t #f #true . \"hi\" \"λ\" \"\\n\" \"\t\" |a| ; '";
        let words: Vec<&str> = words.split(' ').collect();
        let mut chance = fastrand::Rng::with_seed(1);
        let (mut read, mut as_written) = (0, 0);
        for _ in 0..20_000 {
            let mut text = "(".to_owned();
            for _ in 0..12 {
                let word = words[chance.usize(..words.len())];
                let needs_space = word != ")" && !text.ends_with('(');
                // One in twenty spaces is missing or extra.
                text += if needs_space == (chance.u8(..20) > 0) { " " } else { "" };
                text += word;
            }
            let Some(list) = read_list(&text) else { continue };
            let text = &text[..list.size];
            assert_eq!(text.parse().as_ref(), Ok(&list.message), "{text}");
            assert!(!list.is_as_written || list.message.to_string() == text, "{text}");
            read += 1;
            as_written += usize::from(list.is_as_written);
            recycle(list.message, list.size);
        }
        assert!(as_written > 1000 && read > as_written + 1000, "{as_written} of {read}");
    }
}
