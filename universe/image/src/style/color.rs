//! Colours.

use universe_base::argument::Arguments;
use universe_base::number::Number;

/// A colour: a constant such as [`RED`](crate::api::RED), or a mix from [`make_color`].
///
/// ```
/// # use universe::prelude::*;
/// assert_eq!((ORANGE.red, ORANGE.green, ORANGE.blue), (255, 165, 0));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color {
    /// How much red light, from 0 to 255.
    #[doc(alias = "color-red")]
    pub red: u8,
    /// How much green light, from 0 to 255.
    #[doc(alias = "color-green")]
    pub green: u8,
    /// How much blue light, from 0 to 255.
    #[doc(alias = "color-blue")]
    pub blue: u8,
    /// How well it hides what lies behind, from 0 (not at all) to 255.
    #[doc(alias = "color-alpha")]
    pub alpha: u8,
}

/// The mix of `red`, `green` and `blue` light, each from 0 to 255. Fractions are rounded.
///
/// ```
/// assert_eq!(make_color(255, 165, 0), ORANGE);
/// let image = beside((0..6).map(|n| square(30, Solid, make_color(n * 50, 80, 160))));
#[doc = shown!(make_color)]
#[track_caller]
pub fn make_color(red: impl Number, green: impl Number, blue: impl Number) -> Color {
    let args = Arguments("make_color");
    Color::rgb(
        channel(args, "red", red.to_f64()),
        channel(args, "green", green.to_f64()),
        channel(args, "blue", blue.to_f64()),
    )
}

#[track_caller]
pub(super) fn channel(args: Arguments, name: &str, value: f64) -> u8 {
    args.check(name, "a number from 0 to 255", value, (0.0..=255.0).contains(&value)).round() as u8
}

impl Color {
    /// Like [`make_color`], for a `const`.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// const SAND: Color = Color::rgb(226, 202, 118);
    /// assert_eq!(SAND, make_color(226, 202, 118));
    /// ```
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Color {
        Color { red, green, blue, alpha: 255 }
    }

    /// A see-through colour, for a `const`.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// const SHADOW: Color = Color::rgba(0, 0, 0, 80);
    /// assert_eq!(SHADOW, BLACK.with_alpha(80));
    /// ```
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Color {
        Color { red, green, blue, alpha }
    }

    /// The colour that a web page or a paint program writes as `"#ff8800"`.
    ///
    /// The short form `"#f80"` works too, and one or two more digits give an alpha.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(Color::from_hex("#ff8800"), make_color(255, 136, 0));
    /// assert_eq!(Color::from_hex("#F80"), make_color(255, 136, 0));
    /// assert_eq!(Color::from_hex("#00000050"), BLACK.with_alpha(80));
    /// ```
    #[track_caller]
    pub fn from_hex(code: &str) -> Color {
        let digits = code.trim().strip_prefix('#').unwrap_or(code.trim());
        let digits: Option<Vec<u8>> =
            digits.chars().map(|it| Some(it.to_digit(16)? as u8)).collect();
        let channels: Vec<u8> = match digits {
            Some(digits) if matches!(digits.len(), 3 | 4) => {
                digits.iter().map(|it| it * 17).collect()
            }
            Some(digits) if matches!(digits.len(), 6 | 8) => {
                digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect()
            }
            _ => {
                let rule = "3, 4, 6 or 8 of the digits 0-9 and a-f, as in \"#ff8800\"";
                Arguments("Color::from_hex").refuse("code", rule, &code)
            }
        };
        Color::rgba(channels[0], channels[1], channels[2], channels.get(3).copied().unwrap_or(255))
    }

    /// This colour made see-through: an `alpha` of 0 is invisible, and 255 hides all.
    ///
    /// ```
    /// let glass = circle(25, Solid, BLUE.with_alpha(100));
    /// let image = overlay_xy(glass, 25, 0, circle(25, Solid, RED));
    /// assert_eq!(WHITE.with_alpha(0), TRANSPARENT);
    #[doc = shown!(with_alpha)]
    #[must_use]
    #[track_caller]
    pub fn with_alpha(self, alpha: impl Number) -> Color {
        Color { alpha: channel(Arguments("with_alpha"), "alpha", alpha.to_f64()), ..self }
    }

    pub(crate) fn bits(self) -> u64 {
        u32::from_le_bytes([self.red, self.green, self.blue, self.alpha]).into()
    }
}
