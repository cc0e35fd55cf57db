//! Why a picture file can't be read, and what to do about it.

use std::io;

use imagesize::{Compression, ImageType};
use zune_jpeg::errors::DecodeErrors;

/// The largest photos of phones have 200 million.
pub(super) const MOST_PIXELS_IN_FILE: f64 = 250e6;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("it is empty; copy or download it again")]
    Empty,
    #[error("it is cut short; copy or download it again")]
    CutShort,
    #[error("it is damaged: {0}; open it in a picture editor, and save it as a PNG")]
    Damaged(String),
    #[error("{0} by {1} is more than 250 million pixels; shrink it in a picture editor")]
    TooLarge(f64, f64),
    #[error(
        "its frames have more than 250 million pixels; shrink or shorten it in a picture editor"
    )]
    TooManyFrames,
    #[error("its format is {0}; load one picture with `bitmap_file`, or export it as a GIF")]
    NoGif(String),
    #[error("its format is {0}; open it in a picture editor, and export it as a JPEG or PNG")]
    OtherFormat(String),
    #[error("it is an SVG; to read those, run `cargo add universe --features svg`")]
    NeedsSvgFeature,
    #[error("it is a web page; open the picture itself in the browser, and save that")]
    WebPage,
    #[error("it is no picture of a known format")]
    Unknown,
}

/// A small file can claim any size, so this comes before its pixels get any memory.
pub(super) fn check_size(width: f64, height: f64) -> Result<(usize, usize), Problem> {
    if width.max(1.0) * height.max(1.0) > MOST_PIXELS_IN_FILE {
        return Err(Problem::TooLarge(width, height));
    }
    Ok((width as usize, height as usize))
}

impl Problem {
    /// Says what a file is that none of the decoders reads.
    pub(super) fn of_unread_format(bytes: &[u8]) -> Problem {
        let other = |name: &str| Problem::OtherFormat(name.to_owned());
        match imagesize::image_type(bytes) {
            Ok(ImageType::Heif(Compression::Av1)) => return other("AVIF"),
            Ok(ImageType::Heif(_)) => return other("HEIC"),
            Ok(format) => return other(&format!("{format:?}").to_uppercase()),
            Err(_) => {}
        }
        let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
        let is_markup = text.trim_start_matches('\u{feff}').trim_start().starts_with('<');
        let first_of = |tags: &[&str]| tags.iter().filter_map(|tag| text.find(tag)).min();
        match (first_of(&["<!doctype html", "<html"]), first_of(&["<svg", ":svg"])) {
            _ if bytes.is_empty() => Problem::Empty,
            (Some(html), svg) if is_markup && svg.is_none_or(|svg| html < svg) => Problem::WebPage,
            (_, Some(_)) if is_markup => Problem::NeedsSvgFeature,
            _ => Problem::Unknown,
        }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Problem {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Problem::CutShort,
            _ => Problem::Damaged(error.to_string()),
        }
    }
}

impl From<png::DecodingError> for Problem {
    fn from(error: png::DecodingError) -> Problem {
        io::Error::from(error).into()
    }
}

impl From<gif::DecodingError> for Problem {
    fn from(error: gif::DecodingError) -> Problem {
        match error {
            gif::DecodingError::UnexpectedEof => Problem::CutShort,
            gif::DecodingError::Io(error) => error.into(),
            error => Problem::Damaged(error.to_string()),
        }
    }
}

impl From<image_webp::DecodingError> for Problem {
    fn from(error: image_webp::DecodingError) -> Problem {
        Problem::Damaged(error.to_string())
    }
}

impl From<DecodeErrors> for Problem {
    fn from(error: DecodeErrors) -> Problem {
        if error.is_recoverable_eof() {
            return Problem::CutShort;
        }
        Problem::Damaged(error.to_string().trim().to_owned())
    }
}
