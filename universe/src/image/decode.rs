//! Reads PNG, JPEG, GIF and BMP files.
//!
//! One small crate for each builds in a third of the time that the `image` crate takes.

use std::error::Error;
use std::io::Cursor;

use zune_bmp::BmpDecoder;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::checks::{MOST_PIXELS, pixels_of};
use super::raster::pack;
use super::style::Color;
use super::tree::Bitmap;
use crate::posn::make_posn;

type Decoded<T> = Result<T, Box<dyn Error>>;

/// As in Racket, the contents say which format it is, and the file's name doesn't.
pub(super) fn decode(bytes: &[u8]) -> Decoded<Bitmap> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png(bytes),
        [0xff, 0xd8, ..] => jpeg(bytes),
        [b'G', b'I', b'F', ..] => gif(bytes),
        [b'B', b'M', ..] => bmp(bytes),
        _ => Err("it starts as none of them does".into()),
    }
}

fn png(bytes: &[u8]) -> Decoded<Bitmap> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info()?.size();
    let size = allowed((width as usize, height as usize))?;
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    reader.next_frame(&mut samples)?;
    from_samples(size, &samples)
}

fn jpeg(bytes: &[u8]) -> Decoded<Bitmap> {
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), any_size());
    decoder.decode_headers()?;
    from_samples(allowed(decoder.dimensions().unwrap_or_default())?, &decoder.decode()?)
}

fn bmp(bytes: &[u8]) -> Decoded<Bitmap> {
    let cause = |error| format!("{error:?}");
    let mut decoder = BmpDecoder::new_with_options(ZCursor::new(bytes), any_size());
    decoder.decode_headers().map_err(cause)?;
    let size = allowed(decoder.dimensions().unwrap_or_default())?;
    from_samples(size, &decoder.decode().map_err(cause)?)
}

/// The first frame, which may cover only a part of the picture.
fn gif(bytes: &[u8]) -> Decoded<Bitmap> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes)?;
    let (width, height) = allowed((decoder.width().into(), decoder.height().into()))?;
    let frame = decoder.next_frame_info()?.ok_or("it has no frames")?;
    let (left, top) = (usize::from(frame.left), usize::from(frame.top));
    let frame_size = allowed((frame.width.into(), frame.height.into()))?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples)?;
    let frame = from_samples(frame_size, &samples)?;
    let mut pixels = vec![0; width * height].into_boxed_slice();
    for (row, line) in pixels.chunks_mut(width).skip(top).zip(frame.pixels.chunks(frame.width)) {
        row[left..][..line.len()].copy_from_slice(line);
    }
    Ok(Bitmap { width, height, pixels })
}

/// Leaves the limit to `allowed`.
fn any_size() -> DecoderOptions {
    DecoderOptions::default().set_max_width(MOST_PIXELS).set_max_height(MOST_PIXELS)
}

/// Called before a file is unpacked, because a small one can claim any size.
fn allowed((width, height): (usize, usize)) -> Decoded<(usize, usize)> {
    match pixels_of(make_posn(width, height)) {
        Some((0, _) | (_, 0)) => Err("it has no pixels".into()),
        Some(size) => Ok(size),
        None => Err(format!("{width} by {height} is more than 25 million pixels").into()),
    }
}

/// Each pixel is grey or red, green and blue, and then perhaps alpha.
fn from_samples((width, height): (usize, usize), samples: &[u8]) -> Decoded<Bitmap> {
    let channels = samples.len() / (width * height);
    if !(1..=4).contains(&channels) || !samples.len().is_multiple_of(width * height) {
        return Err("its pixels don't match its size".into());
    }
    let color = |pixel: &[u8]| match *pixel {
        [red, green, blue, alpha] => Color::rgba(red, green, blue, alpha),
        [red, green, blue] => Color::rgb(red, green, blue),
        [grey, alpha] => Color::rgba(grey, grey, grey, alpha),
        _ => Color::rgb(pixel[0], pixel[0], pixel[0]),
    };
    let pixels = samples.chunks_exact(channels).map(color).map(pack).collect();
    Ok(Bitmap { width, height, pixels })
}
