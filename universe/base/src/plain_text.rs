//! Makes anyone's text safe to show: it stays text, on one line, at a readable length.

/// `text` with what could steer a terminal or start a new line written as an escape.
pub fn escape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) {
            plain.extend(c.escape_default());
        } else {
            plain.push(c);
        }
    }
    plain
}

/// Whether `c` is a control character, a line break, or turns the direction of writing.
pub fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The first `most` characters of `text`, and an ellipsis if it has more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_steers_is_escaped() {
        assert_eq!(escape("Zoë \"\u{1b}[2J\n\u{202e}"), "Zoë \"\\u{1b}[2J\\n\\u{202e}");
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(shorten("λλλ", 2), "λλ…");
        assert_eq!(shorten("λλλ", 3), "λλλ");
    }
}
