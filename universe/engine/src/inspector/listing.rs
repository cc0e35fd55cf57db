//! A world as lines of text, and which of them an event changed.

use universe_base::plain_text::{escape, shorten};

use super::parts::{Part, Parts, quoted_length};

/// How many characters fit on a line, and how many lines on the pane, at the window's full size.
const COLUMNS: usize = 60;
pub(super) const ROWS: usize = 28;
/// A part that lies deeper is not taken apart any further.
const MOST_DEPTH: usize = 12;
const NO_FOLDING: usize = usize::MAX;
/// How many digits after the point are shown, beyond any zeros.
const DIGITS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Same,
    Changed,
    /// It stands for parts that did not change.
    Folded,
    Sent,
}

pub(super) struct Line {
    pub kind: Kind,
    pub text: String,
    /// Follows the text in grey, such as what it was before.
    pub note: String,
}

/// The lines of the world `after` an event. Unless it `shows_all`, numbers are short, and what did
/// not change is folded as far as is needed to fit.
pub(super) fn list(
    sent: &[String],
    before: &Parts,
    after: &Parts,
    shows_all: bool,
    columns: usize,
) -> Vec<Line> {
    let list = |fold_depth| {
        let mut listing =
            Listing { before, after, fold_depth, shows_all, columns, lines: Vec::new() };
        for message in sent {
            listing.push(0, Kind::Sent, &format!("sent {}", shorten(message, 3 * COLUMNS)), "");
        }
        listing.add(&after.whole, Some(&before.whole), 0);
        listing.lines
    };
    if shows_all {
        return list(NO_FOLDING);
    }
    let mut lines = list(1);
    for fold_depth in (2..=MOST_DEPTH).chain([NO_FOLDING]) {
        let longer = list(fold_depth);
        if longer.len() > ROWS {
            break;
        }
        lines = longer;
    }
    lines
}

/// A part, and what it was before the event.
type Pair<'a> = (&'a Part, Option<&'a Part>);

struct Listing<'a> {
    before: &'a Parts,
    after: &'a Parts,
    /// What is unchanged is folded if it lies this deep, or deeper.
    fold_depth: usize,
    shows_all: bool,
    columns: usize,
    lines: Vec<Line>,
}

impl Listing<'_> {
    fn add(&mut self, part: &Part, old: Option<&Part>, depth: usize) {
        let (text, width) = (self.after.text(part), self.columns - 2 * depth);
        let is_same = self.is_same(part, old);
        let start = self.tidy(&shorten(text, 8 * COLUMNS));
        let fits = start.chars().count() <= width && !start.contains('\n');
        if depth >= self.fold_depth && is_same && !fits {
            return self.push(depth, Kind::Folded, &shorten(&escape(&start), width - 1), "");
        }
        // The world's own fields stay apart.
        let may_open = (depth == 0 || !fits) && depth < MOST_DEPTH;
        if let Some((opening, closing)) = self.after.brackets(part).filter(|_| may_open) {
            return self.open(part, old, (opening, closing), depth);
        }
        let text = self.tidy(text);
        let (kind, note) = match old {
            _ if is_same => (Kind::Same, String::new()),
            None => (Kind::Changed, "new".to_owned()),
            Some(old) => {
                let old = self.tidy(&shorten(self.before.text(old), 8 * COLUMNS));
                (Kind::Changed, format!("was {}", difference(&old, &text)))
            }
        };
        self.push(depth, kind, &text, &note);
    }

    /// Gives each child its own lines.
    fn open(&mut self, part: &Part, old: Option<&Part>, brackets: (&str, &str), depth: usize) {
        let (children, is_linked) = self.after.children(part);
        let old_children = old.map(|old| self.before.children(old).0).unwrap_or_default();
        let (mut opening, mut closing) = (self.tidy(brackets.0), brackets.1);
        let old_opening = old.and_then(|old| Some(self.before.brackets(old)?.0));
        let is_same = old_opening == Some(brackets.0);
        if is_linked {
            (opening, closing) = (opening + "… shown flat:", ")");
        }
        self.push(depth, if is_same { Kind::Same } else { Kind::Changed }, &opening, "");

        let pairs = self.pair(&children, &old_children);
        let are_same = |a: &Pair, b: &Pair| self.is_same(a.0, a.1) && self.is_same(b.0, b.1);
        let runs: Vec<&[Pair]> = pairs.chunk_by(are_same).collect();
        for run in runs {
            let is_list = is_linked || opening.ends_with('[') || run.len() > ROWS;
            if depth + 1 >= self.fold_depth && is_list && run.len() > 2 {
                self.push(depth + 1, Kind::Folded, &format!("… {} unchanged", run.len()), "");
                continue;
            }
            for (child, old) in run {
                self.add(child, *old, depth + 1);
            }
        }
        if old_children.len() > children.len() {
            let note = format!("{} removed", old_children.len() - children.len());
            self.push(depth + 1, Kind::Changed, "", &note);
        }
        self.push(depth, Kind::Same, closing, "");
    }

    /// Finds what each child was. If the number has changed, the last ones pair up from the end.
    fn pair<'p>(&self, new: &'p [Part], old: &'p [Part]) -> Vec<Pair<'p>> {
        let ends = new.iter().rev().zip(old.iter().rev());
        let same_end = ends.take_while(|(new, old)| self.is_same(new, Some(old))).count();
        let (new_start, new_end) = new.split_at(new.len() - same_end);
        let (old_start, old_end) = old.split_at(old.len() - same_end);
        let mut pairs = Vec::new();
        for (index, part) in new_start.iter().enumerate() {
            pairs.push((part, old_start.get(index)));
        }
        pairs.extend(new_end.iter().zip(old_end.iter().map(Some)));
        pairs
    }

    fn is_same(&self, part: &Part, old: Option<&Part>) -> bool {
        old.is_some_and(|old| self.before.text(old) == self.after.text(part))
    }

    fn tidy(&self, text: &str) -> String {
        if self.shows_all { text.to_owned() } else { with_short_numbers(text) }
    }

    /// Adds `text` on as many lines as it needs. The note gets its own if there is no room for it.
    fn push(&mut self, depth: usize, kind: Kind, text: &str, note: &str) {
        let (indent, width) = ("  ".repeat(depth), self.columns - 2 * depth);
        let mut rows = wrap(text, width);
        let note = shorten(&escape(note), width - 3);
        let room = rows.last().map_or(0, |row| width - row.chars().count());
        if !note.is_empty() && note.chars().count() + 2 > room {
            rows.push(String::new());
        }
        let last = rows.len().saturating_sub(1);
        for (index, row) in rows.iter().enumerate() {
            let note = if index == last { note.clone() } else { String::new() };
            self.lines.push(Line { kind, text: format!("{indent}{row}"), note });
        }
    }
}

