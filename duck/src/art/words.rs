//! Lettering and signs.

use universe::prelude::*;

use super::{CREAM, INK};
use crate::constants::LABEL_SIZE;

/// Words or a number, in bold.
pub fn bold(words: impl ToString, size: u32, color: Color) -> Image {
    text_font(words.to_string(), size, color, Font::SANS.bold())
}

/// Large golden words with a shadow.
pub fn title(words: &str) -> Image {
    overlay_offset(bold(words, 54, GOLD), 2, 3, bold(words, 54, INK))
}

/// A rectangle with round corners, which reaches `margin` beyond `content` on every side.
fn backing(content: &Image, margin: f64, color: Color) -> Image {
    let (width, height) = (image_width(content), image_height(content));
    overlay([
        rectangle(width + 2.0, height + 2.0, Solid, color),
        rectangle(width, height, Outline, Pen::new(color, 2.0 * margin)),
        rectangle(width + 2.0 * margin + 2.0, height + 2.0 * margin + 2.0, Solid, TRANSPARENT),
    ])
}

/// Words in a bubble that points down.
pub fn speech_bubble(words: &str) -> Image {
    let words = text(words, LABEL_SIZE, INK);
    let bubble = overlay([words.clone(), backing(&words, 10.0, CREAM)]);
    overlay_offset(bubble, 0, 26, flip_vertical(triangle(16, Solid, CREAM)))
}

/// A sign with a headline, a line under it, and what to do next.
pub fn sign(headline: &str, color: Color, detail: &str, prompt: &str) -> Image {
    let gap = rectangle(380, 14, Solid, TRANSPARENT);
    let lines = [
        bold(headline, 42, color),
        gap.clone(),
        text(detail, 24, INK),
        gap,
        bold(prompt, LABEL_SIZE, color),
    ];
    let words = above(lines);
    overlay([words.clone(), backing(&words, 26.0, CREAM), backing(&words, 31.0, color)])
}
