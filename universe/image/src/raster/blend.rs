//! Lays colours and bitmaps over rows of pixels, eight at a time.

use std::ops::Range;

use super::area::Area;
use super::coverage::{Coverage, SIDE};
use super::surface::Surface;
use super::vector::{Portable, Vector, with_widest_vectors};
use crate::style::Color;

/// What is laid over the surface.
pub(super) trait Ink: Copy {
    /// Draws on the eight pixels from `x`, `y` on, with a share for each in both halves of its word.
    fn over<V: Vector>(self, old: V, x: i32, y: i32, shares: V) -> V;

    /// The same with full shares.
    fn wholly_over<V: Vector>(self, old: V, x: i32, y: i32) -> V;
}

/// One colour all over.
#[derive(Clone, Copy)]
struct Plain<const IS_OPAQUE: bool> {
    /// Without its alpha.
    pixel: u32,
    alpha: u32,
}

/// 1 in both halves of a word.
pub(super) const BOTH: u32 = 0x0001_0001;

/// Each product / 255, rounded.
#[inline(always)]
pub(super) fn in_255ths<V: Vector>(products: V) -> V {
    products.add_u16(V::all(128 * BOTH)).div_255_u16()
}

/// Blue and red, and then green and alpha, each in half a word.
#[inline(always)]
pub(super) fn channels<V: Vector>(pixels: V) -> [V; 2] {
    [pixels.and(V::all(255 * BOTH)), pixels.byte_down_u16()]
}

/// Each channel times its pixel's share / 255.
#[inline(always)]
pub(super) fn scaled<V: Vector>(pixels: V, shares: V) -> V {
    let [even, odd] = channels(pixels);
    in_255ths(even.mul_u16(shares)).or(in_255ths(odd.mul_u16(shares)).shift_up_u32(8))
}

/// Moves each pixel its share of the way from `old` to `new`.
#[inline(always)]
fn mix<V: Vector>(old: V, new: V, shares: V) -> V {
    let ([old_even, old_odd], [new_even, new_odd]) = (channels(old), channels(new));
    let (rest, half) = (shares.xor(V::all(255 * BOTH)), V::all(128 * BOTH));
    let even = new_even.mul_u16(shares).add_u16(half).add_u16(old_even.mul_u16(rest));
    let odd = new_odd.mul_u16(shares).add_u16(half).add_u16(old_odd.mul_u16(rest));
    even.div_255_u16().or(odd.div_255_u16().shift_up_u32(8))
}

impl<const IS_OPAQUE: bool> Ink for Plain<IS_OPAQUE> {
    #[inline(always)]
    fn over<V: Vector>(self, old: V, _: i32, _: i32, shares: V) -> V {
        let alpha = V::all(self.alpha * BOTH);
        let shares = if IS_OPAQUE { shares } else { in_255ths(shares.mul_u16(alpha)) };
        mix(old, V::all(self.pixel), shares)
    }

    #[inline(always)]
    fn wholly_over<V: Vector>(self, old: V, _: i32, _: i32) -> V {
        let new = V::all(self.pixel);
        if IS_OPAQUE { new } else { mix(old, new, V::all(self.alpha * BOTH)) }
    }
}

/// Four `old` pixels under one of some `alpha`, which covers each by its share.
#[inline(always)]
pub(super) fn mix_four(old: [u32; 4], pixel: u32, alpha: u8, shares: [u8; 4]) -> [u32; 4] {
    // The compiler leaves out the half of each vector that is not used.
    let (old, shares) =
        (Portable::new([old; 2]), Portable::spread(u32::from_le_bytes(shares).into()));
    let mixed = match alpha.into() {
        alpha @ 255 => Plain::<true> { pixel, alpha }.over(old, 0, 0, shares),
        alpha => Plain::<false> { pixel, alpha }.over(old, 0, 0, shares),
    };
    mixed.bits::<[[u32; 4]; 2]>()[0]
}

/// `color`, over `share` / 255 of a pixel.
#[inline]
pub(super) fn with_share(color: Color, share: u8) -> Color {
    Color { alpha: ((u32::from(color.alpha) * u32::from(share) + 127) / 255) as u8, ..color }
}

with_widest_vectors! {
    /// Draws `color` over an area that isn't empty.
    pub(super) fn fill = fill_with(surface: &mut Surface, area: Area, color: Color)
}

#[inline(always)]
fn fill_with<V: Vector>(surface: &mut Surface, area: Area, color: Color) {
    let (pixel, alpha) = (surface.pixel_of(color), color.alpha.into());
    match alpha {
        // The sides of outlines are too common to pay for a vector each.
        255 if area.width() <= 2 => {
            let (stride, last) = (surface.stride, area.width() - 1);
            let pixels = surface.row_from(area.left, area.top);
            for row in 0..area.rows().len() {
                (pixels[row * stride], pixels[row * stride + last]) = (pixel, pixel);
            }
        }
        255 => draw_area::<V>(surface, area, Plain::<true> { pixel, alpha }),
        _ => draw_area::<V>(surface, area, Plain::<false> { pixel, alpha }),
    }
}

with_widest_vectors! {
    /// Draws `color` over what is covered.
    pub(super) fn fill_covered = fill_covered_with(surface: &mut Surface, coverage: Coverage, color: Color)
}

