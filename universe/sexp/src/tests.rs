//! The reader's limits, and properties of reading and writing.

use fastrand::Rng;
use universe_base::posn::make_posn;

use super::api::ToSexp;
use super::reader::read_pieces;
use super::*;

type Outcome = (Vec<Sexp>, Result<(), SexpError>);

fn read_stream<'a>(pieces: impl IntoIterator<Item = &'a [u8]>, most_bytes: usize) -> Outcome {
    let mut messages = Vec::new();
    let end = read_pieces(pieces, most_bytes, |message| messages.push(message));
    (messages, end)
}

fn rewritten(text: &str) -> String {
    let (messages, end) = read_stream([text.as_bytes()], MOST_BYTES);
    assert_eq!(end, Ok(()), "{text}");
    messages.iter().map(Sexp::to_string).collect::<Vec<_>>().join(" ")
}

/// The error that comes while the connection is still open.
#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let mut reader = Reader::new(MOST_BYTES);
    reader.feed(bytes.as_ref());
    reader.next_message().unwrap_err().to_string()
}

fn nested(depth: usize, inner: &str) -> String {
    format!("{}{inner}{}", "(".repeat(depth), ")".repeat(depth))
}

#[test]
fn other_spellings_are_read_as_racket_reads_them() {
    for (text, written) in [
        ("#true #F [a {b}] 'x ,@y", "#t #f (a (b)) (quote x) (unquote-splicing y)"),
        ("4/2 -6/4 #i1/2 #e1.5 #xFF 1e2 1. 1#", "2 -3/2 0.5 3/2 255 100.0 1.0 10.0"),
        ("+i 1+0i 1+2.0i 1e999999999 1st 1@.5", "0+1i 1 1.0+2.0i +inf.0 1st 1@.5"),
        (r"|1| a\ b |a|\| #\u41 #\101 #\Space", r"|1| |a b| a\| #\A #\A #\space"),
        (r#""\x41a\101\uD83D\uDE00\e" #"\0001\377""#, r#""AaA😀\e" #"\0001\377""#),
        ("(#0=(1 2) #0# (0 . #0#))", "((1 2) (1 2) (0 1 2))"),
        ("#s((a 1 #()) 1) #s((b (1 #f) #(0) a 0) 1 #f)", "#s(a 1) #s((b (1 #f) #(0) a 0) 1 #f)"),
        ("; (\n#| #| ) |# |# #; #;a (b) (c #;d) #;e", "(c)"),
    ] {
        assert_eq!(rewritten(text), written);
    }
}

#[test]
fn bad_syntax_is_named() {
    for (text, error) in [
        ("(a]", "expected `)`, but found `]`"),
        (")", "expected an S-expression, but found `)`"),
        ("(#<image>)", "expected an S-expression, but found `#<image>`"),
        ("#(1)", "expected a list in place of a vector, but found `#(`"),
        ("(1 . 2)", "expected a list after the dot, but found 2"),
        ("(1/0)", "expected a fraction that does not divide by zero, but found `1/0`"),
        ("#0=(a #0#)", "expected data with no cycle, but found `#0#`"),
        ("#s((a 2) 1)", "expected the key of a prefab struct with these fields, but found `(a 2)`"),
    ] {
        assert_eq!(refusal(text), error);
    }
}

#[test]
fn a_stream_may_end_after_an_atom_but_not_inside_a_message() {
    assert_eq!(rewritten("(a) 12"), "(a) 12");
    for half in [&b"(a"[..], b"\"a", b"|a", b"a\\", b"'", b"#;", b"#| a", b"#0=", b"a\xCE"] {
        let (messages, end) = read_stream([half], MOST_BYTES);
        assert!(messages.is_empty() && end.is_err(), "{half:?}");
    }
}

#[test]
fn messages_before_bad_utf8_still_arrive() {
    let (messages, end) = read_stream([&b"ok (\xFF"[..]], MOST_BYTES);
    assert_eq!((messages, end), (vec![Sexp::symbol("ok")], Err(SexpError::not_utf8())));
    assert_eq!(refusal(b"(\xFF"), "expected text in UTF-8, but found other bytes");
}

#[test]
fn a_message_may_be_as_long_as_the_limit() {
    assert_eq!(read_stream([&b"   (1 2)\n12345\n"[..]], 5).1, Ok(()));
    assert_eq!(read_stream([&b"(1 23)"[..]], 5).1, Err(SexpError::too_long(5)));
    for start in ["", "(", "\"", "|", "(;", "(#|", "#;"] {
        let endless = format!("{start}{}", "a".repeat(MOST_BYTES + 1));
        assert_eq!(refusal(endless), "the message is longer than the limit of 1048576 bytes");
    }
}

#[test]
fn a_message_may_be_as_deep_as_the_limit() {
    let deepest = nested(MOST_DEPTH - 1, "#s((a #(0)) 1)");
    assert_eq!(rewritten(&deepest), deepest);
    assert_eq!(deepest.parse::<Sexp>().unwrap().depth(), MOST_DEPTH);
    for too_deep in [
        nested(MOST_DEPTH + 1, ""),
        "(".repeat(1000),
        format!("{}a ", "'".repeat(100_000)),
        format!("({}{})", "#;".repeat(100_000), "a ".repeat(100_000)),
        format!("(#0={} {})", nested(200, ""), nested(200, "#0#")),
    ] {
        assert_eq!(refusal(too_deep), "the message is deeper than the limit of 256 levels");
    }
}

#[test]
fn a_line_of_a_recording_is_one_level_deeper_and_any_length() {
    let long = "a".repeat(MOST_BYTES + 1);
    assert_eq!(read_line(&format!("{} {long} ; b", nested(MOST_DEPTH + 1, ""))).unwrap().len(), 2);
    assert_eq!(read_line(&nested(MOST_DEPTH + 2, "")), Err(SexpError::too_deep()));
    assert_eq!(read_line("; only a comment"), Ok(vec![]));
    assert!("a b".parse::<Sexp>().is_err() && "#;a".parse::<Sexp>().is_err());
}

#[test]
fn labels_count_for_what_they_repeat() {
    let mut reader = Reader::new(MOST_BYTES);
    reader.feed(b"  (#0=(1 2) #0#)\n");
    assert_eq!(reader.next_message().unwrap().unwrap().1, "(#0=(1 2) #0#)".len() + "(1 2)".len());
    let doublings: String = (0..64).map(|n| format!("#{}=(#{n}# #{n}#)", n + 1)).collect();
    assert_eq!(
        refusal(format!("(#0=a {doublings})")),
        "the message is longer than the limit of 1048576 bytes, with its labels expanded"
    );
}

#[test]
fn comments_and_their_labels_count_for_the_next_message() {
    let read = |most_bytes| read_stream([b"#;(#0=(1 2 3 4) #0#) ()".as_slice()], most_bytes);
    assert_eq!(read(32), (vec![Sexp::List(vec![])], Ok(())));
    assert!(read_stream([b"#;(a) ".repeat(99).as_slice()], 500).1.is_err());
    assert!(read(31).1.unwrap_err().to_string().ends_with("with its labels expanded"));
}

#[test]
fn a_connection_keeps_the_labels_of_a_comment_as_parse_and_racket_do() {
    assert_eq!(rewritten("#;#0=a #0#"), "a");
    assert!(refusal("#;#0=a #0=b ").contains("a new label"));
    assert!("#;#0=a #0=b".parse::<Sexp>().unwrap_err().to_string().contains("a new label"));
    assert_eq!("#;#0=a #0#".parse(), Ok(Sexp::symbol("a")));
}

#[test]
fn nested_tails_make_one_list() {
    let starts: String = (0..200).map(|n| format!("(a . #{n}=")).collect();
    let text = format!("{starts}({}){}", "a ".repeat(400_000), ")".repeat(200));
    assert!(text.parse() == Ok(Sexp::List(vec![Sexp::symbol("a"); 400_200])));
    assert_eq!(rewritten("(a . 'b) (a . ())"), "(a quote b) (a)");
}

#[test]
fn huge_numbers_are_carried_but_never_computed() {
    let fraction = format!("{}/{}1", "7".repeat(500_000), "3".repeat(500_000));
    assert!(rewritten(&fraction) == fraction);
    for number in ["#e1e999999999", "#e1e-99999999999999999999", &format!("#x{}", "F".repeat(33))] {
        assert!(refusal(format!("{number} ")).starts_with("expected a number of at most 128 bits"));
    }
}

/// These would take hours if each byte made the reader look at the earlier ones again.
#[test]
fn the_largest_message_can_be_dribbled() {
    let shapes = [("(", "a ", ")"), ("\"", "\\\\", "\""), ("", "λ", ""), ("(#|", "# ", "|#)")];
    for (start, middle, end) in shapes {
        let text = format!("{start}{}{end}", middle.repeat(MOST_BYTES / 2 - 3));
        let (messages, end) = read_stream(text.as_bytes().chunks(1), MOST_BYTES);
        assert_eq!((messages.len(), end), (1, Ok(())));
    }
}

#[test]
fn a_reader_keeps_nothing_of_old_messages_space_or_comments() {
    for (start, endless) in [("", " \n"), (";", "a"), ("#|", "#|")] {
        let mut reader = Reader::new(MOST_BYTES);
        reader.feed(format!("\"{}\"{start}", "a".repeat(MOST_BYTES - 2)).as_bytes());
        assert!(reader.next_message().unwrap().is_some());
        let piece = endless.repeat(500);
        for _ in 0..=MOST_BYTES / piece.len() {
            assert_eq!(reader.next_message(), Ok(None));
            assert!(reader.room() <= 8192);
            reader.feed(piece.as_bytes());
        }
    }
}

fn soup(rng: &mut Rng, most: usize) -> String {
    const PIECES: &str = "(~(~(~)~)~)~ ~ ~ ~\n~[~]~.~'~,~@~;~#~#;~#|~|#~|~\\~\"~#\"~#\\~#s(~#0=~#0#~\
                          #t~#%~a~a~1~0~+~-~/~e~i~λ~😀~\u{a0}~\u{feff}~\0~\x1b";
    let pieces: Vec<_> = PIECES.split('~').collect();
    (0..rng.usize(..most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

fn any_sexp(rng: &mut Rng, depth: usize) -> Sexp {
    let float = |rng: &mut Rng| f64::from_bits(rng.u64(..));
    match rng.u8(..if depth == 0 { 10 } else { 14 }) {
        0 => rng.bool().to_sexp(),
        1 => (rng.i128(..) >> rng.u8(..128)).to_sexp(),
        2 => Sexp::Float(float(rng)),
        3 => format!("{}/{}", rng.i128(..), rng.u64(1..)).parse().unwrap(),
        4 => api::Complex(make_posn(float(rng), rng.i8(..))).to_sexp(),
        5 => soup(rng, 2).chars().next().unwrap_or(rng.char(..)).to_sexp(),
        6 => format!("{}{}", rng.char(..), soup(rng, 5)).to_sexp(),
        7 => Sexp::Bytes(soup(rng, 5).into_bytes()),
        8 | 9 => Sexp::symbol(&soup(rng, 5)),
        10 => {
            let (fixed, mutable) = (any_sexp(rng, depth - 1), any_sexp(rng, depth - 1));
            format!("#s((pair #(1)) {fixed} {mutable})").parse().unwrap()
        }
        _ => Sexp::List((0..rng.u8(..5)).map(|_| any_sexp(rng, depth - 1)).collect()),
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    for seed in 0..5000 {
        let rng = &mut Rng::with_seed(seed);
        let messages: Vec<_> = (0..3).map(|_| any_sexp(rng, 3)).collect();
        let mut wire = Vec::new();
        for message in &messages {
            message.write_to(&mut wire);
            wire.push(b'\n');
            assert!(!excerpt(message).contains(char::is_control), "seed {seed}");
        }
        let outcome = read_stream(wire.chunks(rng.usize(1..20)), MOST_BYTES);
        assert_eq!(outcome, (messages, Ok(())), "seed {seed}");
    }
}

#[test]
fn any_split_of_the_bytes_reads_the_same() {
    for seed in 0..20_000 {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = soup(rng, 20).into_bytes();
        if rng.u8(..10) == 0 {
            bytes.insert(rng.usize(..=bytes.len()), rng.u8(128..));
        }
        let most_bytes = rng.usize(1..60);
        let whole = read_stream([&bytes[..]], most_bytes);
        let (before, after) = bytes.split_at(rng.usize(..=bytes.len()));
        assert_eq!(read_stream([before, after], most_bytes), whole, "seed {seed}");
        assert_eq!(read_stream(bytes.chunks(1), most_bytes), whole, "seed {seed}");
    }
}
