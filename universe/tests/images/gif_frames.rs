//! The frames of an animated GIF.

use gif::DisposalMethod::{self, Background, Keep, Previous};
use universe::game::gif_frames;
use universe::prelude::*;

use crate::refusal;

/// A GIF of three pixels in a row. 0 is red, 1 is blue and 2 is see-through.
fn file_of(parts: &[(u16, &[u8], DisposalMethod)]) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut encoder = gif::Encoder::new(&file, 3, 1, &[255, 0, 0, 0, 0, 255, 0, 0, 0]).unwrap();
    for &(left, pixels, dispose) in parts {
        let frame = gif::Frame::from_indexed_pixels(pixels.len() as u16, 1, pixels, Some(2));
        encoder.write_frame(&gif::Frame { left, dispose, ..frame }).unwrap();
    }
    drop(encoder);
    file
}

#[test]
fn each_frame_is_whole_as_a_player_shows_it() {
    let file = file_of(&[
        (0, &[0, 0, 0], Keep),
        (0, &[1, 2], Previous),
        (1, &[1], Background),
        (2, &[1, 1, 1], Keep),
        (7, &[0], Keep),
    ]);
    let frames = gif_frames(&file);
    let last = [RED, TRANSPARENT, BLUE];
    let expected = [[RED; 3], [BLUE, RED, RED], [RED, BLUE, RED], last, last];
    assert_eq!(frames.iter().map(image_to_color_list).collect::<Vec<_>>(), expected);
    assert_eq!(frames[0], bitmap_file(&file));
}

#[test]
fn what_is_no_whole_gif_is_refused() {
    let other = refusal(|| gif_frames("tests/images/files/opaque/rgb.bmp"));
    assert!(other.contains("`path` must be a GIF") && other.contains("format is BMP"), "{other}");
    let file = file_of(&[(0, &[0, 0, 0], Keep), (0, &[1, 0, 1], Keep)]);
    file.as_file().set_len(file.as_file().metadata().unwrap().len() - 4).unwrap();
    assert!(refusal(|| gif_frames(&file)).contains("cut short"));
}
