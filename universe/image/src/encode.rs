//! Bitmaps as the bytes of a file.

use std::error::Error;

use base64::prelude::{BASE64_STANDARD, Engine};
use image_webp::WebPEncoder;

use super::tree::{Bitmap, unpack};

/// The bitmap as a URL that holds its own PNG file.
pub(super) fn data_url(bitmap: &Bitmap) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png_bytes(bitmap)))
}

/// A file of the format whose names have this `ending`, or else a PNG file.
///
/// Being inline, this and its encoders are compiled only for a program that saves pictures.
#[inline]
pub(super) fn file_bytes(bitmap: &Bitmap, ending: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    const JPEG_QUALITY: u8 = 90;
    /// From 1, for the best choice of colours, to 30.
    const GIF_SPEED: i32 = 1;
    let (mut file, width, height) = (Vec::new(), bitmap.width as u32, bitmap.height as u32);
    let short =
        |length| u16::try_from(length).map_err(|_| "its format ends at 65535 pixels a side");
    match ending {
        "jpg" | "jpeg" | "jfif" => {
            let (rows, kind) = (rgb_on_white(bitmap), jpeg_encoder::ColorType::Rgb);
            let encoder = jpeg_encoder::Encoder::new(&mut file, JPEG_QUALITY);
            encoder.encode(&rows, short(width)?, short(height)?, kind)?;
        }
        "gif" => {
            let (width, height) = (short(width)?, short(height)?);
            let frame = gif::Frame::from_rgba_speed(width, height, &mut rgba(bitmap), GIF_SPEED);
            gif::Encoder::new(&mut file, width, height, &[])?.write_frame(&frame)?;
        }
        "bmp" => file = bmp_bytes(bitmap),
        "webp" => {
            let kind = image_webp::ColorType::Rgba8;
            WebPEncoder::new(&mut file).encode(&rgba(bitmap), width, height, kind)?;
        }
        _ => file = png_bytes(bitmap),
    }
    Ok(file)
}

pub(super) fn png_bytes(bitmap: &Bitmap) -> Vec<u8> {
    marked_png_bytes(bitmap, None)
}

/// It begins with an empty chunk of the type `mark`.
pub(super) fn marked_png_bytes(bitmap: &Bitmap, mark: Option<[u8; 4]>) -> Vec<u8> {
    let rows = rgba(bitmap);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, bitmap.width as u32, bitmap.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| {
        mark.map_or(Ok(()), |mark| writer.write_chunk(png::chunk::ChunkType(mark), &[]))?;
        writer.write_image_data(&rows)
    });
    written.expect("a bitmap is never empty, and memory takes any bytes");
    bytes
}

/// With the header of version 4, which has a mask for alpha.
fn bmp_bytes(bitmap: &Bitmap) -> Vec<u8> {
    const START: u32 = 122;
    let (width, height) = (bitmap.width as u32, bitmap.height as u32);
    let sizes = [START + 4 * width * height, 0, START, START - 14, width, height];
    // One plane of 32 bits, with masks. The rest is left open.
    let storage = [32 << 16 | 1, 3, 4 * width * height, 0, 0, 0, 0];
    let colors = [0xff_0000, 0xff00, 0xff, 0xff00_0000, u32::from_be_bytes(*b"sRGB")];
    let mut file = b"BM".to_vec();
    file.extend([&sizes[..], &storage, &colors].concat().into_iter().flat_map(u32::to_le_bytes));
    file.resize(START as usize, 0);
    for color in bitmap.pixels.rchunks(bitmap.width).flatten().copied().map(unpack) {
        file.extend([color.blue, color.green, color.red, color.alpha]);
    }
    file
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
