//! The window's size, the colours, and small helpers for composing pictures.

use std::fmt::Display;

use universe::prelude::*;

use crate::shared::Hero;

/// Two windows of this size fit side by side on a display of 1280 by 720.
pub const WIDTH: f64 = 620.0;
pub const HEIGHT: f64 = 640.0;
pub const MIDDLE: f64 = WIDTH / 2.0;
/// The smallest letters, which a phone still shows 10 pixels high.
pub const LABEL_SIZE: u32 = 16;

pub const INK: Color = Color::rgb(24, 16, 48);
pub const PAPER: Color = Color::rgb(255, 248, 235);
pub const MIST: Color = Color::rgb(186, 178, 226);
pub const SUNSHINE: Color = Color::rgb(255, 216, 84);

/// Orange for QBert, and blue for RBert.
pub fn hero_color(hero: Hero) -> Color {
    match hero {
        Hero::QBert => Color::rgb(255, 136, 40),
        Hero::RBert => Color::rgb(64, 156, 255),
    }
}

/// The colour that lies `share` of the way from `from` to `to`.
pub fn mix(from: Color, to: Color, share: f64) -> Color {
    let between = |a: u8, b: u8| f64::from(a) * (1.0 - share) + f64::from(b) * share;
    make_color(
        between(from.red, to.red).round(),
        between(from.green, to.green).round(),
        between(from.blue, to.blue).round(),
    )
}

/// `words` in bold letters.
pub fn bold(words: impl Display, size: u32, color: Color) -> Image {
    text_font(words, size, color, Font::SANS.bold())
}

/// `words` in bold letters with a shadow.
pub fn headline(words: impl Display, size: u32, color: Color) -> Image {
    overlay_offset(bold(&words, size, color), 0, size / 12 + 1, bold(&words, size, INK))
}

/// A filled ellipse.
pub fn oval(width: impl Number, height: impl Number, color: Color) -> Image {
    ellipse(width, height, Solid, color)
}

/// A filled polygon.
pub fn shape<const N: usize>(corners: [(i32, i32); N], color: Color) -> Image {
    polygon(corners.map(|(x, y)| make_posn(x, y)), Solid, color)
}

/// A filled rectangle with round corners. Its colour must be opaque, because its parts overlap.
pub fn rounded(width: f64, height: f64, radius: f64, color: Color) -> Image {
    let (inner_width, inner_height) = (width - 2.0 * radius, height - 2.0 * radius);
    let corner = circle(radius, Solid, color);
    let edge = overlay_xy(corner.clone(), inner_width, 0, corner);
    overlay([
        overlay_xy(edge.clone(), 0, inner_height, edge),
        rectangle(width, inner_height, Solid, color),
        rectangle(inner_width, height, Solid, color),
    ])
}

/// Empty room.
pub fn gap(width: impl Number, height: impl Number) -> Image {
    rectangle(width, height, Solid, TRANSPARENT)
}

/// `scene` with each of `parts` centred on its point. Later parts cover earlier ones.
pub fn layer(parts: impl IntoIterator<Item = (Image, Posn)>, scene: Image) -> Image {
    let (images, posns): (Vec<Image>, Vec<Posn>) = parts.into_iter().unzip();
    place_images(images.into_iter().rev(), posns.into_iter().rev(), scene)
}
