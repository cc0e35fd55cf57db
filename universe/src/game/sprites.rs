//! Pixel art, sprite sheets and animations.

use std::path::Path;

use universe_base::argument::Arguments;
use universe_base::number::Number;
use universe_image::api::{Image, crop, image_height, image_width};
use universe_image::{frames_of_gif, with_sharp_pixels};

/// `image` as pixels that stay sharp squares when it is scaled, turned or in a larger window.
///
/// Call it on the small picture, before [`scale`](crate::scale). Tiles of pixel art meet without a
/// seam, wherever they are placed.
///
/// ```
/// use universe::{game::*, prelude::*};
///
/// let tiny = pixel_art(color_list_to_bitmap([RED, BLUE], 2, 1));
/// assert_eq!(scale(10, tiny), beside([square(10, Solid, RED), square(10, Solid, BLUE)]));
/// ```
#[doc(alias = "nearest")]
#[track_caller]
pub fn pixel_art(image: Image) -> Image {
    with_sharp_pixels(Arguments("pixel_art"), image)
}

/// The pictures of a sprite sheet that has this many `columns` and `rows`, row by row.
///
/// ```
/// use universe::{game::*, prelude::*};
///
/// let sheet = color_list_to_bitmap([RED, GOLD, BLUE, TAN, PINK, TEAL], 3, 2);
/// let sprites = cut_sheet(pixel_art(sheet), 3, 2);
/// assert_eq!(sprites.len(), 6);
/// assert_eq!(scale(8, sprites[3].clone()), square(8, Solid, TAN));
/// ```
#[track_caller]
pub fn cut_sheet(sheet: Image, columns: impl Number, rows: impl Number) -> Vec<Image> {
    let (columns, width) = divide("columns", columns.to_f64(), "width", image_width(&sheet));
    let (rows, height) = divide("rows", rows.to_f64(), "height", image_height(&sheet));
    let mut sprites = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let (x, y) = (column as f64 * width, row as f64 * height);
            sprites.push(crop(x, y, width, height, sheet.clone()));
        }
    }
    sprites
}

/// The pictures of an animated GIF file, in order. Panics if the file is missing or broken.
///
/// The file is found and kept as by [`bitmap_file`](crate::bitmap_file), which gives the first.
///
/// ```
/// use universe::{game::*, prelude::*};
///
/// fn draw(ticks: &usize) -> Image {
///     let frames = gif_frames("tests/images/files/opaque/animated.gif");
///     frames[ticks / 4 % frames.len()].clone()
/// }
///
/// assert_ne!(draw(&0), draw(&4));
/// ```
#[doc(alias = "animation")]
#[track_caller]
pub fn gif_frames(path: impl AsRef<Path>) -> Vec<Image> {
    frames_of_gif(Arguments("gif_frames"), path.as_ref())
}

/// The count, and how long each of that many equal parts of a `side` is.
#[track_caller]
fn divide(argument: &str, count: f64, side: &str, length: f64) -> (u64, f64) {
    let args = Arguments("cut_sheet");
    let whole = args.count(argument, count, 1);
    let rule = format!("a number that divides the sheet's {side} of {length}");
    args.check(argument, &rule, count, length % count == 0.0 && count <= length);
    (whole, length / count)
}
