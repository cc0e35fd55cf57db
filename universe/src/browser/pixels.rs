//! A copy of what a canvas of the page shows, so that only the pixels that differ are sent.

use std::ops::Range;

use universe_engine::program::Size;
use universe_image::{Canvas, update_row};

use crate::worker::messages::CanvasArea;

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
