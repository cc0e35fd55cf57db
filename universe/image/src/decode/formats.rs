//! Calls the decoder of each format. The `image` crate could, but it is slow to build.

use std::io::Cursor;

use image_webp::WebPDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::problem::{Problem, check_size};
use super::{Orientation, Samples};

pub(super) fn png(file: &[u8]) -> Result<Samples, Problem> {
    let no_limits = png::Limits { bytes: usize::MAX };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(file), no_limits);
    decoder.set_transformations(png::Transformations::EXPAND);
    let (width, height) = decoder.read_header_info()?.size();
    let (width, height) = check_size(width.into(), height.into())?;
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes)?;
    if frame.bit_depth == png::BitDepth::Sixteen {
        let narrowed = |&pair| ((u32::from(u16::from_be_bytes(pair)) + 128) / 257) as u8;
        bytes = bytes.as_chunks().0.iter().map(narrowed).collect();
    }
    let orientation = Orientation::of_exif(reader.info().exif_metadata.as_deref());
    Ok(Samples { bytes, width, height, channels: frame.color_type.samples(), orientation })
}

pub(super) fn jpeg(file: &[u8]) -> Result<Samples, Problem> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(file), options);
    // This makes an early end an error, and still forgives the slips that cameras make.
    decoder.set_incremental_mode(true);
    decoder.decode_headers()?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let (width, height) = check_size(width as f64, height as f64)?;
    let orientation = Orientation::of_exif(decoder.exif().map(|exif| &exif[..]));
    Ok(Samples { bytes: decoder.decode()?, width, height, channels: 3, orientation })
}

/// The first frame may cover only a part of the picture, or reach over its edge.
pub(super) fn gif(file: &[u8]) -> Result<Samples, Problem> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file)?;
    let mut whole = Samples::blank(decoder.width().into(), decoder.height().into(), 4)?;
    let frame = decoder.next_frame_info()?.ok_or(Problem::Damaged("it has no frame".into()))?;
    let (left, top) = (usize::from(frame.left), usize::from(frame.top));
    let mut part = Samples::blank(frame.width.into(), frame.height.into(), 4)?;
    decoder.read_into_buffer(&mut part.bytes)?;
    let length = 4 * part.width.min(whole.width.saturating_sub(left));
    for row in 0..part.height.min(whole.height.saturating_sub(top)) {
        let start = 4 * ((top + row) * whole.width + left.min(whole.width));
        whole.bytes[start..][..length]
            .copy_from_slice(&part.bytes[4 * row * part.width..][..length]);
    }
    Ok(whole)
}

pub(super) fn webp(file: &[u8]) -> Result<Samples, Problem> {
    // The decoder can't tell an early end from damage, but the fifth to eighth bytes give the
    // length of the rest. Some files lack a last byte of padding.
    let length = file.get(4..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    if length.is_some_and(|length| u64::from(length) + 7 > file.len() as u64) {
        return Err(Problem::CutShort);
    }
    let mut decoder = WebPDecoder::new(Cursor::new(file))?;
    let (width, height) = decoder.dimensions();
    let mut samples = Samples::blank(width, height, if decoder.has_alpha() { 4 } else { 3 })?;
    samples.orientation = Orientation::of_exif(decoder.exif_metadata().ok().flatten().as_deref());
    decoder.read_image(&mut samples.bytes)?;
    Ok(samples)
}
