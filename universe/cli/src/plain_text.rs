//! Makes anyone's text safe to show.

/// `text` with the characters that would steer a terminal, or turn the writing round, spelled out.
pub fn plain(text: &str) -> String {
    let mut plain = String::new();
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            plain.extend(c.escape_default());
        } else {
            plain.push(c);
        }
    }
    plain
}

/// The start and the end of a long text, with `kept` characters each.
pub fn both_ends(text: &str, kept: usize) -> String {
    let start = text.char_indices().nth(kept).map_or(text.len(), |(at, _)| at);
    let end = text.char_indices().nth_back(kept).map_or(0, |(at, _)| at);
    match end.checked_sub(start) {
        Some(count @ 1..) => {
            format!("{}\n[{count} bytes left out]\n{}", &text[..start], &text[end..])
        }
        _ => text.to_owned(),
    }
}

/// `count` and `noun`, with an s unless there is one.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
