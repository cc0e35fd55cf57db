use universe_sexp::api::Sexp;

use super::*;
use crate::event::{Event, Key, MouseEvent};

fn lines(text: &str) -> Vec<RecordedLine> {
    Recording::parse("r", text).unwrap().collect()
}

fn complaint(text: &str) -> String {
    Recording::parse("r", text).unwrap_err().to_string()
}

#[test]
fn every_line_is_plain_and_reads_back() {
    let nasty = "a\n(key \"q\")\r\u{1b}[2J\u{202e}\u{85}";
    let events = [
        Event::Key(Key::Backspace),
        Event::Key(Key::Char('"')),
        Event::Release(Key::Enter),
        Event::Mouse(MouseEvent::Drag, -3.0, 0.1),
        Event::RightClick(7.0, 8.5),
        Event::DisplaySize(800.0, 600.0),
        Event::Receive("(move UL \"x\" 1/2)".parse().unwrap()),
        Event::Receive(Sexp::symbol(nasty)),
        Event::Receive(Sexp::String(nasty.into())),
        Event::Connect,
        Event::Disconnect(String::new()),
        Event::Offline(nasty.into()),
        Event::New(3, nasty.into()),
        Event::Msg(3, Sexp::symbol(nasty)),
        Event::Leave(3, "gone".into()),
    ];
    let others = [
        RecordedLine::Ticks(1),
        RecordedLine::Ticks(u64::MAX),
        RecordedLine::Wait(0.125),
        RecordedLine::Screenshot("a b.png".into()),
        RecordedLine::Check("0abc".into()),
        RecordedLine::Focus(ProgramId(2)),
        RecordedLine::Delay(0.5),
        RecordedLine::Send(Sexp::symbol(nasty)),
    ];
    for recorded in events.into_iter().map(RecordedLine::Event).chain(others) {
        let line = recorded.to_string();
        assert!(!line.contains(universe_base::plain_text::steers), "{line:?}");
        assert_eq!(lines(&line), [recorded]);
    }
}

#[test]
fn a_header_reads_back() {
    let values = [("a \"b\"\n", Sexp::symbol("two\nlines")), ("best", Sexp::Integer(7))];
    let remembered = values.map(|(name, value)| (name.to_owned(), value)).into();
    let header = Header {
        of: Some("a \"game\"".to_owned()),
        seed: Some(u64::MAX),
        run: 2,
        simulations: 3,
        program: Some(ProgramId(0)),
        remembered,
    };
    assert_eq!(Recording::parse("r", &header.to_string()).unwrap().header, header);
}

#[test]
fn a_file_as_people_type_it_reads_like_a_clean_one() {
    let typed = "\u{feff}; jump\r\n\r\n  (TICK  2) ; twice\r\t[Key \"Left\"]";
    assert_eq!(lines(typed), lines("(tick 2)\n(key \"left\")\n"));
}

#[test]
fn a_bad_line_is_named_by_its_number() {
    assert_eq!(
        complaint("(tick)\n\n(tick -1)\n"),
        "r, line 3: expected (tick COUNT), but -1 is not a whole number, 0 or more"
    );
    assert_eq!(
        complaint("(mouse \"drag\" 1)\n"),
        "r, line 1: expected (mouse \"EVENT\" X Y), but found 2 parts after `mouse`"
    );
    assert!(complaint("(jump)").ends_with("but found (jump)"));
    assert!(complaint("(tick 1\n(tick)\n").starts_with("r, line 1: "));
    assert!(complaint("(tick)\n(seed 1)\n").contains("line 2: this must come before"));
    assert!(complaint("(screenshot \".bashrc\")").contains("not the name of a .png file"));
}

#[test]
fn a_later_version_is_refused_by_name() {
    let refusal = complaint("(recording 9)\n(teleport)\n");
    assert!(refusal.starts_with("r, line 1: this is format version 9"), "{refusal}");
}

#[test]
fn a_file_cut_at_any_byte_keeps_its_whole_lines() {
    let text = "(recording 1)\n(tick 25)\n(key \"ö\")\n(receive (a \"b)\" (c)))\n";
    for length in "(recording 1)".len()..=text.len() {
        let bytes = text.as_bytes()[..length].to_vec();
        let whole = text.match_indices(")\n").filter(|(at, _)| *at < length).count() - 1;
        let read: Vec<RecordedLine> =
            Recording::from_file(Path::new("r"), bytes).unwrap().collect();
        assert_eq!(read, lines(text)[..whole], "cut at {length}");
    }
}
