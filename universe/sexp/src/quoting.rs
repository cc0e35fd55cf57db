//! Racket's spelling of symbols, characters, strings and byte strings, both ways.
//!
//! lexpr's Emacs strings are close, but take `"\101"` for bytes and `"\x41a"` for one character,
//! and have no byte strings, whose escapes are the same.

use std::fmt::{self, Write};

use super::error::SexpError;
use super::lexer::{is_delimiter, is_plain};
use super::numeral;
use super::value::Sexp;

/// The first name of a character is the one that is written.
const CHAR_NAMES: [(&str, char); 12] = [
    ("nul", '\0'),
    ("null", '\0'),
    ("backspace", '\x08'),
    ("tab", '\t'),
    ("newline", '\n'),
    ("linefeed", '\n'),
    ("vtab", '\x0b'),
    ("page", '\x0c'),
    ("return", '\r'),
    ("space", ' '),
    ("rubout", '\x7f'),
    ("delete", '\x7f'),
];

/// What a letter after a backslash stands for in a string.
const ESCAPES: [(char, char); 10] = [
    ('a', '\x07'),
    ('b', '\x08'),
    ('t', '\t'),
    ('n', '\n'),
    ('v', '\x0b'),
    ('f', '\x0c'),
    ('r', '\r'),
    ('e', '\x1b'),
    ('"', '"'),
    ('\\', '\\'),
];

/// Whether `c` leaves a mark: a letter, an accent, a digit, punctuation or a symbol.
pub(super) fn is_graphic(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_graphic();
    }
    // The standard library shows its table only so. The space keeps an accent from being escaped.
    let mut pair = [b' '; 5];
    let length = 1 + c.encode_utf8(&mut pair[1..]).len();
    str::from_utf8(&pair[..length]).is_ok_and(|pair| pair.escape_debug().nth(1) == Some(c))
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() && !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}')
}

#[inline]
pub(super) fn read_symbol(spelling: &str) -> Sexp {
    if spelling.bytes().all(|byte| byte != b'|' && byte != b'\\') {
        return Sexp::symbol(spelling);
    }
    let (mut name, mut in_bars) = (String::new(), false);
    let mut chars = spelling.chars();
    while let Some(c) = chars.next() {
        match c {
            '|' => in_bars = !in_bars,
            '\\' if !in_bars => name.extend(chars.next()),
            _ => name.push(c),
        }
    }
    Sexp::symbol(&name)
}

#[inline]
pub(super) fn write_symbol(name: &str, out: &mut impl Write) -> fmt::Result {
    let is_special = |c| is_delimiter(c) || c == '|' || c == '\\';
    let bad_hash = name.starts_with('#') && !name.starts_with("#%");
    let has_special = !name.bytes().all(is_plain) && name.contains(is_special);
    if !(has_special || bad_hash || matches!(name, "" | ".") || numeral::read(name).is_some()) {
        return out.write_str(name);
    }
    if !name.contains('|') {
        return write!(out, "|{name}|");
    }
    for (index, c) in name.char_indices() {
        if is_special(c) || (index == 0 && bad_hash) {
            out.write_char('\\')?;
        }
        out.write_char(c)?;
    }
    Ok(())
}

pub(super) fn read_char(spelling: &str) -> Result<Sexp, SexpError> {
    let name = &spelling[2..];
    if let Ok(c) = name.parse() {
        return Ok(Sexp::Char(c));
    }
    if let Some(&(_, c)) = CHAR_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok(Sexp::Char(c));
    }
    let found = match name.as_bytes() {
        [b'u', ..] => char_with_code(&name[1..], 16, 4),
        [b'U', ..] => char_with_code(&name[1..], 16, 8),
        [b'0'..=b'3', _, _] => char_with_code(name, 8, 3),
        _ => None,
    };
    found.map(Sexp::Char).ok_or_else(|| SexpError::syntax("a character", spelling))
}

/// The character whose code is all of `digits`, of which there may be `most`.
fn char_with_code(mut digits: &str, radix: u32, most: usize) -> Option<char> {
    let code = take_code(&mut digits, radix, most)?;
    if digits.is_empty() { char::from_u32(code) } else { None }
}

