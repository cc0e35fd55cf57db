//! Pixels, and laying colour over them.
//!
//! A pixel is `0xAARRGGBB`, with the colours multiplied by alpha.

use std::array::from_fn;

use bytemuck::cast;

use super::area::Area;
use crate::image::style::Color;

/// Pixels are blended four at a time, so rows of pixels or shades end with this many to spare.
pub(super) const SPARE: usize = 3;

/// `product` / 255, rounded.
#[inline(always)]
fn in_255ths(product: u16) -> u16 {
    (u32::from(product.wrapping_add(128)).wrapping_mul(257) >> 16) as u16
}

/// Each channel times `share` / 255, rounded.
#[inline]
pub(super) fn fade(pixel: u32, share: u8) -> u32 {
    let two_channels = |pair: u32| {
        let product = (pair & 0x00ff_00ff).wrapping_mul(share.into()).wrapping_add(0x0080_0080);
        product.wrapping_add(product >> 8 & 0x00ff_00ff) & 0xff00_ff00
    };
    two_channels(pixel) >> 8 | two_channels(pixel >> 8)
}

/// Moves each of four pixels its share of the way to `ink`. It compiles to vector instructions.
#[inline(always)]
fn mix(pixels: &mut [u32; 4], ink: u32, shares: [u16; 8]) {
    let (old, ink): ([u16; 8], [u16; 8]) = (cast(*pixels), cast([ink; 4]));
    let mixed = |old: u16, ink: u16, share: u16| {
        in_255ths(ink.wrapping_mul(share).wrapping_add(old.wrapping_mul(share ^ 255)))
    };
    let low: [u16; 8] = from_fn(|n| mixed(old[n] & 255, ink[n] & 255, shares[n]));
    let high: [u16; 8] = from_fn(|n| mixed(old[n] >> 8, ink[n] >> 8, shares[n]));
    *pixels = cast::<[u16; 8], _>(from_fn(|n| low[n] | high[n] << 8));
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

/// `color`, over `share` / 255 of a pixel.
#[inline]
pub(super) fn thinned(color: Color, share: u8) -> Color {
    Color { alpha: in_255ths(u16::from(color.alpha) * u16::from(share)) as u8, ..color }
}

/// How much of each pixel of an area is covered, from its top left on.
#[derive(Clone, Copy)]
pub(super) enum Shades<'a> {
    Full,
    Rows { shades: &'a [u8], stride: usize },
}

/// Rows of pixels to draw on, followed by [`SPARE`] more.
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

    /// The rows of an area that isn't empty.
    #[inline]
    pub fn rows(&mut self, area: Area) -> impl Iterator<Item = &mut [u32]> {
        let (start, width) = (self.index_of(area), area.width());
        let rows = self.pixels[start..].chunks_mut(self.stride);
        area.rows().zip(rows).map(move |(_, row)| &mut row[..width])
    }

    #[inline]
    fn index_of(&self, area: Area) -> usize {
        area.top as usize * self.stride + area.left as usize
    }

    #[inline]
    fn ink(&self, color: Color) -> u32 {
        u32::from_be_bytes([255, color.red, color.green, color.blue]) & self.channels
    }

    #[inline]
    pub fn fill(&mut self, area: Area, color: Color) {
        let ink = self.ink(color);
        match color.alpha {
            _ if area.is_empty() => {}
            0 => {}
            255 => {
                let (mut start, width) = (self.index_of(area), area.width());
                for _ in area.rows() {
                    self.pixels[start..start + width].fill(ink);
                    start += self.stride;
                }
            }
            alpha => self.blend(area, ink, |_, _| [alpha.into(); 8]),
        }
    }

    /// Lays `color` over an area that isn't empty.
    #[inline]
    pub fn shade(&mut self, area: Area, color: Color, shades: Shades) {
        let Shades::Rows { shades, stride } = shades else { return self.fill(area, color) };
        let shares = move |row: usize, column: usize| -> [u16; 8] {
            let four = &shades[row.wrapping_mul(stride).wrapping_add(column)..][..4];
            cast::<[u32; 4], _>(from_fn(|n| u32::from(four[n]) * 0x0001_0001))
        };
        match u16::from(color.alpha) {
            255 => self.blend(area, self.ink(color), shares),
            alpha => self.blend(area, self.ink(color), |row, column| {
                shares(row, column).map(|share| in_255ths(share.wrapping_mul(alpha)))
            }),
        }
    }

    /// `shares` gives each share twice, for the four pixels from a row and a column of `area`.
    #[inline(never)]
    fn blend(&mut self, area: Area, ink: u32, shares: impl Fn(usize, usize) -> [u16; 8]) {
        const ALL_THEN_NONE: [u16; 14] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0];
        let (mut start, width) = (self.index_of(area), area.width().next_multiple_of(4));
        let wanted: [u16; 8] = from_fn(|n| ALL_THEN_NONE[2 * ((width - area.width()) & 3) + n]);
        for row in 0..area.rows().len() {
            let (fours, _) = self.pixels[start..start + width].as_chunks_mut();
            let Some((last, fours)) = fours.split_last_mut() else { return };
            for (column, four) in fours.iter_mut().enumerate() {
                mix(four, ink, shares(row, column << 2));
            }
            let last_shares = shares(row, width - 4);
            mix(last, ink, from_fn(|n| last_shares[n] & wanted[n]));
            start += self.stride;
        }
    }

    /// Lays one ink over each pixel of an area that isn't empty. `inks` gives those of a row.
    #[inline]
    pub fn lay<I: Iterator<Item = u32>>(&mut self, area: Area, mut inks: impl FnMut(i32) -> I) {
        let channels = self.channels;
        for (y, row) in area.rows().zip(self.rows(area)) {
            for (pixel, ink) in row.iter_mut().zip(inks(y)) {
                *pixel = (ink & channels).wrapping_add(fade(*pixel, !(ink >> 24) as u8));
            }
        }
    }
}
