//! Images that are rows of pixels.

use std::panic::Location;
use std::path::Path;

use universe_base::argument::Arguments;
use universe_base::number::Number;

use super::checks::MOST_PIXELS;
use super::decode::{decode, decode_gif_frames, decode_png};
use super::make::api::{clear_pinhole, put_pinhole, rectangle};
use super::picture_cache::{ANIMATIONS, PICTURES};
use super::raster::render;
use super::style::constants::BLACK;
use super::style::{AsColor, Color, Mode};
use super::tree::{Bitmap, Image, Rect, as_made_at, pack, unpack, with_lone_bitmap};
use crate::checks::ImageArguments;

const PICTURE: &str = "a PNG, JPEG, GIF, BMP or WebP picture";

/// The picture in a PNG, JPEG, GIF, BMP or WebP file. Panics if the file is missing or broken.
///
/// A relative `path` is looked for in the folder that the program is run in, in the project's, and
/// beside the program; [`bitmap`] builds the file into the program instead.
/// A later call unpacks the file only if it has changed,
/// so `to_draw` may call it. With the cargo feature `svg` it reads SVG files too.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("star.png");
/// save_image(&star(30, Solid, GOLD), &path);
/// let image = bitmap_file(&path);
/// assert_eq!((image_width(&image), image_height(&image)), (49.0, 46.0));
#[doc = shown!(bitmap_file)]
#[track_caller]
pub fn bitmap_file(path: impl AsRef<Path>) -> Image {
    from_file(path.as_ref())
}

/// Not being generic, this is optimised even where its caller is not.
#[track_caller]
fn from_file(path: &Path) -> Image {
    let args = Arguments("bitmap_file");
    let image = PICTURES.of_file(path, decode);
    let image = args.succeed("path", "a file that can be read", &path, image);
    as_made_at(Location::caller(), args.succeed("path", PICTURE, &path, image))
}

/// The picture in the `bytes` of a file that [`bitmap_file`] reads. Panics if they are broken.
///
/// `include_bytes!` builds a file that lies beside your source into the program, which then runs
/// from any folder. The same bytes are unpacked only once, so `to_draw` may call this.
///
/// ```standalone_crate
/// let ship = bitmap(include_bytes!("ship.gif"));
/// let image = beside([ship.clone(), ship]);
/// assert_eq!((image_width(&image), image_height(&image)), (72.0, 36.0));
#[doc = shown!(bitmap)]
#[track_caller]
pub fn bitmap(bytes: &[u8] /* include_bytes!("a.png"), or use bitmap_file */) -> Image {
    decoded(Arguments("bitmap"), "bytes", &format_args!("{} bytes", bytes.len()), bytes)
}

/// The colours of the pixels of `image`, row by row from the top left.
///
/// Where nothing is drawn the colour is [`TRANSPARENT`](crate::api::TRANSPARENT).
///
/// ```
/// # use universe::prelude::*;
/// let flag = above([rectangle(2, 1, Solid, WHITE), rectangle(2, 1, Solid, RED)]);
/// assert_eq!(image_to_color_list(&flag), [WHITE, WHITE, RED, RED]);
/// ```
#[track_caller]
pub fn image_to_color_list(image: &Image) -> Vec<Color> {
    let (width, height) = Arguments("image_to_color_list").pixels("image", image.size());
    if width == 0 || height == 0 {
        return Vec::new();
    }
    render(image, width, height).pixels.into_iter().map(unpack).collect()
}

/// The picture whose pixels have these `colors`, row by row from the top left.
///
/// ```
/// let shades = (0..40).flat_map(|y| (0..80).map(move |x| make_color(x * 3, y * 6, 150)));
/// let image = color_list_to_bitmap(shades, 80, 40);
/// assert_eq!(image_to_color_list(&image)[1], make_color(3, 0, 150));
#[doc = shown!(color_list_to_bitmap)]
#[track_caller]
pub fn color_list_to_bitmap(
    colors: impl IntoIterator<Item = impl AsColor>,
    width: impl Number,
    height: impl Number,
) -> Image {
    let mut colors = colors.into_iter().map(AsColor::to_color);
    from_colors(&mut colors, width.to_f64(), height.to_f64())
}

#[track_caller]
fn from_colors(colors: &mut dyn Iterator<Item = Color>, width: f64, height: f64) -> Image {
    let args = Arguments("color_list_to_bitmap");
    args.whole("width", width, 0, MOST_PIXELS);
    args.whole("height", height, 0, MOST_PIXELS);
    let (width, height) = args.pixels("colors", args.size(width, height));
    let count = width * height;
    // The list may have no end.
    let pixels: Box<[u32]> = colors.take(count + 1).map(pack).collect();
    if pixels.len() != count {
        let length =
            if pixels.len() > count { "longer" } else { &format!("{} long", pixels.len()) };
        let rule = format!("{count} long, for {width} by {height} pixels");
        args.refuse("colors", &rule, &format_args!("{length}"));
    }
    Image::of_pixels(Bitmap { width, height, pixels })
}

/// `image` as pixels, cut off at its box. It no longer costs more to draw for having many parts,
/// but it blurs when it is scaled or turned.
///
/// ```
/// let ring = overlay((0..9).map(|n| rotate(20 * n, ellipse(70, 14, 90, TEAL))));
/// let image = freeze(ring.clone());
/// assert_eq!(image_to_color_list(&image), image_to_color_list(&ring));
#[doc = shown!(freeze)]
#[track_caller]
pub fn freeze(image: Image) -> Image {
    match Arguments("freeze").pixels("image", image.size()) {
        (width @ 0, height) | (width, height @ 0) => rectangle(width, height, Mode::Solid, BLACK),
        (width, height) => Image::of_pixels(render(&image, width, height)),
    }
}

/// The picture in `bytes`, which came from the `argument` with this `value`.
#[track_caller]
pub(super) fn decoded(
    args: Arguments,
    argument: &str,
    value: &dyn std::fmt::Debug,
    bytes: &[u8],
) -> Image {
    let image = args.succeed(argument, PICTURE, value, PICTURES.of_bytes(bytes, decode));
    as_made_at(Location::caller(), image)
}

/// The picture in a PNG file, if it is one.
pub fn from_png(bytes: &[u8]) -> Option<Image> {
    decode_png(bytes).ok().map(Image::of_pixels)
}

/// `image` as a bitmap whose pixels are drawn as sharp squares.
#[track_caller]
pub fn with_sharp_pixels(args: Arguments, image: Image) -> Image {
    let all = Rect::of_size(image.size());
    let sharpened = |image| with_lone_bitmap(image, all, &|view, _| Some(view.as_pixel_art()));
    if let Some(image) = sharpened(&image) {
        return image;
    }
    args.pixels("image", image.size());
    let frozen = freeze(clear_pinhole(image.clone()));
    let sharp = sharpened(&frozen).unwrap_or(frozen.clone());
    match image.layout().pinhole {
        Some(pinhole) => put_pinhole(pinhole.x, pinhole.y, sharp),
        None => sharp,
    }
}

/// Each frame of the GIF file at `path`, as a player shows it.
#[track_caller]
pub fn frames_of_gif(args: Arguments, path: &Path) -> Vec<Image> {
    let frames = ANIMATIONS.of_file(path, decode_gif_frames);
    let frames = args.succeed("path", "a file that can be read", &path, frames);
    let (frames, call) = (args.succeed("path", "a GIF", &path, frames), Location::caller());
    frames.into_iter().map(|frame| as_made_at(call, frame)).collect()
}
