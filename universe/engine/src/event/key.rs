//! Keys, and Racket's strings for them.

use std::fmt;
use std::str::FromStr;

use super::EventNameError;

macro_rules! keys {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A key of the keyboard, or a turn of the mouse wheel.
        ///
        /// It prints and parses as Racket's string for it.
        ///
        /// ```
        /// use universe::prelude::*;
        ///
        /// fn steer(x: i32, key: Key) -> i32 {
        ///     match key {
        ///         Key::Left | Key::Char('a') => x - 1,
        ///         Key::Right | Key::Char('d') => x + 1,
        ///         _ => x,
        ///     }
        /// }
        ///
        /// assert_eq!(steer(5, Key::Left), 4);
        /// assert_eq!(Key::PageUp.to_string(), "prior");
        /// assert_eq!(" ".parse(), Ok(Key::Space));
        /// ```
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            /// A letter, digit or sign, as typed, on the number pad too: Shift and `a` give `Char('A')`.
            /// The space bar is `Char(' ')`, which [`Key::Space`] names.
            Char(char),
            /// A function key: `F(1)` is `"f1"`. In a window F12 opens the inspector instead.
            F(u8),
            $($(#[$doc])* #[doc = concat!("`", stringify!($name), "`")] $variant,)*
        }

        const NAMED: &[(Key, &str)] = &[$((Key::$variant, $name),)*];

        /// As a program writes it.
        impl fmt::Debug for Key {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match *self {
                    Key::Space => f.write_str("Space"),
                    Key::Char(c) => write!(f, "Char({c:?})"),
                    Key::F(n) => write!(f, "F({n})"),
                    $(Key::$variant => f.write_str(stringify!($variant)),)*
                }
            }
        }
    };
}

keys! {
    Left = "left",
    Right = "right",
    Up = "up",
    Down = "down",
    Enter = "\r",
    Tab = "\t",
    Backspace = "\u{8}",
    Delete = "\u{7f}",
    Escape = "escape",
    /// The left one:
    Shift = "shift",
    RightShift = "rshift",
    /// The left one:
    Control = "control",
    RightControl = "rcontrol",
    Home = "home",
    End = "end",
    PageUp = "prior",
    PageDown = "next",
    Insert = "insert",
    NumpadEnter = "numpad-enter",
    WheelUp = "wheel-up",
    WheelDown = "wheel-down",
    WheelLeft = "wheel-left",
    WheelRight = "wheel-right",
}

macro_rules! letters {
    ($($name:ident $letter:literal)*) => {
        /// `Key::A` works, with a warning. Without these, rustc would advise `Key::F`.
        #[doc(hidden)]
        impl Key {
            $(
                #[deprecated = concat!("write `Key::Char('", $letter, "')`")]
                pub const $name: Key = Key::Char($letter);
            )*
        }
    };
}

letters! {
    A 'a' B 'b' C 'c' D 'd' E 'e' G 'g' H 'h' I 'i' J 'j' K 'k' L 'l' M 'm' N 'n'
    O 'o' P 'p' Q 'q' R 'r' S 's' T 't' U 'u' V 'v' W 'w' X 'x' Y 'y' Z 'z'
}

impl Key {
    /// The space bar.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Key::Space, Key::Char(' '));
    /// ```
    #[allow(non_upper_case_globals)]
    pub const Space: Key = Key::Char(' ');

    /// This key with a capital made small, so that a game goes on under Caps Lock or Shift.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// fn steer(x: i32, key: Key) -> i32 {
    ///     match key.lowercase() {
    ///         Key::Left | Key::Char('a') => x - 1,
    ///         _ => x,
    ///     }
    /// }
    ///
    /// assert_eq!([steer(5, Key::Char('A')), steer(5, Key::Left)], [4, 4]);
    /// ```
    #[doc(alias = "caps lock")]
    #[must_use]
    pub fn lowercase(self) -> Key {
        match self {
            Key::Char(letter) => Key::Char(letter.to_lowercase().next().unwrap_or(letter)),
            _ => self,
        }
    }

    /// Whether this is a turn of the wheel, which is never released.
    #[doc(hidden)]
    pub fn is_wheel(self) -> bool {
        matches!(self, Key::WheelUp | Key::WheelDown | Key::WheelLeft | Key::WheelRight)
    }

    /// Whether `on_pad` gets this key.
    #[doc(hidden)]
    pub fn is_on_pad(self) -> bool {
        use Key::*;
        matches!(self, Up | Down | Left | Right | Shift | RightShift)
            || matches!(self, Char(' ' | 'w' | 'a' | 's' | 'd'))
    }
}

/// The key that types this character.
impl From<char> for Key {
    fn from(c: char) -> Key {
        let named = NAMED.iter().find(|(_, name)| name.chars().eq([c]));
        named.map_or(Key::Char(c), |&(key, _)| key)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Char(c) => c.fmt(f),
            Key::F(n) => f.pad(&format!("f{n}")),
            _ => f.pad(NAMED.iter().find(|(key, _)| key == self).map_or("", |(_, name)| name)),
        }
    }
}

impl FromStr for Key {
    type Err = EventNameError;

    fn from_str(name: &str) -> Result<Key, EventNameError> {
        if let Ok(c) = name.parse::<char>() {
            return Ok(Key::from(c));
        }
        let lower = name.to_lowercase();
        (NAMED.iter().find(|(_, known)| *known == lower).map(|&(key, _)| key))
            .or_else(|| lower.strip_prefix('f')?.parse().ok().map(Key::F))
            .ok_or_else(|| {
                let expected = r#"a key such as "a", "left", " " (space) or "\r" (enter)"#;
                EventNameError::new(name, expected)
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_parses_as_it_prints() {
        let others = [Key::Char('a'), Key::Char('F'), Key::Char('ö'), Key::F(11)];
        for key in NAMED.iter().map(|&(key, _)| key).chain(others) {
            assert_eq!(key.to_string().parse(), Ok(key));
        }
    }

    #[test]
    #[allow(deprecated)]
    fn a_letter_by_its_name_is_the_key_without_shift() {
        assert_eq!([Key::A, Key::G, Key::Z], ['a', 'g', 'z'].map(Key::Char));
    }

    #[test]
    fn case_matters_only_for_characters() {
        assert_eq!("Left".parse(), Ok(Key::Left));
        assert_eq!("A".parse(), Ok(Key::Char('A')));
    }
}