/// `text` as lines of at most `width` characters, broken at spaces where it can be.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for line in text.lines().map(escape) {
        let mut rest = line.as_str();
        while let Some((end, _)) = rest.char_indices().nth(width) {
            let end = rest[..end].rfind(' ').filter(|space| *space > 0).map_or(end, |it| it + 1);
            rows.push(rest[..end].to_owned());
            rest = &rest[end..];
        }
        rows.push(rest.to_owned());
    }
    rows
}

/// Writes 0.30000000000000004 as 0.300…, and leaves strings alone.
fn with_short_numbers(mut text: &str) -> String {
    let mut short = String::new();
    while let Some(letter) = text.chars().next() {
        let (piece, rest) = text.split_at(quoted_length(text).unwrap_or(letter.len_utf8()));
        let is_small = short.strip_suffix('0').is_some_and(|it| !it.ends_with(char::is_numeric));
        short += piece;
        text = rest;
        if letter == '.' {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let zeros = rest.bytes().take_while(|digit| is_small && *digit == b'0').count();
            if digits > zeros + DIGITS + 1 {
                short += &rest[..zeros + DIGITS];
                short.push('…');
                text = &rest[digits..];
            }
        }
    }
    short
}

/// The words of `old` from the first to the last that `new` has otherwise, or its whole value
/// where those would cut a pair of brackets.
fn difference(old: &str, new: &str) -> String {
    let (words, others): (Vec<&str>, Vec<&str>) =
        (old.split(' ').collect(), new.split(' ').collect());
    let start = words.iter().zip(&others).take_while(|(a, b)| a == b).count().min(words.len() - 1);
    let same_end = words.iter().rev().zip(others.iter().rev()).take_while(|(a, b)| a == b).count();
    // Of several fields on a line, it names the one that it starts at.
    let is_named = start > 1 && words[start - 1].ends_with(':');
    let end = (words.len() - same_end).max(start + 1);
    let changed = words[start - usize::from(is_named)..end].join(" ");
    let value = old.strip_prefix(words[0]).filter(|_| words[0].ends_with(':')).unwrap_or(old);
    let shown = if is_balanced(&changed) { &changed } else { value };
    shown.trim_start().trim_end_matches(',').to_owned()
}

