//! Blends colours and bitmaps into rows of pixels.

use std::iter;
use std::ops::Range;

use bytemuck::cast;
use wide::{u8x16, u16x8, u32x4};

use super::area::Area;
use crate::style::Color;
use crate::tree::scale_pixel;

/// Pixels are blended four at a time, so rows of pixels or alphas end with this many to spare.
pub(super) const PADDING: usize = 3;

/// Each product / 255, rounded.
#[inline(always)]
fn in_255ths(products: u16x8) -> u16x8 {
    let rounded = products + u16x8::splat(128);
    // The two are equal, but WebAssembly has no instruction for the second.
    match cfg!(target_family = "wasm") {
        true => (rounded + (rounded >> 8)) >> 8,
        false => rounded.mul_keep_high(u16x8::splat(257)),
    }
}

/// Moves each of four pixels its share of the way to `source`. `shares` holds each share twice.
#[inline(always)]
fn mix(pixels: &mut [u32; 4], source: u16x8, shares: u16x8) {
    let (old, byte): (u16x8, _) = (cast(*pixels), u16x8::splat(255));
    let mixed = |old: u16x8, source: u16x8| in_255ths(source * shares + old * (shares ^ byte));
    *pixels = cast(mixed(old & byte, source & byte) | mixed(old >> 8, source >> 8) << 8);
}

/// Each of four alphas twice, as [`mix`] wants them.
#[inline(always)]
fn doubled(alphas: [u8; 4]) -> u16x8 {
    let alphas: u8x16 = cast([cast(alphas), 0_u32, 0, 0]);
    u16x8::from_u8x16_low(u8x16::unpack_low(alphas, alphas))
}

/// `color`, over `share` / 255 of a pixel.
#[inline]
pub(super) fn with_share(color: Color, share: u8) -> Color {
    Color { alpha: ((u32::from(color.alpha) * u32::from(share) + 127) / 255) as u8, ..color }
}

/// How much of each pixel of an area is covered, from its top left on.
#[derive(Clone, Copy)]
pub(super) enum Alphas<'a> {
    Full,
    Rows { alphas: &'a [u8], stride: usize },
}

/// How much of a colour each of four pixels gets.
#[derive(Clone, Copy)]
pub(super) struct FourAlphas(u16x8);

impl FourAlphas {
    #[inline]
    pub fn new(alphas: [u8; 4], color: Color) -> FourAlphas {
        FourAlphas(in_255ths(doubled(alphas) * u16x8::splat(color.alpha.into())))
    }
}

