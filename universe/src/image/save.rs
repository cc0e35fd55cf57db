//! Writing images to files.

use std::io;
use std::path::Path;

use super::checks::pixels_of;
use super::raster::{render, unpack};
use super::tree::{Bitmap, Image};
use crate::argument::Arguments;

/// Writes `image` to a PNG file. Panics if the file can't be written.
///
/// ```
/// # use universe::prelude::*;
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("ball.png");
/// save_image(&circle(20, Solid, RED), &path);
/// assert!(path.exists());
/// ```
#[doc(alias = "save-image")]
#[track_caller]
pub fn save_image(image: &Image, path: impl AsRef<Path>) {
    let (args, path) = (Arguments("save_image"), path.as_ref());
    if let (0, _) | (_, 0) = args.pixels("image", image.size()) {
        args.refuse("image", "at least 1 pixel wide and high", image);
    }
    args.succeed("path", "a file that can be written", &path, write_png(image, path));
}

/// PNG has no empty pictures, so a width or height of 0 is written as 1.
pub(crate) fn write_png(image: &Image, path: &Path) -> io::Result<()> {
    let too_large = || io::Error::other("the picture has more than 25 million pixels");
    let (width, height) = pixels_of(image.size()).ok_or_else(too_large)?;
    std::fs::write(path, png_bytes(&render(image, width.max(1), height.max(1))))
}

pub(super) fn png_bytes(bitmap: &Bitmap) -> Vec<u8> {
    let channels = |&pixel| {
        let color = unpack(pixel);
        [color.red, color.green, color.blue, color.alpha]
    };
    let rows: Vec<u8> = bitmap.pixels.iter().flat_map(channels).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, bitmap.width as u32, bitmap.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rows));
    written.expect("a bitmap is never empty, and memory takes any bytes");
    bytes
}
