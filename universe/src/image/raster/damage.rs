//! Finds the parts of a picture that differ from the frame before.
//!
//! Marks that are in both frames, in the same order, are paired off. Only where one of the others
//! lies can a pixel have changed.

use foldhash::HashMap;

use super::area::Area;
use super::walk::Mark;
use crate::image::tree::Fingerprint;

/// Each mark is tried against each area, so more changes than this are drawn as one.
const MOST_CHANGES: usize = 128;
/// Starting on another area takes about as long as drawing this many pixels.
const PIXELS_PER_AREA: usize = 1500;

/// What is remembered of a mark, or of several in a row.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    fingerprint: Fingerprint,
    area: Area,
}

impl Trace {
    pub fn of(mark: &Mark) -> Trace {
        let fingerprint = mark.node.fingerprint.and(mark.setting.fingerprint).posn(mark.at);
        Trace { fingerprint, area: mark.area }
    }

    pub fn then(self, next: Trace) -> Trace {
        let fingerprint = self.fingerprint.and(next.fingerprint);
        Trace { fingerprint, area: self.area.union(next.area) }
    }
}

/// Areas that hold every pixel that may differ between two frames. They may overlap.
pub(super) fn damage(mut before: &[Trace], now: &[Trace]) -> Vec<Area> {
    let mut changes: Vec<Area> = Vec::new();
    // For each fingerprint, how far from the end of `before` it first comes.
    let mut distances: Option<HashMap<Fingerprint, usize>> = None;
    for trace in now {
        let distance = if before.first().is_some_and(|it| it.fingerprint == trace.fingerprint) {
            Some(before.len())
        } else {
            let from_the_end = || before.iter().rev().map(|it| it.fingerprint).zip(1..).collect();
            distances.get_or_insert_with(from_the_end).get(&trace.fingerprint).copied()
        };
        match distance.and_then(|distance| before.len().checked_sub(distance)) {
            Some(gone) => {
                changes.extend(before[..gone].iter().map(|it| it.area));
                before = &before[gone + 1..];
            }
            None => changes.push(trace.area),
        }
    }
    changes.extend(before.iter().map(|it| it.area));
    joined(changes)
}

/// Fewer areas that hold all of `changes`.
fn joined(changes: Vec<Area>) -> Vec<Area> {
    if changes.len() > MOST_CHANGES {
        return changes.into_iter().reduce(Area::union).into_iter().collect();
    }
    let cost = |area: Area| area.pixel_count() + PIXELS_PER_AREA;
    let mut areas: Vec<Area> = Vec::new();
    for mut area in changes {
        while let Some(index) =
            areas.iter().position(|&other| cost(area.union(other)) <= cost(area) + cost(other))
        {
            area = area.union(areas.swap_remove(index));
        }
        areas.push(area);
    }
    areas
}
