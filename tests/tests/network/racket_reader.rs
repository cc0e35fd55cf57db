//! Our reader and writer, held against Racket's.

use std::process::Command;

use universe::prelude::*;

/// Texts, each with what Racket writes after reading it, or nothing if it is no message.
fn cases(kind: &str) -> Vec<[String; 2]> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/racket/sexp-cases.rkt");
    let output = Command::new("racket").args([script, kind, "1", "20000"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let parts = output.stdout.split(|&byte| byte == 255);
    let parts: Vec<_> = parts.map(|part| String::from_utf8(part.to_vec()).unwrap()).collect();
    assert!(parts.len() > 40_000);
    parts.as_chunks().0.to_vec()
}

#[test]
#[ignore = "needs Racket"]
fn what_racket_writes_is_read_and_written_the_same() {
    for [text, written] in cases("written") {
        let ours = text.parse::<Sexp>().unwrap_or_else(|error| panic!("{text}: {error}"));
        // Racket escapes the characters that are newer than its Unicode tables.
        if written.contains("\\u") || written.contains("\\U") {
            assert_eq!(written.parse().as_ref(), Ok(&ours));
            assert_eq!(ours.to_string().parse().as_ref(), Ok(&ours));
        } else {
            assert_eq!(ours.to_string(), written);
        }
    }
}

/// Whether it has one of the spellings that docs/messages.md says we refuse.
fn departs(text: &str) -> bool {
    ["#x", "#e", "#E", "#\\", "#'", "#`", "#,"].iter().any(|mark| text.contains(mark))
}

#[test]
#[ignore = "needs Racket"]
fn typed_text_is_never_misread() {
    let mut wrong = Vec::new();
    for [text, written] in cases("typed") {
        let ours = text.parse::<Sexp>().map(|sexp| sexp.to_string()).unwrap_or_default();
        if ours != written && !(ours.is_empty() && departs(&text)) {
            wrong.push(format!("{text:?} is {written:?}, not {ours:?}"));
        }
    }
    assert!(wrong.is_empty(), "{} cases:\n{}", wrong.len(), wrong.join("\n"));
}
