//! Finds the parts of a picture that differ from the frame before.
//!
//! Each tile keeps one fingerprint of the marks that touch it, in their order.

use super::area::Area;
use super::walk::Mark;

const TILE: i32 = 16;
/// Each mark is tried against each area, so there must be few.
const MOST_AREAS: usize = 48;

#[derive(Default)]
pub(super) struct Tiles {
    columns: usize,
    now: Vec<u64>,
    /// Empty when nothing is known to be on the surface.
    before: Vec<u64>,
}

fn tiles_of(area: Area) -> Area {
    let up = |pixels: i32| (pixels + TILE - 1) / TILE;
    Area {
        left: area.left / TILE,
        top: area.top / TILE,
        right: up(area.right),
        bottom: up(area.bottom),
    }
}

impl Tiles {
    pub fn start_frame(&mut self, view: Area) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.columns = tiles_of(view).width();
        self.now.clear();
        self.now.resize(tiles_of(view).pixel_count(), 0);
    }

    pub fn note(&mut self, mark: &Mark) {
        let fingerprint = mark.node.fingerprint.and(mark.setting.fingerprint).posn(mark.at).0;
        let tiles = tiles_of(mark.area);
        for row in tiles.rows() {
            let start = row as usize * self.columns + tiles.left as usize;
            for tile in &mut self.now[start..][..tiles.width()] {
                // Each step loses nothing, and the order of the steps matters.
                *tile = (*tile ^ *tile >> 29)
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                    .wrapping_add(fingerprint);
            }
        }
    }

    /// Areas that don't overlap, and hold every tile that changed.
    pub fn damage(&self, view: Area) -> Vec<Area> {
        if self.before.is_empty() {
            return vec![view];
        }
        let mut areas: Vec<Area> = Vec::new();
        let rows = self.now.chunks(self.columns).zip(self.before.chunks(self.columns));
        for (top, (now, before)) in
            (0..).step_by(TILE as usize).zip(rows).filter(|(_, (now, before))| now != before)
        {
            let mut changed = (0..)
                .step_by(TILE as usize)
                .zip(now.iter().zip(before))
                .filter(|(_, (now, before))| now != before)
                .map(|(x, _)| x)
                .peekable();
            while let Some(left) = changed.next() {
                let mut run = Area { left, top, right: left + TILE, bottom: top + TILE };
                while changed.next_if_eq(&run.right).is_some() {
                    run.right += TILE;
                }
                match areas
                    .iter_mut()
                    .find(|area| area.bottom == top && area.columns() == run.columns())
                {
                    Some(above) => above.bottom = run.bottom,
                    None => areas.push(run),
                }
                if areas.len() > MOST_AREAS {
                    return vec![view];
                }
            }
        }
        // One large area is drawn faster than many that nearly fill it.
        let damaged: usize = areas.iter().map(|area| area.pixel_count()).sum();
        if let Some(all) =
            areas.iter().copied().reduce(Area::union).filter(|all| all.pixel_count() < 2 * damaged)
        {
            areas = vec![all];
        }
        areas.into_iter().map(|area| area.intersect(view)).collect()
    }
}
