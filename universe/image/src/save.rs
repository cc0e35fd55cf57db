//! Writing images to files.

use std::io;
use std::path::Path;

use ::image::ImageFormat;
use universe_base::argument::Arguments;
use universe_base::files;

use super::checks::pixels_of;
use super::encode::{file_bytes, png_bytes};
use super::raster::{render, svg};
use super::tree::Image;
use crate::checks::ImageArguments;

/// The formats of pixels that are written, beside PNG.
const FORMATS: [ImageFormat; 4] =
    [ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP];

/// Writes `image` to a file. Panics if the file can't be written.
///
/// The end of the name picks the format: `.png`, `.jpg`, `.gif`, `.bmp`, `.webp` or `.svg`. Any
/// other name gets a PNG. A JPEG can't be see-through, so it has a white ground.
///
/// ```
/// # use universe::prelude::*;
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("ball.png");
/// save_image(&circle(20, Solid, RED), &path);
/// assert!(path.exists());
/// ```
#[track_caller]
pub fn save_image(image: &Image, path: impl AsRef<Path>) {
    let (args, path) = (Arguments("save_image"), path.as_ref());
    let (width, height) = args.pixels("image", image.size());
    if width == 0 || height == 0 {
        args.refuse("image", "at least 1 pixel wide and high", image);
    }
    let bytes = match (path.extension(), ImageFormat::from_path(path)) {
        (Some(ending), _) if ending.eq_ignore_ascii_case("svg") => {
            Ok(svg(image, width, height).into())
        }
        (_, Ok(format)) if FORMATS.contains(&format) => {
            file_bytes(&render(image, width, height), format)
        }
        (ending, _) => {
            if ending.is_some_and(|ending| !ending.eq_ignore_ascii_case("png")) {
                eprintln!(
                    "save_image: {path:?} gets a PNG picture; end its name in .png, .jpg, .gif, .bmp, .webp or .svg"
                );
            }
            Ok(png_bytes(&render(image, width, height)))
        }
    };
    let written = bytes.and_then(|bytes| files::write(path, &bytes));
    args.succeed("path", "a file that can be written", &path, written);
}

/// Writes `image` to an SVG file, which stays sharp at any size. Panics if it can't be written.
///
/// Text is written as outlines, so it looks the same wherever the file is opened.
///
/// ```
/// # use universe::prelude::*;
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("ball.svg");
/// save_svg_image(&circle(20, Solid, RED), &path);
/// assert!(std::fs::read_to_string(&path).unwrap().starts_with("<svg"));
/// ```
#[track_caller]
pub fn save_svg_image(image: &Image, path: impl AsRef<Path>) {
    let (args, path) = (Arguments("save_svg_image"), path.as_ref());
    let (width, height) = args.pixels("image", image.size());
    let written = files::write(path, svg(image, width, height).as_bytes());
    args.succeed("path", "a file that can be written", &path, written);
}

/// PNG has no empty pictures, so a width or height of 0 is written as 1.
pub fn write_png(image: &Image, path: &Path) -> io::Result<()> {
    let too_large = || io::Error::other("the picture has more than 25 million pixels");
    let (width, height) = pixels_of(image.size()).ok_or_else(too_large)?;
    files::write(path, &png_bytes(&render(image, width.max(1), height.max(1))))
}
