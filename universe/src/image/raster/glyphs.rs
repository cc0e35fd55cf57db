//! Keeps the cover of letters, which are drawn again and again.

use foldhash::HashMap;

use super::area::{Area, round};
use super::blend::{Surface, fade};
use super::clip::Clip;
use super::scan::Scanner;
use crate::image::style::Glyph;
use crate::image::tree::{Fingerprint, Matrix, Path, trace_glyph};
use crate::posn::{Posn, make_posn};

/// Past this many bytes the cache starts afresh.
const MOST_BYTES: usize = 4 << 20;
/// What an entry costs beside its pixels, the table's spare room included.
const ENTRY_BYTES: usize = 128;
/// Larger letters, in pixels, are scanned each time.
pub(super) const LARGEST_SIZE: f64 = 128.0;

/// How much of each pixel a glyph covers.
struct Stamp {
    area: Area,
    cover: Box<[u8]>,
}

#[derive(Default)]
pub(super) struct Glyphs {
    stamps: HashMap<Fingerprint, Stamp>,
    bytes: usize,
    scanner: Scanner,
}

impl Glyphs {
    /// Draws a glyph at the nearest quarter pixel. `matrix` maps a square of the font's size.
    pub fn paint(
        &mut self,
        glyph: Glyph,
        at: Posn,
        matrix: Matrix,
        ink: u32,
        area: Area,
        surface: &mut Surface,
    ) {
        let (x, y) = (round(at.x * 4.0), round(at.y * 4.0));
        let which = (
            glyph.typeface.id,
            glyph.id.0,
            glyph.thickened,
            glyph.slanted,
            (x & 3) as u8,
            (y & 3) as u8,
        );
        let key = Fingerprint::of(which).matrix(matrix);
        if self.bytes > MOST_BYTES {
            (self.stamps, self.bytes) = Default::default();
        }
        let stamp = self.stamps.entry(key).or_insert_with(|| {
            let mut path = Path::default();
            trace_glyph(glyph, make_posn(x & 3, y & 3) / 4.0, matrix, &mut path);
            let stamp = Stamp::of(&path, &mut self.scanner);
            self.bytes += stamp.cover.len() + ENTRY_BYTES;
            stamp
        });
        let whole = stamp.area.shifted(x >> 2, y >> 2);
        let shown = whole.intersect(area);
        for y in shown.rows().filter(|_| !shown.is_empty()) {
            let start =
                (y - whole.top) as usize * whole.width() + (shown.left - whole.left) as usize;
            surface.inks(
                y,
                shown.columns(),
                stamp.cover[start..].iter().map(|&cover| fade(ink, cover)),
            );
        }
    }
}

impl Stamp {
    fn of(path: &Path, scanner: &mut Scanner) -> Stamp {
        let bounds = scanner.load(path, 1.0, true);
        // A broken font's glyph could be of any size.
        let area = Area::touched_by(
            bounds.intersect(Area::of_size(0, 0).rect().grown(4.0 * LARGEST_SIZE)),
        );
        let mut cover = vec![0; area.pixel_count()].into_boxed_slice();
        if !area.is_empty() {
            scanner.fill(&Clip::upright(area.rect()), area, |y, columns, amount| {
                let start =
                    (y - area.top) as usize * area.width() + (columns.start - area.left) as usize;
                cover[start..][..columns.len()].fill(amount);
            });
        }
        Stamp { area, cover }
    }
}
