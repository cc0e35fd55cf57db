//! Draws bitmaps, and keeps the pixels of those that are scaled or turned.

use super::area::{Area, Pixel, on_grid};
use super::blend::{Shades, Surface, fade};
use super::boxes::Ring;
use super::figure::shape_parts;
use super::painter::Caches;
use super::sampler::Sampler;
use super::store::{Bytes, Store};
use super::walk::{Mark, Setting};
use crate::image::tree::{Bitmap, Lens};
use crate::posn::Posn;

const TILE: Pixel = Pixel { x: 256, y: 64 };
/// A bitmap whose origin is further off than this, in pixels, is measured from the surface's.
const FAR: f64 = 1e6;

/// Tiles of bitmaps, as large as they are drawn. There is room for a background on a 4K screen.
pub(super) type Resampled = Store<Vec<u32>, { 48 << 20 }>;

impl Bytes for Vec<u32> {
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<u32>()
    }
}

/// Draws `mark`'s `bitmap` in `area`, of whose pixels the crops leave `share` / 255.
pub(super) fn paint_bitmap(
    Caches { covers, resampled }: &mut Caches,
    bitmap: &Bitmap,
    mark: &Mark,
    area: Area,
    share: u8,
    surface: &mut Surface,
) {
    let Setting { lens, clip, zoom, look, .. } = &*mark.setting;
    let (matrix, mut at): (_, Posn) = (lens.matrix.times(*zoom), mark.at * zoom);
    if matrix.is_upright() {
        // On whole pixels it stays sharp. As in Racket, halves round down.
        at = Posn { x: (at.x - 0.500_000_1).ceil(), y: (at.y - 0.500_000_1).ceil() };
    }
    let (origin, shift) = if at.length() < FAR { on_grid(at, 2) } else { (Pixel::default(), at) };
    let plain = matrix.bounds(bitmap.size());

    // Draws the part of the bitmap's outline that lies in `frame`, whose `inks` these are.
    let mut paint = |inks: &[u32], frame: Area| {
        let mut lay = |part: Area, shades: Shades, share: u8| {
            let row = |y| inks[frame.index_of(part.left, y)..].iter().copied();
            match shades {
                Shades::Full if share == 255 => surface.lay(part, row),
                Shades::Full => surface.lay(part, |y| row(y).map(move |ink| fade(ink, share))),
                Shades::Rows { shades, stride } => surface.lay(part, |y| {
                    let inks = row(y).zip(&shades[(y - part.top) as usize * stride..]);
                    inks.map(move |(ink, &shade)| fade(fade(ink, shade), share))
                }),
            }
        };
        let area = area.intersect(frame);
        if area.is_empty() {
            return;
        }
        if !matrix.is_upright() || clip.polygon_across(mark.area).is_some() {
            shape_parts(covers, mark, area, |part, shades| lay(part, shades, share));
        } else {
            let enlarged =
                || mark.setting.enlarge(lens.matrix.bounds(bitmap.size()).shifted(mark.at));
            let bounds = if *zoom == 1.0 { plain.shifted(at) } else { enlarged() };
            Ring::solid(bounds).parts(area, |part, edge| lay(part, Shades::Full, edge.min(share)));
        }
    };

    if *zoom == 1.0 && matrix == Lens::PLAIN.matrix {
        return paint(&bitmap.pixels, Area::near(plain.shifted(at)));
    }
    let key = mark.shape.outline.and(*look).posn(shift);
    for tile in Area::near(plain.shifted(shift).grown(1.0)).tiles(TILE, area.seen_from(origin)) {
        let inks = resampled.get_or_make(key.and(tile.fingerprint()), || {
            let (sampler, mut inks) = (Sampler::new(bitmap, shift, matrix), Vec::new());
            inks.reserve_exact(tile.pixel_count());
            tile.rows().for_each(|y| inks.extend(sampler.row(tile.columns(), y)));
            inks
        });
        paint(inks, tile.shifted(origin));
    }
}
