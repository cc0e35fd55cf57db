//! The frames of a GIF, each of which may hold only what changed.
//!
//! gif-dispose could put them together, but it panics on a frame that reaches over the edge, and
//! the licences of its crates would add 4 KB to every page.

use gif::{ColorOutput, DecodeOptions, DisposalMethod, Frame};
use imagesize::ImageType;

use super::problem::{MOST_PIXELS_IN_FILE, Problem, check_size};
use crate::style::Color;
use crate::tree::{Bitmap, Image, pack};

pub(crate) fn decode_gif_frames(file: &[u8]) -> Result<Vec<Image>, Problem> {
    match imagesize::image_type(file) {
        Ok(ImageType::Gif) => {}
        Ok(format) => return Err(Problem::NoGif(format!("{format:?}").to_uppercase())),
        Err(_) => return Err(Problem::of_unread_format(file)),
    }
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(file)?;
    let (width, height) = check_size(decoder.width().into(), decoder.height().into())?;
    let (mut ground, mut frames) = (vec![0; width * height], Vec::new());
    while let Some(frame) = decoder.read_next_frame()? {
        if (frames.len() + 1) as f64 * ground.len().max(1) as f64 > MOST_PIXELS_IN_FILE {
            return Err(Problem::TooManyFrames);
        }
        let mut shown = ground.clone();
        for (at, color) in pixels_of(frame, width, height) {
            if color.alpha > 0 {
                shown[at] = pack(color);
            }
            // What the frame leaves for the next. As in browsers, the background is see-through.
            match frame.dispose {
                DisposalMethod::Any | DisposalMethod::Keep => ground[at] = shown[at],
                DisposalMethod::Background => ground[at] = 0,
                DisposalMethod::Previous => {}
            }
        }
        frames.push(Image::of_pixels(Bitmap { width, height, pixels: shown.into() }));
    }
    if frames.is_empty() { Err(Problem::Damaged("it has no frame".into())) } else { Ok(frames) }
}

/// The pixels of `frame` that lie in a picture of this size, each with its index there.
fn pixels_of(frame: &Frame, width: usize, height: usize) -> impl Iterator<Item = (usize, Color)> {
    let [left, top, row] = [frame.left, frame.top, frame.width].map(usize::from);
    let pixels = frame.buffer.as_chunks().0.iter().enumerate();
    pixels.filter_map(move |(index, &[red, green, blue, alpha])| {
        let (x, y) = (left + index % row, top + index / row);
        (x < width && y < height).then(|| (y * width + x, Color::rgba(red, green, blue, alpha)))
    })
}
