//! Unicode's two spellings of a letter with an accent. A page leaves them to the browser.

use unicode_normalization::UnicodeNormalization;

/// With one character for `é`, as keyboards type it.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// With `e` and then its accent, as a Mac may name a file.
pub(crate) fn decomposed(text: &str) -> String {
    text.nfd().collect()
}
