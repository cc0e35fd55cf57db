//! Writing images to files.

use std::io;
use std::path::Path;

use universe_base::argument::Arguments;
use universe_base::files;

use super::checks::pixels_of;
use super::encode::{file_bytes, marked_png_bytes};
use super::raster::{render, svg};
use super::tree::Image;
use crate::checks::ImageArguments;

/// The ends of names that pick a format. A name may also have none.
const ENDINGS: [&str; 9] = ["png", "jpg", "jpeg", "jfif", "gif", "bmp", "webp", "svg", ""];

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
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !ENDINGS.contains(&ending.as_str()) {
        eprintln!(
            "save_image: {path:?} gets a PNG picture; end its name in .png, .jpg, .gif, .bmp, .webp or .svg"
        );
    }
    let bytes = match ending.as_str() {
        "svg" => Ok(svg(image, width, height).into()),
        ending => file_bytes(&render(image, width, height), ending),
    };
    let written = bytes.and_then(|bytes| Ok(files::write(path, &bytes)?));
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

/// PNG has no empty pictures, so a width or height of 0 is written as 1. The four letters of `mark`
/// come near the start of the file.
pub fn write_png(image: &Image, path: &Path, mark: &str) -> io::Result<()> {
    let too_large = || io::Error::other("the picture has more than 25 million pixels");
    let (width, height) = pixels_of(image.size()).ok_or_else(too_large)?;
    let bitmap = render(image, width.max(1), height.max(1));
    files::write(path, &marked_png_bytes(&bitmap, mark.as_bytes().try_into().ok()))
}
