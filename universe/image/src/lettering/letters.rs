//! The kinds of characters that a line treats differently.

/// Whether it is of a script whose letters join, stack or run from the right.
pub(super) fn needs_shaping(letter: char) -> bool {
    matches!(letter as u32,
        // From Hebrew and Arabic, through India, to Thai, Tibetan and Burmese.
        0x590..=0x109f
        // From Tagalog to Khmer and Mongolian, and the smaller scripts of Asia.
        | 0x1700..=0x18af | 0x1900..=0x1c4f | 0xa800..=0xaaff | 0xabc0..=0xabff
        // Ready-made forms of Hebrew and Arabic.
        | 0xfb1d..=0xfdff | 0xfe70..=0xfefc
        | 0x10800..=0x11fff | 0x1e800..=0x1efff)
}

/// Whether it is an accent for the Latin, Greek or Cyrillic letter before it.
pub(super) fn is_accent(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{483}'..='\u{487}')
}

/// Whether it is one of the less common Latin, Greek and Cyrillic letters, or an accent. Their line
/// grows to hold them, as Vietnamese stacks two accents on a letter.
pub(super) fn may_need_room(letter: char) -> bool {
    matches!(letter as u32, 0x180..=0x36f | 0x460..=0x48f | 0x492..=0x52f | 0x1e00..=0x1fff)
}

/// Whether it only tells how its neighbours join, which way they run, or which form they take.
pub(super) fn is_hint(letter: char) -> bool {
    matches!(letter as u32,
        0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x2069 | 0xfe00..=0xfe0f | 0xfeff
        | 0xe0100..=0xe01ef)
}

pub(super) fn is_emoji(letter: char) -> bool {
    matches!(letter as u32, 0x231a..=0x23fa | 0x2600..=0x27bf | 0x2b00..=0x2b55 | 0x1f000..=0x1faff)
}

pub(super) fn is_skin_tone(letter: char) -> bool {
    matches!(letter, '\u{1f3fb}'..='\u{1f3ff}')
}
