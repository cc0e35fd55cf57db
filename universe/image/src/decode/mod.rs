//! Reads picture files. As in Racket, the contents say which format a file has.

mod problem;
#[cfg(feature = "svg")]
mod svg;

use std::io::Cursor;

use ::image::codecs::png::PngDecoder;
use ::image::metadata::Orientation;
use ::image::{ImageDecoder, ImageFormat, ImageReader};
pub(super) use problem::Problem;
use problem::check_size;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::style::Color;
use super::tree::{Bitmap, Image, pack};

/// The pixels of a file, as it has them.
struct Samples {
    bytes: Vec<u8>,
    width: usize,
    height: usize,
    /// Grey; grey and alpha; red, green and blue; or those and alpha.
    channels: usize,
    orientation: Orientation,
}

/// The picture in a file of any format. An animation gives its first frame.
pub(super) fn decode(bytes: &[u8]) -> Result<Image, Problem> {
    let samples = match ::image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) => jpeg_samples(bytes)?,
        Ok(ImageFormat::WebP) if is_short_webp(bytes) => return Err(Problem::CutShort),
        Ok(format) if format.reading_enabled() && format != ImageFormat::Avif => {
            let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
            reader.no_limits();
            samples(Box::new(reader.into_decoder()?))?
        }
        _ => match Problem::of_unread_format(bytes) {
            #[cfg(feature = "svg")]
            Problem::NeedsSvgFeature => return svg::decode(bytes),
            problem => return Err(problem),
        },
    };
    Ok(Image::of_pixels(samples.upright()))
}

/// Its decoder can't tell an early end from damage, but the fifth to eighth bytes give the length
/// of the rest. Some files lack a last byte of padding.
fn is_short_webp(bytes: &[u8]) -> bool {
    let length = bytes.get(4..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    length.is_some_and(|length| u64::from(length) + 7 > bytes.len() as u64)
}

/// For callers that would otherwise build every decoder into each program.
pub(super) fn decode_png(bytes: &[u8]) -> Result<Bitmap, Problem> {
    Ok(samples(Box::new(PngDecoder::new(Cursor::new(bytes))?))?.upright())
}

fn samples(mut decoder: Box<dyn ImageDecoder + '_>) -> Result<Samples, Problem> {
    let (width, height) = decoder.dimensions();
    let (width, height) = check_size(width.into(), height.into())?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let channels = usize::from(decoder.color_type().channel_count());
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image_boxed(&mut bytes)?;
    if bytes.len() == 2 * width * height * channels {
        let narrowed = |&pair| ((u32::from(u16::from_ne_bytes(pair)) + 128) / 257) as u8;
        bytes = bytes.as_chunks().0.iter().map(narrowed).collect();
    }
    Ok(Samples { bytes, width, height, channels, orientation })
}

/// `image` has this decoder fill in what is missing with grey, so it is called directly.
fn jpeg_samples(bytes: &[u8]) -> Result<Samples, Problem> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    // This makes an early end an error, and still forgives the slips that cameras make.
    decoder.set_incremental_mode(true);
    decoder.decode_headers()?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let (width, height) = check_size(width as f64, height as f64)?;
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let orientation = orientation.unwrap_or(Orientation::NoTransforms);
    Ok(Samples { bytes: decoder.decode()?, width, height, channels: 3, orientation })
}

impl Samples {
    /// `image` could do this too, but `cargo run` leaves it unoptimised, and a photo is large.
    fn upright(&self) -> Bitmap {
        let (is_transposed, from_right, from_bottom) = match self.orientation {
            Orientation::NoTransforms => (false, false, false),
            Orientation::FlipHorizontal => (false, true, false),
            Orientation::Rotate180 => (false, true, true),
            Orientation::FlipVertical => (false, false, true),
            Orientation::Rotate90FlipH => (true, false, false),
            Orientation::Rotate90 => (true, false, true),
            Orientation::Rotate270FlipH => (true, true, true),
            Orientation::Rotate270 => (true, true, false),
        };
        let (width, height) =
            if is_transposed { (self.height, self.width) } else { (self.width, self.height) };
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| {
                let (column, row) = if is_transposed { (y, x) } else { (x, y) };
                let column = if from_right { self.width - 1 - column } else { column };
                let row = if from_bottom { self.height - 1 - row } else { row };
                pack(self.color(row * self.width + column))
            }));
        }
        Bitmap { width, height, pixels: pixels.into() }
    }

    fn color(&self, index: usize) -> Color {
        match self.bytes[index * self.channels..][..self.channels] {
            [red, green, blue] => Color::rgb(red, green, blue),
            [red, green, blue, alpha] => Color::rgba(red, green, blue, alpha),
            [grey, alpha] => Color::rgba(grey, grey, grey, alpha),
            ref grey => Color::rgb(grey[0], grey[0], grey[0]),
        }
    }
}
