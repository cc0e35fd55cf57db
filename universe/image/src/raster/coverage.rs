//! How much a shape covers of each pixel. Only the pixels along its edges take any room.

use super::area::{Area, Pixel};

/// A tile's width and height.
pub(super) const SIDE: i32 = 8;

/// A square of pixels that an edge passes through.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub x: i32,
    pub y: i32,
    /// How many more columns, to its right, are like its last.
    pub repeats: i32,
    /// An alpha in each byte, with the leftmost in the lowest.
    pub rows: [u64; SIDE as usize],
}

/// The part of a shape's tiles that lies in `area`, once they are moved by `origin`.
#[derive(Clone, Copy)]
pub(super) struct Coverage<'a> {
    /// From the top down.
    pub tiles: &'a [Tile],
    pub origin: Pixel,
    pub area: Area,
}

impl<'a> Coverage<'a> {
    /// Each row of tiles, with no more of the area than it reaches.
    pub fn strips(self) -> impl Iterator<Item = Coverage<'a>> {
        let strips = self.tiles.chunk_by(|one, next| one.y == next.y).map(move |tiles| {
            let (Tile { x: left, y: top, .. }, last) = (tiles[0], tiles[tiles.len() - 1]);
            let reach = Area { left, top, right: last.x + SIDE + last.repeats, bottom: top + SIDE };
            Coverage { tiles, area: reach.shifted(self.origin).intersect(self.area), ..self }
        });
        strips.take_while(move |it| it.area.top < self.area.bottom).filter(|it| !it.area.is_empty())
    }
}
