//! Pixels, and laying colour over them.
//!
//! A pixel is `0xAARRGGBB`, with the colours multiplied by alpha.

use std::ops::Range;

use super::area::Area;
use crate::image::style::Color;

/// Each channel times `share` / 255, rounded.
#[inline]
pub(super) fn fade(pixel: u32, share: u8) -> u32 {
    let two_channels = |pair: u32| {
        let product = (pair & 0x00ff_00ff).wrapping_mul(share.into()).wrapping_add(0x0080_0080);
        product.wrapping_add(product >> 8 & 0x00ff_00ff) & 0xff00_ff00
    };
    two_channels(pixel) >> 8 | two_channels(pixel >> 8)
}

pub(crate) fn pack(color: Color) -> u32 {
    fade(u32::from_be_bytes([255, color.red, color.green, color.blue]), color.alpha)
}

/// Where nothing is drawn, Racket reports a transparent white.
pub(crate) fn unpack(pixel: u32) -> Color {
    let [alpha, red, green, blue] = pixel.to_be_bytes();
    let restore = |channel: u8| {
        (u32::from(channel) * 255 + u32::from(alpha) / 2)
            .checked_div(alpha.into())
            .map_or(255, |it| it as u8)
    };
    Color::rgba(restore(red), restore(green), restore(blue), alpha)
}

/// Rows of pixels to draw on.
pub(super) struct Surface<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    /// The channels that are written.
    channels: u32,
}

impl<'a> Surface<'a> {
    pub fn with_alpha(pixels: &'a mut [u32], stride: usize) -> Surface<'a> {
        Surface { pixels, stride, channels: u32::MAX }
    }

    /// Keeps alpha at 0, as a window wants it, so no pixel needs converting afterwards.
    pub fn opaque(pixels: &'a mut [u32], stride: usize) -> Surface<'a> {
        Surface { pixels, stride, channels: 0x00ff_ffff }
    }

    #[inline]
    pub fn row(&mut self, y: i32, columns: Range<i32>) -> &mut [u32] {
        let start = y as usize * self.stride;
        &mut self.pixels[start + columns.start as usize..start + columns.end as usize]
    }

    /// Lays `ink` over part of a row.
    #[inline]
    pub fn span(&mut self, y: i32, columns: Range<i32>, ink: u32) {
        let (written, shows_through) = (ink & self.channels, !(ink >> 24) as u8);
        match (shows_through, self.row(y, columns)) {
            (0, row) => row.fill(written),
            (_, row) => row
                .iter_mut()
                .for_each(|pixel| *pixel = written.wrapping_add(fade(*pixel, shows_through))),
        }
    }

    pub fn fill(&mut self, area: Area, ink: u32) {
        if ink != 0 && !area.is_empty() {
            area.rows().for_each(|y| self.span(y, area.columns(), ink));
        }
    }

    /// Lays one ink over each pixel of part of a row.
    #[inline]
    pub fn inks(&mut self, y: i32, columns: Range<i32>, inks: impl Iterator<Item = u32>) {
        let channels = self.channels;
        for (pixel, ink) in self.row(y, columns).iter_mut().zip(inks) {
            *pixel = (ink & channels).wrapping_add(fade(*pixel, !(ink >> 24) as u8));
        }
    }
}