/// Rows of pixels to draw on, followed by [`PADDING`] more.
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
    fn source(&self, color: Color) -> u32 {
        u32::from_be_bytes([255, color.red, color.green, color.blue]) & self.channels
    }

    #[inline]
    pub fn fill(&mut self, area: Area, color: Color) {
        let source = self.source(color);
        match color.alpha {
            _ if area.is_empty() => {}
            0 => {}
            255 => {
                let (mut start, width) = (self.index_of(area), area.width());
                for _ in area.rows() {
                    match &mut self.pixels[start..start + width] {
                        // The sides of outlines are too common to pay for a loop each.
                        [only] => *only = source,
                        row => row.fill(source),
                    }
                    start += self.stride;
                }
            }
            alpha => self.blend(area, source, |_| iter::repeat(u16x8::splat(alpha.into()))),
        }
    }

    /// Draws `color` over an area that isn't empty.
    #[inline]
    pub fn fill_with_alphas(&mut self, area: Area, color: Color, alphas: Alphas) {
        let Alphas::Rows { alphas, stride } = alphas else { return self.fill(area, color) };
        let width = area.width().next_multiple_of(4);
        let shares = move |row: usize| {
            alphas[row * stride..][..width].as_chunks().0.iter().copied().map(doubled)
        };
        match color.alpha {
            255 => self.blend(area, self.source(color), shares),
            alpha => self.blend(area, self.source(color), |row| {
                shares(row).map(move |shares| in_255ths(shares * u16x8::splat(alpha.into())))
            }),
        }
    }

    /// `shares` gives those of a row of `area`, for four pixels at a time.
    #[inline(always)]
    fn blend<I>(&mut self, area: Area, source: u32, shares: impl Fn(usize) -> I)
    where
        I: Iterator<Item = u16x8>,
    {
        const WANTED: [[u32; 4]; 4] = [[!0; 4], [!0, 0, 0, 0], [!0, !0, 0, 0], [!0, !0, !0, 0]];
        let (mut start, width) = (self.index_of(area), area.width().next_multiple_of(4));
        let (source, wanted): (u16x8, u16x8) = (cast([source; 4]), cast(WANTED[area.width() % 4]));
        for row in 0..area.rows().len() {
            let (fours, _) = self.pixels[start..start + width].as_chunks_mut();
            let (Some((last, fours)), mut shares) = (fours.split_last_mut(), shares(row)) else {
                return;
            };
            for four in fours {
                mix(four, source, shares.next().unwrap_or_default());
            }
            mix(last, source, shares.next().unwrap_or_default() & wanted);
            start += self.stride;
        }
    }

    /// Blends `color` into four pixels of each of the `lines`, which are rows or else columns.
    ///
    /// `four_in` says where in a line they start. Those outside `limits` are left alone.
    #[inline]
    pub fn blend_fours(
        &mut self,
        are_rows: bool,
        lines: Range<i32>,
        limits: Range<i32>,
        color: Color,
        four_in: impl Fn(i32) -> (i32, FourAlphas),
    ) {
        let source: u16x8 = cast([self.source(color); 4]);
        let (line_step, step) = if are_rows { (self.stride, 1) } else { (1, self.stride) };
        for line in lines {
            let (first, FourAlphas(shares)) = four_in(line);
            let index_of = |place: i32| line as usize * line_step + place as usize * step;
            if first < limits.start || first + 4 > limits.end {
                let indexes = [0, 1, 2, 3]
                    .map(|n| limits.contains(&(first + n)).then(|| index_of(first + n)));
                let mut four = indexes.map(|index| index.map_or(0, |index| self.pixels[index]));
                mix(&mut four, source, shares);
                for (index, pixel) in indexes.into_iter().zip(four) {
                    index.into_iter().for_each(|index| self.pixels[index] = pixel);
                }
            } else if are_rows {
                let four = self.pixels[index_of(first)..].first_chunk_mut();
                mix(four.expect("they lie in the surface"), source, shares);
            } else {
                let pixels = &mut self.pixels[index_of(first)..=index_of(first + 3)];
                let mut four = [pixels[0], pixels[step], pixels[2 * step], pixels[3 * step]];
                mix(&mut four, source, shares);
                [pixels[0], pixels[step], pixels[2 * step], pixels[3 * step]] = four;
            }
        }
    }

    /// Draws rows of `pixels`, which start `stride` apart, over an area that isn't empty.
    #[inline]
    pub fn draw_pixels(&mut self, area: Area, pixels: &[u32], stride: usize, is_opaque: bool) {
        let (mut start, width, channels) = (self.index_of(area), area.width(), self.channels);
        for index in 0..area.rows().len() {
            let (row, new) =
                (&mut self.pixels[start..][..width], &pixels[index * stride..][..width]);
            if is_opaque {
                row.iter_mut().zip(new).for_each(|(pixel, new)| *pixel = new & channels);
            } else {
                draw_row(row, new, channels);
            }
            start += self.stride;
        }
    }
}

/// Draws each of the `new` pixels over one of `row`.
#[inline]
fn draw_row(row: &mut [u32], new: &[u32], channels: u32) {
    let ((fours, rest), (new_fours, new_rest)) = (row.as_chunks_mut::<4>(), new.as_chunks::<4>());
    for (four, &new) in fours.iter_mut().zip(new_fours) {
        let (old, new): (u16x8, u32x4) = (cast(*four), cast(new));
        let left_over: u32x4 = !new >> 24;
        let shares: u16x8 = cast(left_over | left_over << 16);
        let behind =
            in_255ths((old & u16x8::splat(255)) * shares) | in_255ths((old >> 8) * shares) << 8;
        *four = cast((new & u32x4::splat(channels)) + cast::<u16x8, u32x4>(behind));
    }
    for (pixel, new) in rest.iter_mut().zip(new_rest) {
        *pixel = (new & channels).wrapping_add(scale_pixel(*pixel, !(new >> 24) as u8));
    }
}
