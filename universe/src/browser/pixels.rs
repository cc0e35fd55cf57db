//! A copy of what a canvas of the page shows, so that only the pixels that differ are sent.

use std::ops::Range;

use bytemuck::cast;
use universe_image::Canvas;
use wide::{i8x16, u32x4};

use crate::program::Size;

/// A part of a canvas.
pub(super) struct CanvasArea {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

#[derive(Default)]
pub(super) struct PagePixels {
    size: Size,
    /// As a browser wants them: the bytes red, green, blue and 255.
    rgba: Vec<u32>,
}

impl PagePixels {
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.rgba)
    }

    /// Takes over the last frame of `canvas`, and gives the areas in which it differed.
    pub fn update(&mut self, canvas: &Canvas, size: Size) -> Vec<CanvasArea> {
        if size != self.size {
            *self = PagePixels { size, rgba: vec![0; size.0 * size.1] };
        }
        let mut changes = Vec::new();
        for ((left, top), (width, height)) in canvas.redrawn_areas() {
            let area = CanvasArea { columns: left..left + width, rows: top..top + height };
            changes.extend(self.update_area(canvas.pixels(), area));
        }
        changes
    }

    fn update_area(&mut self, pixels: &[u32], area: CanvasArea) -> Option<CanvasArea> {
        let mut change: Option<CanvasArea> = None;
        for y in area.rows {
            let row = y * self.size.0 + area.columns.start..y * self.size.0 + area.columns.end;
            let Some(part) = update_row(&pixels[row.clone()], &mut self.rgba[row]) else {
                continue;
            };
            let (left, right) = (area.columns.start + part.start, area.columns.start + part.end);
            let change = change.get_or_insert(CanvasArea { columns: left..right, rows: y..y });
            change.columns = change.columns.start.min(left)..change.columns.end.max(right);
            change.rows.end = y + 1;
        }
        change
    }
}

/// Makes `rgba` show `pixels`, and gives a range that holds all that differed.
fn update_row(pixels: &[u32], rgba: &mut [u32]) -> Option<Range<usize>> {
    let is_same = |&(new, old): &(&[u32; 4], &[u32; 4])| four_to_rgba(*new) == cast(*old);
    let from_left = pixels.as_chunks().0.iter().zip(rgba.as_chunks().0);
    let start = 4 * from_left.take_while(is_same).count();
    let from_right = pixels[start..].as_rchunks().1.iter().zip(rgba[start..].as_rchunks().1).rev();
    let end = pixels.len() - 4 * from_right.take_while(is_same).count();

    let (new_fours, new_rest) = pixels[start..end].as_chunks::<4>();
    let (old_fours, old_rest) = rgba[start..end].as_chunks_mut::<4>();
    for (new, old) in new_fours.iter().zip(old_fours) {
        *old = cast(four_to_rgba(*new));
    }
    let mut differed = !new_fours.is_empty();
    for (new, old) in new_rest.iter().zip(old_rest) {
        let new = four_to_rgba([*new; 4]).to_array()[0];
        differed |= std::mem::replace(old, new) != new;
    }
    differed.then_some(start..end)
}

/// From `0x00RRGGBB`.
#[inline(always)]
fn four_to_rgba(pixels: [u32; 4]) -> u32x4 {
    let order = i8x16::new([2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15]);
    let bytes: i8x16 = cast(pixels);
    cast::<_, u32x4>(bytes.swizzle(order)) | u32x4::splat(0xff00_0000)
}
