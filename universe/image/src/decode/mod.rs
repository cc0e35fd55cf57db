//! Reads picture files. As in Racket, the contents say which format a file has.

mod animation;
mod bmp;
mod exif;
mod formats;
mod problem;
#[cfg(feature = "svg")]
mod svg;

pub(super) use animation::decode_gif_frames;
use exif::Orientation;
use imagesize::ImageType;
pub(super) use problem::Problem;
use problem::check_size;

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
    let samples = match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => formats::png(bytes)?,
        Ok(ImageType::Jpeg) => formats::jpeg(bytes)?,
        Ok(ImageType::Gif) => formats::gif(bytes)?,
        Ok(ImageType::Webp) => formats::webp(bytes)?,
        Ok(ImageType::Bmp) => bmp::decode(bytes)?,
        _ => match Problem::of_unread_format(bytes) {
            #[cfg(feature = "svg")]
            Problem::NeedsSvgFeature => return svg::decode(bytes),
            problem => return Err(problem),
        },
    };
    Ok(Image::of_pixels(samples.upright()))
}

/// For callers that would otherwise build every decoder into each program.
pub(super) fn decode_png(bytes: &[u8]) -> Result<Bitmap, Problem> {
    Ok(formats::png(bytes)?.upright())
}

impl Samples {
    /// Room for a picture, if it is not too large.
    fn blank(width: u32, height: u32, channels: usize) -> Result<Samples, Problem> {
        let (width, height) = check_size(width.into(), height.into())?;
        let bytes = vec![0; width * height * channels];
        Ok(Samples { bytes, width, height, channels, orientation: Orientation::default() })
    }

    fn upright(&self) -> Bitmap {
        let Orientation { is_transposed, from_right, from_bottom } = self.orientation;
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
