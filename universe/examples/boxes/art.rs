//! The colours, and the small pictures that the window is made of.

use universe::prelude::*;

use crate::game::Player;
use crate::layout::CELL;

pub const NIGHT: Color = Color::rgb(19, 24, 41);
pub const SLATE: Color = Color::rgb(33, 41, 66);
pub const GROOVE: Color = Color::rgb(47, 57, 88);
pub const MIST: Color = Color::rgb(152, 164, 196);
pub const CHALK: Color = Color::rgb(240, 242, 250);

/// The colour of `player`'s boxes.
pub fn color_of(player: Player) -> Color {
    match player {
        Player::Green => Color::rgb(84, 214, 130),
        Player::Blue => Color::rgb(82, 160, 255),
    }
}

/// What `player` is called on the screen.
pub fn name_of(player: Player) -> &'static str {
    match player {
        Player::Green => "Green",
        Player::Blue => "Blue",
    }
}

/// A box of `player`'s. Green smiles and blue wears glasses, so they differ by more than colour.
pub fn marker(player: Player) -> Image {
    let face = match player {
        Player::Green => {
            let eye = overlay_offset(circle(1.5, Solid, CHALK), 1, 2, ellipse(8, 11, Solid, NIGHT));
            let eyes = beside([eye.clone(), gap(12), eye]);
            above([eyes, gap(4), rotate(180, wedge(9, 180, Solid, NIGHT))])
        }
        Player::Blue => {
            let lens = overlay([
                circle(3, Solid, NIGHT),
                circle(7, Solid, CHALK),
                circle(9, Solid, NIGHT),
            ]);
            let glasses = beside([lens.clone(), rectangle(3, 2, Solid, NIGHT), lens]);
            above([glasses, gap(5), rounded(14, 4, 2, NIGHT)])
        }
    };
    overlay([face, rounded(CELL - 14.0, CELL - 14.0, 10, color_of(player))])
}

/// A line of the board, as long as `length`.
pub fn stick(is_horizontal: bool, length: f64, thickness: f64, color: Color) -> Image {
    if is_horizontal {
        rectangle(length, thickness, Solid, color)
    } else {
        rectangle(thickness, length, Solid, color)
    }
}

/// A dot of the board.
pub fn dot() -> Image {
    overlay([circle(5, Solid, CHALK), circle(8, Solid, SLATE)])
}

/// A rectangle whose corners are quarter circles of `radius`.
pub fn rounded(width: impl Number, height: impl Number, radius: u8, color: Color) -> Image {
    let (width, height, corners) = (width.to_f64(), height.to_f64(), f64::from(radius) * 2.0);
    let corner = circle(radius, Solid, color);
    let edge = overlay_offset(corner.clone(), width - corners, 0, corner);
    overlay([
        overlay_offset(edge.clone(), 0, height - corners, edge),
        rectangle(width - corners, height, Solid, color),
        rectangle(width, height - corners, Solid, color),
    ])
}

/// `words` in bold.
pub fn bold(words: &str, size: u8, color: Color) -> Image {
    text_font(words, size, color, Font::SANS.bold())
}

/// `words` in small, quiet letters.
pub fn remark(words: &str) -> Image {
    text(words, 15, MIST)
}

/// Empty room between two pictures.
pub fn gap(size: u8) -> Image {
    square(size, Solid, TRANSPARENT)
}
