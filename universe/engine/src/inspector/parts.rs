//! Finds the parts of a world in its `Debug` text, by its brackets and commas.

/// A value, with its field's name if it has one. The numbers are places in the text.
#[derive(Clone, Default)]
pub(super) struct Part {
    start: usize,
    /// Just after its last opening bracket, and at the bracket that closes that one.
    inside: (usize, usize),
    end: usize,
    /// Indices into `Parts::all`, so that no depth of nesting needs recursion.
    children: Vec<usize>,
}

pub(super) struct Parts {
    text: String,
    all: Vec<Part>,
    pub whole: Part,
}

/// How many wrappers, such as `Some`, may lie between one link of a list and the next.
const MOST_WRAPPERS: usize = 3;

/// The length of the string or character in quotes that `text` starts with, if it does.
pub fn quoted_length(text: &str) -> Option<usize> {
    let mut letters = text.char_indices();
    let (_, quote) = letters.next().filter(|(_, letter)| matches!(letter, '"' | '\''))?;
    while let Some((index, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == quote {
            return Some(index + 1);
        } else if quote == '\'' && index > 1 && !text.starts_with("'\\u") {
            return None;
        }
    }
    (quote == '"').then_some(text.len())
}

impl Parts {
    /// Takes any text, even one that is cut short or whose brackets don't match.
    pub fn new(text: String) -> Parts {
        let mut parts = Parts { text, all: Vec::new(), whole: Part::default() };
        let (mut current, mut outer) = (Part::default(), Vec::<Part>::new());
        let mut at = 0;
        while let Some(letter) = parts.text[at..].chars().next() {
            let next = at + quoted_length(&parts.text[at..]).unwrap_or(letter.len_utf8());
            let new_part = Part { start: next, ..Part::default() };
            if matches!(letter, '(' | '[' | '{') {
                current.inside.0 = next;
                current.children.clear();
                outer.push(std::mem::replace(&mut current, new_part));
            } else if letter == ','
                && let Some(parent) = outer.last_mut()
            {
                parts.finish(std::mem::replace(&mut current, new_part), at, parent);
            } else if matches!(letter, ')' | ']' | '}')
                && let Some(parent) = outer.pop()
            {
                current = parts.close(current, at, parent);
            }
            at = next;
        }
        while let Some(parent) = outer.pop() {
            current = parts.close(current, at, parent);
        }
        parts.whole = Part { end: at, ..current };
        parts
    }

    fn finish(&mut self, part: Part, end: usize, parent: &mut Part) {
        if !self.text[part.start..end].trim_start().is_empty() {
            parent.children.push(self.all.len());
            self.all.push(Part { end, ..part });
        }
    }

    fn close(&mut self, last_child: Part, at: usize, mut parent: Part) -> Part {
        self.finish(last_child, at, &mut parent);
        parent.inside.1 = at;
        parent
    }

    pub fn text(&self, part: &Part) -> &str {
        self.text[part.start..part.end].trim()
    }

    /// What stands before and after its children, if it has any.
    pub fn brackets(&self, part: &Part) -> Option<(&str, &str)> {
        part.children.first()?;
        let (open, close) = part.inside;
        Some((self.text[part.start..open].trim(), self.text[close..part.end].trim()))
    }

    /// Its children. Of a linked list, they are what each link holds, and it says that it is one.
    pub fn children(&self, part: &Part) -> (Vec<Part>, bool) {
        let (mut children, mut link) = (Vec::new(), part);
        while let Some(next) = self.next_link(link) {
            children.extend(self.group(&link.children[..link.children.len() - 1]));
            link = next;
        }
        if children.is_empty() {
            return (part.children.iter().map(|&child| self.all[child].clone()).collect(), false);
        }
        let (held, end) = link.children.split_at(link.children.len().saturating_sub(1));
        children.extend(self.group(held).into_iter().chain(self.group(end)));
        (children, true)
    }

    /// Neighbours as one part, which has no brackets of its own.
    fn group(&self, children: &[usize]) -> Option<Part> {
        let (first, last) = (&self.all[*children.first()?], &self.all[*children.last()?]);
        if children.len() == 1 {
            return Some(first.clone());
        }
        let (start, end) = (first.start, last.end);
        Some(Part { start, inside: (start, end), end, children: children.to_vec() })
    }

    /// The part like it that its last child is or wraps, unless another child is one too.
    fn next_link(&self, part: &Part) -> Option<&Part> {
        let name = self.name(part).filter(|name| !name.is_empty())?;
        let (last, others) = part.children.split_last()?;
        let is_tree = others.iter().any(|other| self.find(name, *other).is_some());
        self.find(name, *last).filter(|_| !is_tree && !others.is_empty())
    }

    fn find(&self, name: &str, mut index: usize) -> Option<&Part> {
        for _ in 0..=MOST_WRAPPERS {
            let part = &self.all[index];
            if self.name(part) == Some(name) {
                return Some(part);
            }
            let [only] = part.children[..] else { return None };
            index = only;
        }
        None
    }

    /// The name of its struct or variant.
    fn name(&self, part: &Part) -> Option<&str> {
        let opening = self.brackets(part)?.0.trim_end_matches(['(', '[', '{']).trim_end();
        opening.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
    }
}
