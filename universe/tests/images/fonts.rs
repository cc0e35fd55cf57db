//! Lines of text, emoji, and fonts whose glyphs are pictures. `fonts/make.py` makes the test fonts.

use universe::prelude::*;

use crate::refusal;

fn font(name: &str) -> Font {
    Font::from_file(format!("tests/images/fonts/{name}.ttf"))
}

fn color_at(image: &Image, x: usize, y: usize) -> Color {
    image_to_color_list(image)[y * image_width(image) as usize + x]
}

/// Whether a fifth of `image` is the yellow of a smiling face.
fn is_yellow(image: &Image) -> bool {
    let colors = image_to_color_list(image);
    let yellow = colors.iter().filter(|it| it.red > 230 && it.green > 170 && it.blue < 110);
    yellow.count() > colors.len() / 5
}

/// A flag, a skin tone, a family, a keycap, and two that start with a plain symbol.
const JOINED: [&str; 6] = ["🇳🇴", "👍🏽", "👨‍👩‍👧", "1\u{fe0f}\u{20e3}", "❤\u{fe0f}\u{200d}🔥", "✌🏿"];

#[test]
fn line_breaks_count_as_in_racket() {
    let heights =
        [("\na\nb", 50), ("a\n", 50), ("\na", 50), ("\n", 50), ("\n\n", 50), ("a\n\n", 50)];
    for (string, height) in heights.into_iter().chain([("a\n\nb", 75), ("a\nb\n\n", 75), ("", 25)])
    {
        assert_eq!(image_height(&text(string, 24, BLACK)), f64::from(height), "{string:?}");
        assert_image_eq!(text(string.replace('\n', "\r\n"), 24, BLACK), text(string, 24, BLACK));
    }
    assert_image_eq!(text("\na\nb\n", 24, BLACK), text("a\nb", 24, BLACK));
}

#[test]
fn a_glyph_of_colour_layers_is_drawn_and_prints_as_text() {
    let face = text_font("😀", 40, BLACK, font("gradient"));
    assert_eq!((color_at(&face, 3, 20), color_at(&face, 36, 20)), (RED, BLUE));
    let middle = color_at(&face, 20, 20);
    assert!(middle.red.abs_diff(middle.blue) < 30, "{middle:?}");
    assert_eq!(format!("{face:?}"), "text_font(\"😀\", 40, BLACK, Font::from_file(..))");
    assert_eq!(color_at(&rotate(180, face), 3, 20), BLUE);
}

#[test]
fn a_glyph_that_is_a_png_is_drawn() {
    let face = text_font("😀", 40, BLACK, font("png"));
    assert_eq!([(8, 8), (32, 8), (8, 32)].map(|(x, y)| color_at(&face, x, y)), [RED, GREEN, BLUE]);
}

#[test]
fn a_letter_that_a_font_leaves_blank_or_lacks_still_shows() {
    for letter in ["1", "A", "\u{4e2d}"] {
        let colors = image_to_color_list(&text_font(letter, 40, BLACK, font("gradient")));
        assert!(colors.contains(&BLACK), "{letter}");
    }
}

#[test]
fn a_font_that_cannot_be_drawn_is_refused() {
    assert!(refusal(|| font("svg-only")).contains("(none of its letters can be drawn"));
    assert!(refusal(|| Font::from_bytes(b"wOF2\0\x01\0\0")).contains("(it is a WOFF font"));
    let whole = std::fs::read("image/fonts/sans-bold.ttf").unwrap();
    assert!(refusal(|| Font::from_bytes(&whole[..whole.len() / 2])).contains("cut short"));
}

#[test]
#[ignore = "needs Debian's fonts-noto-color-emoji"]
fn noto_color_emoji_is_drawn() {
    let noto = Font::from_file("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf");
    let face = text_font("😀", 40, BLACK, noto);
    assert!(is_yellow(&face));
    for emoji in JOINED {
        assert_eq!(image_width(&text_font(emoji, 40, BLACK, noto)), image_width(&face), "{emoji}");
    }
}

#[test]
#[cfg(feature = "emoji")]
fn the_emoji_feature_gives_every_font_emoji() {
    assert!(is_yellow(&text("😀", 24, BLACK)) && is_yellow(&text_font("⭐", 24, RED, Font::MONO)));
    let three = text("😀🚀⭐", 24, BLACK);
    assert_eq!((image_width(&three), image_height(&three)), (72.0, 25.0));
    for emoji in JOINED {
        assert_eq!(image_width(&text(emoji, 24, BLACK)), 24.0, "{emoji}");
    }
    // A card's suit keeps the colour of its text, unless it asks to be an emoji.
    assert!(image_to_color_list(&text("♥", 24, BLUE)).contains(&BLUE));
    assert!(!image_to_color_list(&text("♥\u{fe0f}", 24, BLUE)).contains(&BLUE));
}