fn is_balanced(text: &str) -> bool {
    let depth = text.chars().try_fold(0_usize, |depth, letter| match letter {
        '(' | '[' | '{' => Some(depth + 1),
        ')' | ']' | '}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

#[cfg(test)]
#[allow(dead_code)] // The fields are only printed.
mod tests {
    use std::fmt::Debug;

    use universe_base::posn::make_posn;

    use super::*;

    #[derive(Debug)]
    enum List {
        Empty,
        Cons(u32, Box<List>),
    }

    #[derive(Debug)]
    struct Node {
        x: u32,
        y: u32,
        next: Option<Box<Node>>,
    }

    fn count_to(last: u32) -> List {
        (1..=last).fold(List::Empty, |rest, n| List::Cons(n, Box::new(rest)))
    }

    fn shown(before: &dyn Debug, after: &dyn Debug, shows_all: bool) -> Vec<String> {
        let parts = |world: &dyn Debug| Parts::new(format!("{world:?}"));
        let lines = list(&[], &parts(before), &parts(after), shows_all, COLUMNS);
        let show = |line: &Line| match line.kind {
            Kind::Changed => format!("{} <{}>", line.text, line.note),
            _ => line.text.clone(),
        };
        lines.iter().map(show).collect()
    }

    #[test]
    fn small_parts_share_a_line_and_only_what_changed_is_marked() {
        let world = |x| (vec![make_posn(1, 2), make_posn(x, 4), make_posn(5, 6)], Some(7));
        let lines = shown(&world(3), &world(9), false);
        assert_eq!(lines[..3], ["(", "  [", "    Posn { x: 1.0, y: 2.0 }"]);
        assert_eq!(lines[3], "    Posn { x: 9.0, y: 4.0 } <was x: 3.0>");
        assert_eq!(lines[5..], ["  ]", "  Some(7)", ")"]);
    }

    #[test]
    fn a_linked_list_is_flat_and_what_did_not_change_is_folded() {
        let lines = shown(&count_to(59), &count_to(60), false);
        assert_eq!(lines, ["Cons(… shown flat:", "  60 <new>", "  … 60 unchanged", ")"]);
        let lines = shown(&count_to(60), &count_to(59), true);
        assert_eq!(lines[58..], ["  2", "  1", "  Empty", "   <1 removed>", ")"]);

        let nodes = (0..9).fold(None, |next, x| Some(Box::new(Node { x, y: 0, next }))).unwrap();
        assert_eq!(shown(&nodes, &nodes, false)[1..3], ["  x: 8, y: 0", "  x: 7, y: 0"]);
    }

    #[test]
    fn a_world_that_did_not_change_still_shows_as_much_as_fits() {
        let world = Some((7, vec![1000; 100]));
        let lines = shown(&world, &world, false);
        assert_eq!(lines[2..5], ["    7", "    [", "      … 100 unchanged"]);
    }

    #[test]
    fn long_numbers_are_short_unless_all_is_asked_for() {
        let world = (0.1 + 0.2, 1.0 / 7000.0, 100.000_000_1, 1.25, "3.14159265");
        let short = ["  0.300…", "  0.000142…", "  100.000…", "  1.25", "  \"3.14159265\""];
        assert_eq!(shown(&world, &world, false)[1..6], short);
        assert_eq!(shown(&world, &world, true)[1], "  0.30000000000000004");
    }

    #[test]
    fn a_long_line_wraps_and_brackets_in_quotes_are_text() {
        let world = ('(', "a ) b, ".repeat(20), '\'');
        let lines = shown(&world, &world, false);
        assert_eq!((lines.len(), &*lines[1], &*lines[5]), (7, "  '('", "  '\\''"));
        assert_eq!(lines[2..5].concat().matches("b,").count(), 20);
    }

    #[test]
    fn any_text_gives_lines_that_fit() {
        let mut chance = fastrand::Rng::with_seed(1);
        let pieces =
            ["A(", "B { ", "[", ")", " }", "]", ", ", "\"", "'", "\\", "é: ", "0.12345", "\n"];
        let mut text = || (0..chance.usize(..400)).filter_map(|_| chance.choice(pieces)).collect();
        for columns in [35, COLUMNS].repeat(300) {
            for line in list(&[], &Parts::new(text()), &Parts::new(text()), false, columns) {
                assert!(format!("{}{}", line.text, line.note).chars().count() <= columns);
            }
        }
    }

    #[test]
    fn what_a_line_was_never_cuts_a_pair_of_brackets() {
        assert_eq!(difference("at: (1, 2)", "at: (1, 3)"), "(1, 2)");
        assert_eq!(difference("[(1, 2), (1, 3)]", "[(1, 1), (1, 3)]"), "[(1, 2), (1, 3)]");
        assert_eq!(difference("[(1, 2), (3, 4)]", "[(1, 0), (0, 4)]"), "[(1, 2), (3, 4)]");
        assert_eq!(difference("row: [1, 2, 3]", "row: [1, 0, 3]"), "2");
    }
}
