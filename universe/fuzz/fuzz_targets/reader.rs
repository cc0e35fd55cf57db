//! No stream of bytes may make the reader panic, read differently when split, or lose anything.

#![no_main]

use universe::__private::read_pieces;
use universe::Complex;
use universe::prelude::*;

/// Small, so that the fuzzer reaches it.
const MOST_BYTES: usize = 2000;

#[derive(Message)]
#[message(prefab)]
struct A(Complex);

#[derive(Message)]
#[message(prefab, mutable)]
struct B(#[message(parent)] A, Option<f32>);

#[derive(Message)]
enum Typed {
    T(u8, [i128; 1], Posn),
    #[message(untagged)]
    Struct(B),
    #[message(untagged)]
    Many(Vec<Typed>),
}

fn read(stream: &[u8], piece: usize, most_bytes: usize) -> (Vec<Sexp>, Result<(), SexpError>) {
    let mut messages = Vec::new();
    let end = read_pieces(stream.chunks(piece), most_bytes, |message| messages.push(message));
    (messages, end)
}

fn assert_loggable(error: &SexpError) {
    let line = error.to_string();
    assert!(line.chars().count() < 500 && !line.contains(char::is_control), "{line:?}");
}

libfuzzer_sys::fuzz_target!(|stream: &[u8]| {
    let whole = read(stream, usize::MAX, MOST_BYTES);
    assert_eq!(read(stream, 1 + stream.len() % 7, MOST_BYTES), whole);
    let (messages, end) = whole;
    match (end, str::from_utf8(stream), &messages[..]) {
        (Err(error), ..) => assert_loggable(&error),
        (Ok(()), Ok(text), [only]) => assert_eq!(text.parse().as_ref(), Ok(only)),
        (Ok(()), text, _) => assert!(text.unwrap().parse::<Sexp>().is_err()),
    }
    for message in messages {
        match Typed::from_sexp(&message) {
            Ok(typed) => assert!(Typed::from_sexp(&typed.to_sexp()).is_ok()),
            Err(error) => assert_loggable(&error),
        }
        let written = message.to_string();
        assert_eq!(read(written.as_bytes(), usize::MAX, usize::MAX), (vec![message], Ok(())));
    }
});
