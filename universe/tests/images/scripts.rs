//! The letters of many languages.

use std::env;

use universe::prelude::*;

use crate::{alone, is_alone};

/// No font has it.
const NO_LETTER: char = '\u{10ffff}';

fn words(string: impl std::fmt::Display) -> Image {
    text(string, 40, BLACK)
}

/// What the current test prints in a process of its own, where nothing has been warned of yet.
fn warnings() -> String {
    alone(&env::current_exe().unwrap(), |command| command)
}

#[cfg(target_os = "linux")]
fn has_opened_system_fonts() -> bool {
    std::fs::read_to_string("/proc/self/maps").unwrap().contains("/share/fonts/")
}

#[test]
fn the_built_in_fonts_have_latin_and_cyrillic_letters() {
    if !is_alone() {
        return assert_eq!(warnings(), "");
    }
    // Vietnamese, Pinyin, Azerbaijani, Hausa, Ewe, Kazakh, Tajik, Mongolian and old Greek.
    for letter in "ĐểủạơưǎǚəƏɓɗƙɛɔẞәғқңұһҷӣӯөүἀῷ₫".chars() {
        for font in [Font::SANS, Font::SERIF.bold(), Font::MONO.italic()] {
            let [found, missing] = [letter, '\0'].map(|it| text_font(it, 20, BLACK, font));
            assert_ne!(found, missing, "{letter} in {font:?}");
        }
    }
    #[cfg(target_os = "linux")]
    assert!(!has_opened_system_fonts());
}

#[test]
fn a_line_holds_the_accents_of_vietnamese() {
    let ink = |image| image_to_color_list(&image).iter().filter(|it| it.alpha > 0).count();
    for word in ["Điểm", "Ể", "ы\u{301}"] {
        let with_room = overlay([words(word), square(200, 0, RED)]);
        assert_eq!(ink(crop(-9, 0, 200, 99, words(word))), ink(with_room), "{word}");
    }
    assert_eq!(image_height(&words("ə")), image_height(&words("e")));
}

#[test]
fn an_accent_may_be_a_character_of_its_own() {
    assert_image_eq!(words("cafe\u{301}"), words("café"));
    assert_image_eq!(words("e\u{302}\u{323} и\u{306}"), words("ệ й"));
    assert_image_eq!(words("a\u{200b}b\u{feff}"), words("ab"));
}

#[test]
fn an_accent_with_no_joint_character_stands_over_its_letter() {
    for font in [Font::SANS, Font::MONO] {
        for letter in ["ы", "Ы", "ọ"] {
            let [plain, marked] = ["", "\u{301}"].map(|accent| {
                let word = text_font(format!("{letter}{accent}"), 40, BLACK, font);
                let line = beside_align(YPlace::Baseline, [rectangle(0, 60, Solid, RED), word]);
                (image_width(&line), image_to_color_list(&crop(0, 0, 60, 60, line)))
            });
            let top = plain.1.iter().position(|color| color.alpha > 0).unwrap() / 60;
            let changed: Vec<_> = (0..3600).filter(|&at| plain.1[at] != marked.1[at]).collect();
            let is_over = |at: &usize| at / 60 < top && ((at % 60) as f64) < plain.0;
            assert!(changed.len() > 10 && changed.iter().all(is_over), "{letter} in {font:?}");
            assert_eq!(plain.0, marked.0);
        }
    }
}

#[test]
fn a_letter_that_no_font_has_is_a_box_and_is_warned_of_once() {
    if is_alone() {
        return assert_image_eq!(words(format!("{NO_LETTER}{NO_LETTER}")), words("\0\0"));
    }
    let warnings = warnings();
    assert_eq!(warnings.lines().count(), 1);
    assert!(warnings.contains("because no font on this computer has it; install"), "{warnings}");
}

#[test]
#[cfg(not(feature = "shaping"))]
fn a_script_that_needs_shaping_names_the_feature() {
    if is_alone() {
        return assert_image_eq!(words("שسकก"), words("\0\0\0\0"));
    }
    assert!(warnings().ends_with("run `cargo add universe --features shaping`\n"));
}

#[test]
#[ignore = "needs Debian's fonts-wqy-microhei"]
fn chinese_japanese_and_korean_come_from_the_system() {
    let mut seen = vec![words('\0')];
    for letter in "得分スコア점수".chars() {
        let image = words(letter);
        assert!(!seen.contains(&image), "{letter}");
        assert!((36.0..=40.0).contains(&image_width(&image)), "{letter}");
        assert_ne!(text_font(letter, 40, BLACK, Font::SANS.bold()), image);
        seen.push(image);
    }
    // None of it lies outside the line.
    let ink = |image| image_to_color_list(&image).iter().filter(|it| it.alpha > 0).count();
    assert_eq!(ink(words("得分")), ink(crop(0, -20, 80, 100, words("得分"))));
    assert_image_eq!(words("\u{1109}\u{116e}"), words("수"));
    #[cfg(target_os = "linux")]
    assert!(has_opened_system_fonts());
}

#[cfg(feature = "shaping")]
mod shaped {
    use super::*;

    fn in_a_row<const N: usize>(parts: [&str; N]) -> Image {
        beside_align(YPlace::Baseline, parts.map(words))
    }

    /// The first and the last column in which `line` has ink in the rows down to `bottom`.
    fn ink_span(line: &Image, bottom: usize) -> (usize, usize) {
        let (colors, width) = (image_to_color_list(line), image_width(line) as usize);
        let inked = |&x: &usize| (0..bottom).any(|y| colors[y * width + x].alpha > 127);
        ((0..width).find(inked).unwrap(), (0..width).rfind(inked).unwrap())
    }

    #[test]
    #[ignore = "needs Debian's fonts-noto-core"]
    fn hebrew_runs_from_the_right_and_its_numbers_from_the_left() {
        assert_image_eq!(words("א ב 12"), in_a_row(["12 ", "ב", " ", "א"]));
        assert_image_eq!(words("to א ב!"), in_a_row(["to ", "ב", " ", "א", "!"]));
        assert_image_eq!(words("א (ב)"), in_a_row(["(", "ב", ") ", "א"]));
    }

    #[test]
    #[ignore = "needs Debian's fonts-noto-core"]
    fn arabic_letters_join() {
        // Unicode also has the first, middle and last forms of letters as characters.
        assert_image_eq!(words("سهم"), words("\u{feb3}\u{feec}\u{fee2}"));
        assert!(image_width(&words("سهم")) < image_width(&in_a_row(["م", "ه", "س"])));
    }

    #[test]
    #[ignore = "needs Debian's fonts-noto-core"]
    fn hindi_and_thai_marks_are_in_their_places() {
        // This vowel's stem stands before its consonant's, though it is typed after it.
        let feet = |word| {
            let line = beside_align(YPlace::Baseline, [rectangle(0, 60, Solid, RED), words(word)]);
            ink_span(&crop(0, 57, 80, 2, line), 2)
        };
        let (alone, with_vowel) = (feet("क"), feet("कि"));
        assert!(with_vowel.0 + 8 < alone.0, "{alone:?} {with_vowel:?}");
        assert!(image_width(&words("क्ष")) < image_width(&words("कष")) - 10.0);

        let (word, width) = (words("ที่"), image_width(&words("ท")));
        assert_eq!(image_width(&word), width);
        // The tone stands on the vowel, and so higher than it would alone.
        assert!(ink_span(&word, 4).0 as f64 > width / 2.0);
    }
}