pub(super) fn write_char(c: char, out: &mut impl Write) -> fmt::Result {
    match CHAR_NAMES.iter().find(|&&(_, named)| named == c) {
        Some((name, _)) => write!(out, "#\\{name}"),
        None if is_graphic(c) => write!(out, "#\\{c}"),
        None => out.write_char('#').and_then(|()| write_code(c, out)),
    }
}

pub(super) fn write_code(c: char, out: &mut impl Write) -> fmt::Result {
    match u32::from(c) {
        code @ ..=0xFFFF => write!(out, "\\u{code:04X}"),
        code => write!(out, "\\U{code:08X}"),
    }
}

/// Reads `"…"` or `#"…"`.
pub(super) fn read_string(spelling: &str) -> Result<Sexp, SexpError> {
    let is_bytes = spelling.starts_with('#');
    let mut rest = &spelling[1 + usize::from(is_bytes)..spelling.len() - 1];
    let mut text = String::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        rest = escape;
        match ["\r\n", "\r", "\n"].iter().find_map(|end| escape.strip_prefix(end)) {
            Some(next_line) => rest = next_line,
            None => text.push(take_escape(&mut rest, is_bytes).ok_or_else(|| {
                SexpError::syntax("one of Racket's escapes after `\\` in a string", escape)
            })?),
        }
    }
    text.push_str(rest);
    if !is_bytes {
        return Ok(Sexp::String(text));
    }
    let bytes: Result<_, _> = text.chars().map(u8::try_from).collect();
    bytes.map(Sexp::Bytes).map_err(|_| SexpError::syntax("only bytes in a byte string", spelling))
}

fn take_escape(rest: &mut &str, is_bytes: bool) -> Option<char> {
    let letter = rest.chars().next()?;
    if letter.is_digit(8) {
        return u8::try_from(take_code(rest, 8, 3)?).ok().map(char::from);
    }
    *rest = &rest[letter.len_utf8()..];
    match letter {
        '\'' => Some(letter),
        'x' => char::from_u32(take_code(rest, 16, 2)?),
        'U' if !is_bytes => char::from_u32(take_code(rest, 16, 8)?),
        'u' if !is_bytes => {
            let first = take_code(rest, 16, 4)?;
            if let Some(c) = char::from_u32(first) {
                return Some(c);
            }
            // It is half of a surrogate pair.
            *rest = rest.strip_prefix("\\u")?;
            let second = take_code(rest, 16, 4)?;
            char::decode_utf16([first as u16, second as u16]).next()?.ok()
        }
        _ => ESCAPES.iter().find(|&&(known, _)| known == letter).map(|&(_, c)| c),
    }
}

/// Takes one to `most` digits.
fn take_code(rest: &mut &str, radix: u32, most: usize) -> Option<u32> {
    let count = rest.chars().take(most).take_while(|c| c.is_digit(radix)).count();
    let (digits, after) = rest.split_at(count);
    *rest = after;
    u32::from_str_radix(digits, radix).ok()
}

fn escape_letter(c: char) -> Option<char> {
    ESCAPES.iter().find(|&&(_, meant)| meant == c).map(|&(letter, _)| letter)
}

pub(super) fn write_string(text: &str, out: &mut impl Write) -> fmt::Result {
    out.write_char('"')?;
    let mut written = 0;
    for (index, c) in text.char_indices() {
        if c == '"' || c == '\\' || !(is_graphic(c) || is_blank(c)) {
            out.write_str(&text[written..index])?;
            written = index + c.len_utf8();
            match escape_letter(c) {
                Some(letter) => write!(out, "\\{letter}")?,
                None => write_code(c, out)?,
            }
        }
    }
    out.write_str(&text[written..])?;
    out.write_char('"')
}

pub(super) fn write_bytes(bytes: &[u8], out: &mut impl Write) -> fmt::Result {
    out.write_str("#\"")?;
    for (index, &byte) in bytes.iter().enumerate() {
        let before_digit = matches!(bytes.get(index + 1), Some(b'0'..=b'7'));
        match escape_letter(byte.into()) {
            Some(letter) => write!(out, "\\{letter}")?,
            None if matches!(byte, b' '..=b'~') => out.write_char(byte.into())?,
            None if before_digit => write!(out, "\\{byte:03o}")?,
            None => write!(out, "\\{byte:o}")?,
        }
    }
    out.write_char('"')
}
