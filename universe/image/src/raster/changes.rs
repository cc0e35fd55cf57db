//! Finds the parts of a picture that differ from the frame before.
//!
//! Shapes that are in both frames, in the same order, are paired off. Only where one of the others
//! lies can a pixel have changed.

use foldhash::HashMap;

use super::area::Area;
use super::walk::PlacedShape;
use crate::tree::Fingerprint;

/// Each shape is tried against each area, so more changes than this are drawn as one.
const MOST_CHANGES: usize = 128;
/// Starting on another area takes about as long as drawing this many pixels.
const PIXELS_PER_AREA: usize = 1500;

/// What is remembered of a shape, or of several in a row.
#[derive(Clone, Copy)]
pub(super) struct ShapeSummary {
    pub fingerprint: Fingerprint,
    pub area: Area,
}

impl ShapeSummary {
    pub fn of(placed: &PlacedShape) -> ShapeSummary {
        let fingerprint = placed.node.fingerprint.and(placed.context.fingerprint).posn(placed.at);
        ShapeSummary { fingerprint: fingerprint.bits(placed.joins.0.into()), area: placed.area }
    }

    pub fn then(self, next: ShapeSummary) -> ShapeSummary {
        let fingerprint = self.fingerprint.and(next.fingerprint);
        ShapeSummary { fingerprint, area: self.area.union(next.area) }
    }
}

/// Areas that hold every pixel that may differ between two frames, and the `known` ones. They may
/// overlap.
pub(super) fn changed_areas(
    before: &[ShapeSummary],
    now: &[ShapeSummary],
    known: &[Area],
) -> Vec<Area> {
    let mut changes = known.iter().copied().filter(|area| !area.is_empty()).collect::<Vec<_>>();
    let mut first_indexes: Option<HashMap<Fingerprint, usize>> = None;
    // All of `before` up to here is paired off, or among the changes.
    let mut next = 0;
    for summary in now {
        if before.get(next).is_some_and(|old| old.fingerprint == summary.fingerprint) {
            next += 1;
            continue;
        }
        let indexes = first_indexes.get_or_insert_with(|| first_indexes_from(next, before));
        match indexes.get(&summary.fingerprint) {
            Some(&index) if index >= next => {
                changes.extend(before[next..index].iter().map(|gone| gone.area));
                next = index + 1;
            }
            _ => changes.push(summary.area),
        }
    }
    changes.extend(before[next..].iter().map(|gone| gone.area));
    joined(changes)
}

/// Where each fingerprint first comes in `summaries`, from `start` on.
fn first_indexes_from(start: usize, summaries: &[ShapeSummary]) -> HashMap<Fingerprint, usize> {
    (start..summaries.len()).rev().map(|index| (summaries[index].fingerprint, index)).collect()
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
