//! Rows of pixels to draw on.

use super::area::Area;
use crate::style::Color;

pub(super) struct Surface<'a> {
    pixels: &'a mut [u32],
    pub stride: usize,
    /// The row that `pixels` start with.
    top: i32,
    /// The channels that are written.
    pub channels: u32,
}

impl<'a> Surface<'a> {
    pub fn with_alpha(pixels: &'a mut [u32], stride: usize) -> Surface<'a> {
        Surface { pixels, stride, top: 0, channels: u32::MAX }
    }

    /// Keeps alpha at 0, as a window wants it, so no pixel needs converting afterwards.
    pub fn opaque(pixels: &'a mut [u32], stride: usize) -> Surface<'a> {
        Surface { pixels, stride, top: 0, channels: 0x00ff_ffff }
    }

    /// The rows above `y`, and the rest.
    pub fn split_at(&mut self, y: i32) -> [Surface<'_>; 2] {
        let Surface { stride, top, channels, .. } = *self;
        let (upper, lower) = self.pixels.split_at_mut((y - top) as usize * stride);
        [(upper, top), (lower, y)].map(|(pixels, top)| Surface { pixels, stride, top, channels })
    }

    /// All pixels from `x`, `y` on, those of the rows below too.
    #[inline(always)]
    pub fn row_from(&mut self, x: i32, y: i32) -> &mut [u32] {
        &mut self.pixels[(y - self.top) as usize * self.stride + x as usize..]
    }

    /// The rows of an area that isn't empty.
    pub fn rows(&mut self, area: Area) -> impl Iterator<Item = &[u32]> {
        let (stride, height) = (self.stride, area.rows().len());
        let rows = self.row_from(area.left, area.top).chunks(stride);
        rows.take(height).map(move |row| &row[..area.width()])
    }

    /// The pixel that `color` gives where it hides all else.
    #[inline(always)]
    pub fn pixel_of(&self, color: Color) -> u32 {
        u32::from_be_bytes([255, color.red, color.green, color.blue]) & self.channels
    }
}
