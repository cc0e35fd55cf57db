//! Finds the items of a file, so that a test which does not compile can be left out.
//!
//! It looks only at tokens. So it copes with a syntax error inside a test, and no nesting can
//! overflow its stack.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const MOST_MODULES_DEEP: usize = 20;
const KEYWORDS: [&str; 11] = [
    "fn",
    "mod",
    "use",
    "static",
    "type",
    "struct",
    "enum",
    "union",
    "trait",
    "impl",
    "macro_rules",
];

/// Anything but a module with a body, in whose place its own items stand.
#[derive(Clone, Debug)]
pub struct Item {
    /// With its attributes.
    pub bytes: Range<usize>,
    /// Such as `fn`, or `const`. It is empty for a call of a macro.
    pub keyword: String,
    /// With the modules that it has in this file, such as `tests::falls`.
    pub name: String,
    pub is_test: bool,
    pub is_ignored: bool,
    /// Whether it is a test, or under `#[cfg(test)]`.
    pub is_for_tests: bool,
}

/// There are none if its brackets do not match.
pub fn of(text: &str) -> Vec<Item> {
    let mut items = Vec::new();
    add_items(text.parse().unwrap_or_default(), "", false, &mut items);
    proc_macro2::extra::invalidate_current_thread_spans();
    items
}

/// Puts spaces in the place of each item that `is_unwanted`, so that all else stays where it is.
pub fn leave_out(text: &mut String, is_unwanted: impl Fn(&Item) -> bool) {
    for Item { bytes, .. } in of(text).into_iter().filter(is_unwanted) {
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        let blanks: String = text[bytes.clone()].bytes().map(blank).collect();
        text.replace_range(bytes, &blanks);
    }
}

fn add_items(tokens: TokenStream, module: &str, is_for_tests: bool, items: &mut Vec<Item>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        if let [_, TokenTree::Punct(mark), TokenTree::Group(_), after @ ..] = rest
            && matches!(first, TokenTree::Punct(_))
            && mark.as_char() == '!'
        {
            rest = after; // An attribute of the whole module.
            continue;
        }
        let mut attributes = Vec::new();
        while let [TokenTree::Punct(_), TokenTree::Group(attribute), after @ ..] = rest {
            let words = attribute.stream().into_iter().take(2).flat_map(words_of);
            attributes.push(words.collect::<Vec<_>>());
            rest = after;
        }
        let has =
            |words: &[&str]| attributes.iter().any(|it| it.iter().take(words.len()).eq(words));
        let (keyword, name) = keyword_and_name(rest);
        let has_body = !["use", "static", "const", "type"].contains(&&*keyword);
        let is_end = |token: &TokenTree| match token {
            TokenTree::Group(group) => has_body && group.delimiter() == Delimiter::Brace,
            token => token.to_string() == ";",
        };
        let Some(end) = rest.iter().position(is_end) else { return };
        let (name, is_test) = (format!("{module}{name}"), has(&["test"]));
        let is_for_tests = is_for_tests || is_test || has(&["cfg", "test"]);
        match &rest[end] {
            TokenTree::Group(body)
                if keyword == "mod" && module.matches("::").count() < MOST_MODULES_DEEP =>
            {
                add_items(body.stream(), &format!("{name}::"), is_for_tests, items);
            }
            last => {
                let bytes = first.span().byte_range().start..last.span().byte_range().end;
                let is_ignored = has(&["ignore"]);
                items.push(Item { bytes, keyword, name, is_test, is_ignored, is_for_tests });
            }
        }
        rest = &rest[end + 1..];
    }
}

/// The word that `token` is, or those directly inside it.
fn words_of(token: TokenTree) -> Vec<String> {
    let tokens = match token {
        TokenTree::Group(group) => group.stream().into_iter().collect(),
        token => vec![token],
    };
    tokens.iter().filter(|it| matches!(it, TokenTree::Ident(_))).map(|it| it.to_string()).collect()
}

fn keyword_and_name(tokens: &[TokenTree]) -> (String, String) {
    let is_in_head = |token: &&TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Parenthesis,
        token => !matches!(token, TokenTree::Punct(_)),
    };
    let head = tokens.iter().take_while(is_in_head).filter(|it| matches!(it, TokenTree::Ident(_)));
    let words: Vec<String> = head.map(|it| it.to_string()).collect();
    let place = words.iter().position(|word| KEYWORDS.contains(&word.as_str()));
    let place = place.or(words.iter().position(|word| word == "const")).unwrap_or(words.len());
    let word = |index| words.get(index).cloned().unwrap_or_default();
    (word(place), word(place + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "//! Café.\nuse a::{b, c};\npub(crate) const A: P = P { x: 1 };\n\
                        #[cfg(not(test))] const fn f() {}\n\
                        #[cfg(test)] mod tests { fn help() {} /// É.\n#[test] fn t() { let = } }\n\
                        #[test] #[ignore] fn u() {}";

    #[test]
    fn tests_are_found_in_modules_and_despite_their_errors() {
        let describe = |it: &Item| {
            let marks = [it.is_for_tests, it.is_test, it.is_ignored].map(u8::from);
            format!("{} {} {marks:?}", it.keyword, it.name)
        };
        let expected = [
            "use a [0, 0, 0]",
            "const A [0, 0, 0]",
            "fn f [0, 0, 0]",
            "fn tests::help [1, 0, 0]",
            "fn tests::t [1, 1, 0]",
            "fn u [1, 1, 1]",
        ];
        assert_eq!(of(FILE).iter().map(describe).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn what_is_left_out_moves_nothing_else() {
        let mut text = FILE.to_owned();
        leave_out(&mut text, |item| item.name == "tests::t");
        assert_eq!((text.len(), text.lines().count()), (FILE.len(), FILE.lines().count()));
        assert!(!text.contains("let") && !text.contains('É') && text.contains("fn help() {}"));
    }

    #[test]
    fn deep_nesting_overflows_nothing() {
        let text =
            format!("#[a{0}{1}] fn f() {{ {0}{1} }}", "(".repeat(100_000), ")".repeat(100_000));
        assert_eq!(of(&text).len(), 1);
    }
}
