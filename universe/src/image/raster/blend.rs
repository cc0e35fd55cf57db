//! Pixels, and laying colour over them.
//!
//! A pixel is `0xAARRGGBB`, with the colours multiplied by alpha.

use std::iter;

use bytemuck::cast;
use wide::{u8x16, u16x8};

use super::area::Area;
use crate::image::style::Color;

/// Pixels are blended four at a time, so rows of pixels or shades end with this many to spare.
pub(super) const SPARE: usize = 3;

/// Each product / 255, rounded.
#[inline(always)]
fn in_255ths(products: u16x8) -> u16x8 {
    (products + u16x8::splat(128)).mul_keep_high(u16x8::splat(257))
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

/// Moves each of four pixels its share of the way to `ink`. `shares` holds each share twice.
#[inline(always)]
fn mix(pixels: &mut [u32; 4], ink: u16x8, shares: u16x8) {
    let (old, byte): (u16x8, _) = (cast(*pixels), u16x8::splat(255));
    let mixed = |old: u16x8, ink: u16x8| in_255ths(ink * shares + old * (shares ^ byte));
    *pixels = cast(mixed(old & byte, ink & byte) | mixed(old >> 8, ink >> 8) << 8);
}

/// Each of four shades twice, as [`mix`] wants them.
#[inline(always)]
fn doubled(shades: [u8; 4]) -> u16x8 {
    let shades: u8x16 = cast([cast(shades), 0_u32, 0, 0]);
    u16x8::from_u8x16_low(u8x16::unpack_low(shades, shades))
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
    Color { alpha: ((u32::from(color.alpha) * u32::from(share) + 127) / 255) as u8, ..color }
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
                    match &mut self.pixels[start..start + width] {
                        // The sides of outlines are too common to pay for a loop each.
                        [only] => *only = ink,
                        row => row.fill(ink),
                    }
                    start += self.stride;
                }
            }
            alpha => self.blend(area, ink, |_| iter::repeat(u16x8::splat(alpha.into()))),
        }
    }

    /// Lays `color` over an area that isn't empty.
    #[inline]
    pub fn shade(&mut self, area: Area, color: Color, shades: Shades) {
        let Shades::Rows { shades, stride } = shades else { return self.fill(area, color) };
        let width = area.width().next_multiple_of(4);
        let shares = move |row: usize| {
            shades[row * stride..][..width].as_chunks().0.iter().copied().map(doubled)
        };
        match color.alpha {
            255 => self.blend(area, self.ink(color), shares),
            alpha => self.blend(area, self.ink(color), |row| {
                shares(row).map(move |shares| in_255ths(shares * u16x8::splat(alpha.into())))
            }),
        }
    }

    /// `shares` gives those of a row of `area`, for four pixels at a time.
    #[inline(always)]
    fn blend<I>(&mut self, area: Area, ink: u32, shares: impl Fn(usize) -> I)
    where
        I: Iterator<Item = u16x8>,
    {
        const WANTED: [[u32; 4]; 4] = [[!0; 4], [!0, 0, 0, 0], [!0, !0, 0, 0], [!0, !0, !0, 0]];
        let (mut start, width) = (self.index_of(area), area.width().next_multiple_of(4));
        let (ink, wanted): (u16x8, u16x8) = (cast([ink; 4]), cast(WANTED[area.width() % 4]));
        for row in 0..area.rows().len() {
            let (fours, _) = self.pixels[start..start + width].as_chunks_mut();
            let (Some((last, fours)), mut shares) = (fours.split_last_mut(), shares(row)) else {
                return;
            };
            for four in fours {
                mix(four, ink, shares.next().unwrap_or_default());
            }
            mix(last, ink, shares.next().unwrap_or_default() & wanted);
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
