//! Bitmaps as the bytes of a file.

use std::io::{self, Cursor};

use ::image::{ColorType, ImageFormat, write_buffer_with_format};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::tree::{Bitmap, unpack};

/// The bitmap as a URL that holds its own PNG file.
pub(super) fn data_url(bitmap: &Bitmap) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png_bytes(bitmap)))
}

/// Being inline, this and its encoders are compiled only for a program that saves pictures.
#[inline]
pub(super) fn file_bytes(bitmap: &Bitmap, format: ImageFormat) -> io::Result<Vec<u8>> {
    let (rows, color_type) = match format {
        ImageFormat::Jpeg => (rgb_on_white(bitmap), ColorType::Rgb8),
        _ => (rgba(bitmap), ColorType::Rgba8),
    };
    let (mut file, width, height) = (Cursor::new(Vec::new()), bitmap.width, bitmap.height);
    write_buffer_with_format(&mut file, &rows, width as u32, height as u32, color_type, format)
        .map_err(io::Error::other)?;
    Ok(file.into_inner())
}

pub(super) fn png_bytes(bitmap: &Bitmap) -> Vec<u8> {
    let rows = rgba(bitmap);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, bitmap.width as u32, bitmap.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rows));
    written.expect("a bitmap is never empty, and memory takes any bytes");
    bytes
}

fn rgba(bitmap: &Bitmap) -> Vec<u8> {
    let colors = bitmap.pixels.iter().copied().map(unpack);
    colors.flat_map(|color| [color.red, color.green, color.blue, color.alpha]).collect()
}

fn rgb_on_white(bitmap: &Bitmap) -> Vec<u8> {
    let channels = |pixel: &u32| {
        let [alpha, red, green, blue] = pixel.to_be_bytes();
        [red, green, blue].map(|channel| channel + (255 - alpha))
    };
    bitmap.pixels.iter().flat_map(channels).collect()
}
