//! A world as lines of text, and which of them an event changed.

use std::collections::HashMap;
use std::fmt::{self, Debug, Write};

use crate::plain_text::escape;

/// A part that fits in this many characters is shown on one line.
pub(super) const COLUMNS: usize = 56;
/// No more of a huge world's text is shown.
const MOST_BYTES: usize = 200_000;

pub(super) struct Line {
    pub text: String,
    /// What stood here before and was different. It is empty if the line is new.
    pub was: Option<String>,
}

impl Line {
    pub fn is_changed(&self) -> bool {
        self.was.is_some()
    }
}

/// Lines, each with the indices that lead to it through the parts that hold it.
pub(super) type Outline = Vec<(Vec<usize>, String)>;

struct Capped(String);

impl Write for Capped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(MOST_BYTES - self.0.len());
        self.0 += &text[..fits];
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

fn opens(line: &str) -> bool {
    line.ends_with(['(', '[', '{'])
}

fn closes(line: &str) -> bool {
    line.starts_with([')', ']', '}'])
}

/// `{:#?}` gives each number a line of its own. This puts the small parts back together.
pub(super) fn outline(world: &dyn Debug) -> Outline {
    let mut text = Capped(String::new());
    if write!(text, "{world:#?}").is_err() {
        text.0 += "\n… and more";
    }
    let (mut lines, mut open, mut path): (Outline, Vec<usize>, _) =
        (Vec::new(), Vec::new(), vec![0]);
    for line in text.0.lines().map(|line| escape(line.trim())) {
        match open.pop_if(|_| closes(&line)) {
            Some(start) => {
                path.pop();
                lines.push((path.iter().copied().chain([usize::MAX]).collect(), line));
                fold(&mut lines, start);
            }
            None => lines.push((path.clone(), line)),
        }
        if lines.last().is_some_and(|(_, line)| opens(line)) {
            open.push(lines.len() - 1);
            path.push(0);
        } else if let Some(index) = path.last_mut() {
            *index += 1;
        }
    }
    lines
}

/// Joins the lines from `start` on, which are one part, if they fit. The world's own fields stay apart.
fn fold(lines: &mut Outline, start: usize) {
    if start == 0 || lines.len() - start > COLUMNS {
        return;
    }
    let mut joined = String::new();
    for (_, line) in &lines[start..] {
        if closes(line) {
            joined.truncate(joined.trim_end_matches(',').len());
        }
        let is_tight =
            joined.is_empty() || joined.ends_with(['(', '[']) || line.starts_with([')', ']']);
        joined += if is_tight { "" } else { " " };
        joined += line;
    }
    if 2 * lines[start].0.len() + joined.chars().count() <= COLUMNS {
        lines[start].1 = joined;
        lines.truncate(start + 1);
    }
}

pub(super) fn compare(before: &Outline, after: &Outline) -> Vec<Line> {
    let before: HashMap<_, _> = before.iter().map(|(path, line)| (path, line)).collect();
    let compare = |(path, line): &(Vec<usize>, String)| {
        let depth = path.iter().filter(|&&index| index != usize::MAX).count() - 1;
        let old = before.get(path).map_or("", |old| old.as_str());
        let was = (old != line && !closes(line)).then(|| difference(old, line));
        Line { text: "  ".repeat(depth) + line, was }
    };
    after.iter().map(compare).collect()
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
mod tests {
    use super::*;
    use crate::posn::make_posn;

    #[test]
    fn small_parts_share_a_line_and_only_what_changed_is_marked() {
        let world =
            |x| outline(&(vec![make_posn(1, 2), make_posn(x, 4), make_posn(5, 6)], Some(7)));
        let lines = compare(&world(3), &world(9));
        let text: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
        assert_eq!(text[..3], ["(", "  [", "    Posn { x: 1.0, y: 2.0 },"]);
        assert_eq!(text[5..], ["  ],", "  Some(7),", ")"]);
        let changes: Vec<_> = lines.iter().filter_map(|line| line.was.as_deref()).collect();
        assert_eq!(changes, ["x: 3.0"]);
    }

    #[test]
    fn what_a_line_was_never_cuts_a_pair_of_brackets() {
        assert_eq!(difference("at: (1, 2),", "at: (1, 3),"), "(1, 2)");
        assert_eq!(difference("[(1, 2), (1, 3)],", "[(1, 1), (1, 3)],"), "[(1, 2), (1, 3)]");
        assert_eq!(difference("[(1, 2), (3, 4)]", "[(1, 0), (0, 4)]"), "[(1, 2), (3, 4)]");
        assert_eq!(difference("row: [1, 2, 3],", "row: [1, 0, 3],"), "2");
    }

    #[test]
    fn a_huge_world_is_cut_short() {
        assert_eq!(outline(&vec![0; 1_000_000]).last().unwrap().1, "… and more");
    }
}