#[inline(always)]
fn fill_covered_with<V: Vector>(surface: &mut Surface, coverage: Coverage, color: Color) {
    let (pixel, alpha) = (surface.pixel_of(color), color.alpha.into());
    match alpha {
        255 => draw_covered::<V>(surface, coverage, Plain::<true> { pixel, alpha }),
        _ => draw_covered::<V>(surface, coverage, Plain::<false> { pixel, alpha }),
    }
}

/// Draws over an area that isn't empty.
#[inline(always)]
pub(super) fn draw_area<V: Vector>(surface: &mut Surface, area: Area, ink: impl Ink) {
    let (mut index, stride, width) = (0, surface.stride, area.width());
    let pixels = surface.row_from(area.left, area.top);
    for y in area.rows() {
        draw_run::<V>(pixels, index..index + width, (area.left, y), 255, ink);
        index += stride;
    }
}

#[inline(always)]
pub(super) fn draw_covered<V: Vector>(surface: &mut Surface, coverage: Coverage, ink: impl Ink) {
    let (Coverage { tiles, origin, area }, stride) = (coverage, surface.stride);
    let pixels = surface.row_from(area.left, area.top);
    let index_of = |x: i32, y: i32| (y - area.top) as usize * stride + (x - area.left) as usize;
    for tile in tiles {
        let (x, y) = (tile.x + origin.x, tile.y + origin.y);
        if y >= area.bottom {
            break;
        }
        let (top, bottom) = (y.max(area.top), (y + SIDE).min(area.bottom));
        let Some(rows) = tile.rows.get((top - y) as usize..(bottom - y) as usize) else { continue };

        let (left, right) = (x.max(area.left), (x + SIDE).min(area.right));
        if left < right {
            let (skipped, wanted) = (8 * (left - x), first_bytes((right - left) as usize));
            let mut index = index_of(left, top);
            for (y, alphas) in (top..).zip(rows) {
                draw_eight::<V>(pixels, index, (left, y), alphas >> skipped & wanted, ink);
                index += stride;
            }
        }
        let (left, right) = ((x + SIDE).max(area.left), (x + SIDE + tile.repeats).min(area.right));
        if left < right {
            let (mut index, length) = (index_of(left, top), (right - left) as usize);
            for (y, alphas) in (top..).zip(rows) {
                draw_run::<V>(pixels, index..index + length, (left, y), (alphas >> 56) as u8, ink);
                index += stride;
            }
        }
    }
}

/// All bits of the lowest `count` bytes, which is from 1 to 8.
#[inline(always)]
fn first_bytes(count: usize) -> u64 {
    u64::MAX >> (64 - 8 * count)
}

/// Draws on the eight pixels from `index` on, which lie at `x`, `y`. Each byte of `alphas` is a share.
#[inline(always)]
fn draw_eight<V: Vector>(
    pixels: &mut [u32],
    index: usize,
    (x, y): (i32, i32),
    alphas: u64,
    ink: impl Ink,
) {
    match pixels.get_mut(index..index.wrapping_add(8)).and_then(<[u32]>::as_mut_array::<8>) {
        Some(eight) => *eight = ink.over(V::new(*eight), x, y, V::spread(alphas)).bits(),
        None => draw_last(&mut pixels[index..], (x, y), alphas, ink),
    }
}

/// The same for the last few pixels of all.
#[cold]
#[inline(never)]
fn draw_last(pixels: &mut [u32], (x, y): (i32, i32), alphas: u64, ink: impl Ink) {
    let eight = ink.over(Portable::new(padded(pixels)), x, y, Portable::spread(alphas));
    pixels.copy_from_slice(&eight.bits::<[u32; 8]>()[..pixels.len()]);
}

/// A few pixels, and zeros to make eight.
#[cold]
#[inline(never)]
pub(super) fn padded(pixels: &[u32]) -> [u32; 8] {
    std::array::from_fn(|index| pixels.get(index).copied().unwrap_or(0))
}

/// Draws over `share` / 255 of each pixel of a `run` that starts at `x`, `y`.
#[inline(always)]
fn draw_run<V: Vector>(
    pixels: &mut [u32],
    run: Range<usize>,
    (mut x, y): (i32, i32),
    share: u8,
    ink: impl Ink,
) {
    if share == 255 && run.len() >= 8 {
        let run = &mut pixels[run];
        // The last eight may overlap those before, so they are worked out first.
        let (length, last) = (run.len(), V::new(*run.last_chunk::<8>().expect("there are eight")));
        let last = ink.wholly_over(last, x + length as i32 - 8, y);
        for eight in run[..length - 1].as_chunks_mut::<8>().0 {
            *eight = ink.wholly_over(V::new(*eight), x, y).bits();
            x += 8;
        }
        run[length - 8..].copy_from_slice(&last.bits::<[u32; 8]>());
    } else if share > 0 {
        let mut index = run.start;
        while index < run.end {
            let alphas = u64::from_ne_bytes([share; 8]) & first_bytes((run.end - index).min(8));
            draw_eight::<V>(pixels, index, (x, y), alphas, ink);
            (index, x) = (index + 8, x + 8);
        }
    }
}
