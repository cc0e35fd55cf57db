//! Lays rows of pixels over the surface.

use super::area::Area;
use super::blend::{BOTH, Ink, draw_area, draw_covered, in_255ths, padded, scaled};
use super::coverage::Coverage;
use super::surface::Surface;
use super::vector::{Vector, with_widest_vectors};

/// Rows of pixels in their place.
#[derive(Clone, Copy)]
pub(super) struct Pixels<'a> {
    pub rows: &'a [u32],
    pub frame: Area,
    /// If so, their alpha is not read.
    pub is_opaque: bool,
}

#[derive(Clone, Copy)]
struct PixelInk<'a> {
    pixels: Pixels<'a>,
    /// How many 255ths of each pixel it is drawn on.
    share: u8,
    /// Those of the surface.
    channels: u32,
}

impl PixelInk<'_> {
    #[inline(always)]
    fn eight<V: Vector>(self, x: i32, y: i32) -> V {
        let rest = &self.pixels.rows[self.pixels.frame.index_of(x, y)..];
        match rest.first_chunk::<8>() {
            Some(eight) => V::new(*eight),
            None => V::new(padded(rest)),
        }
    }

    #[inline(always)]
    fn lay<V: Vector>(self, new: V, old: V) -> V {
        let left_over = new.xor(V::all(u32::MAX)).shift_down_u32(24);
        let behind = scaled(old, left_over.or(left_over.shift_up_u32(16)));
        new.and(V::all(self.channels)).add_i32(behind)
    }
}

impl Ink for PixelInk<'_> {
    #[inline(always)]
    fn over<V: Vector>(self, old: V, x: i32, y: i32, shares: V) -> V {
        let shares = in_255ths(shares.mul_u16(V::all(u32::from(self.share) * BOTH)));
        let alpha = V::all(if self.pixels.is_opaque { 255 << 24 } else { 0 });
        self.lay(scaled(self.eight::<V>(x, y).or(alpha), shares), old)
    }

    #[inline(always)]
    fn wholly_over<V: Vector>(self, old: V, x: i32, y: i32) -> V {
        let new: V = self.eight(x, y);
        match self.share {
            255 if self.pixels.is_opaque => new.and(V::all(self.channels)),
            255 => self.lay(new, old),
            _ => self.over(old, x, y, V::all(255 * BOTH)),
        }
    }
}

with_widest_vectors! {
    /// Draws `pixels` over `share` / 255 of each pixel of an area that isn't empty.
    pub(super) fn draw_pixels = draw_pixels_with(surface: &mut Surface, area: Area, pixels: Pixels, share: u8)
}

#[inline(always)]
fn draw_pixels_with<V: Vector>(surface: &mut Surface, area: Area, pixels: Pixels, share: u8) {
    let channels = surface.channels;
    if pixels.is_opaque && share == 255 {
        for y in area.rows() {
            let new = &pixels.rows[pixels.frame.index_of(area.left, y)..][..area.width()];
            copy_row::<V>(&mut surface.row_from(area.left, y)[..new.len()], new, channels);
        }
        return;
    }
    draw_area::<V>(surface, area, PixelInk { pixels, share, channels });
}

#[inline(always)]
fn copy_row<V: Vector>(row: &mut [u32], new: &[u32], channels: u32) {
    let ((eights, rest), (new_eights, new_rest)) = (row.as_chunks_mut::<8>(), new.as_chunks::<8>());
    for (eight, &new) in eights.iter_mut().zip(new_eights) {
        *eight = V::new(new).and(V::all(channels)).bits();
    }
    for (pixel, new) in rest.iter_mut().zip(new_rest) {
        *pixel = new & channels;
    }
}

with_widest_vectors! {
    /// Draws `pixels` over `share` / 255 of what is covered.
    pub(super) fn draw_covered_pixels = draw_covered_pixels_with(surface: &mut Surface, coverage: Coverage, pixels: Pixels, share: u8)
}

#[inline(always)]
fn draw_covered_pixels_with<V: Vector>(
    surface: &mut Surface,
    coverage: Coverage,
    pixels: Pixels,
    share: u8,
) {
    let channels = surface.channels;
    draw_covered::<V>(surface, coverage, PixelInk { pixels, share, channels });
}
