//! Writes pictures to an animated GIF, as they come.

mod palette;

use std::io::{self, BufWriter, Write};

use gif::{Encoder, Extension, Frame, Repeat};

use crate::raster::Canvas;
use crate::tree::Image;

/// A GIF counts time in hundredths of a second. Viewers slow a frame of less than 2 down to 10.
const SHORTEST_FRAME: u64 = 2;
/// The last picture stays for a usual tick, even if the run ended with it.
const SHORTEST_LAST_FRAME: u64 = 4;

type Size = (usize, usize);
type File = Box<dyn Write + Send>;

/// An animated GIF that is being written.
pub struct GifWriter {
    /// Until the first picture gives the size.
    file: Option<File>,
    comment: String,
    frames: Option<Frames>,
    canvas: Canvas,
}

struct Frames {
    encoder: Encoder<BufWriter<File>>,
    size: Size,
    /// What the frames in the file add up to.
    shown: Vec<u32>,
    /// The frame that waits for the next to say how long it lasts, and when it began.
    waiting: Vec<u32>,
    since: u64,
    count: u64,
}

fn hundredths(seconds: f64) -> u64 {
    (seconds * 100.0).round() as u64
}

impl GifWriter {
    /// It writes nothing before the first picture.
    pub fn new(file: File, comment: String) -> GifWriter {
        GifWriter { file: Some(file), comment, frames: None, canvas: Canvas::new() }
    }

    /// Shows the top left `size` of `picture` from `time` on.
    pub fn add(&mut self, picture: &Image, size: Size, time: f64) -> io::Result<()> {
        if let Some(file) = self.file.take() {
            self.frames = Some(Frames::new(file, size, &self.comment)?);
        }
        match &mut self.frames {
            Some(frames) if self.canvas.draw(picture, size, frames.size) => {
                frames.add(self.canvas.pixels(), hundredths(time))
            }
            _ => Ok(()),
        }
    }

    /// Ends at `time`, and gives the number of frames and their seconds.
    pub fn finish(self, time: f64) -> io::Result<(u64, f64)> {
        let (count, end) = self.frames.map_or(Ok((0, 0)), |it| it.finish(hundredths(time)))?;
        Ok((count, end as f64 / 100.0))
    }
}

impl Frames {
    fn new(file: File, size: Size, comment: &str) -> io::Result<Frames> {
        let encoder = Encoder::new(BufWriter::new(file), size.0 as u16, size.1 as u16, &[]);
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        let commented =
            encoder.write_raw_extension(Extension::Comment.into(), &[comment.as_bytes()]);
        commented.map_err(io::Error::other)?;
        let shown = vec![u32::MAX; size.0 * size.1];
        Ok(Frames { encoder, size, shown, waiting: Vec::new(), since: 0, count: 0 })
    }

    fn add(&mut self, pixels: &[u32], time: u64) -> io::Result<()> {
        if !self.waiting.is_empty() && time >= self.since + SHORTEST_FRAME {
            self.write_until(time)?;
        }
        pixels.clone_into(&mut self.waiting);
        Ok(())
    }

    fn finish(mut self, time: u64) -> io::Result<(u64, u64)> {
        self.write_until(time.max(self.since + SHORTEST_LAST_FRAME))?;
        self.encoder.into_inner().map_err(io::Error::other)?.flush()?;
        Ok((self.count, self.since))
    }

    fn write_until(&mut self, time: u64) -> io::Result<()> {
        while self.since < time {
            let delay = u16::try_from(time - self.since).unwrap_or(u16::MAX);
            let frame = Frame { delay, ..self.changes() };
            self.encoder.write_frame(&frame).map_err(io::Error::other)?;
            self.shown.copy_from_slice(&self.waiting);
            self.since += u64::from(delay);
            self.count += 1;
        }
        self.encoder.get_mut().flush()
    }

    /// The smallest box that holds what has changed. All else in it is see-through.
    fn changes(&self) -> Frame<'static> {
        let width = self.size.0;
        let mut bounds = None;
        for (y, (new, old)) in self.waiting.chunks(width).zip(self.shown.chunks(width)).enumerate()
        {
            if new != old {
                let first = (0..width).find(|&x| new[x] != old[x]).unwrap_or(0);
                let last = (0..width).rfind(|&x| new[x] != old[x]).unwrap_or(0);
                let (left, top, right, _) = bounds.unwrap_or((first, y, last, y));
                bounds = Some((left.min(first), top, right.max(last), y));
            }
        }
        let (left, top, right, bottom) = bounds.unwrap_or_default();
        let mut pixels = Vec::new();
        for y in top..=bottom {
            for at in y * width + left..=y * width + right {
                pixels.push((self.waiting[at] != self.shown[at]).then_some(self.waiting[at]));
            }
        }
        let (palette, indices) = palette::index(&pixels);
        Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            transparent: Some(palette::CLEAR),
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        }
    }
}
