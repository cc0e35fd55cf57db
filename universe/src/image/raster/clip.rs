//! What is left visible by all the crops around a shape.

use std::rc::Rc;

use crate::image::tree::{Fingerprint, Rect};
use crate::posn::Posn;

/// A convex region: the part of `rect` that is also in `polygon`.
#[derive(Clone)]
pub(crate) struct Clip {
    pub rect: Rect,
    /// Only rotated crops need one.
    pub polygon: Option<Rc<[Posn]>>,
}

impl Clip {
    pub fn upright(rect: Rect) -> Clip {
        Clip { rect, polygon: None }
    }

    pub fn within_rect(&self, rect: Rect) -> Clip {
        Clip { rect: self.rect.intersect(rect), polygon: self.polygon.clone() }
    }

    /// The part that also lies in the parallelogram with these corners.
    pub fn within_corners(&self, corners: [Posn; 4]) -> Clip {
        let mut polygon =
            self.polygon.as_deref().map_or_else(|| self.rect.corners().to_vec(), <[_]>::to_vec);
        let winding = cross(corners[1] - corners[0], corners[2] - corners[1]).signum();
        for (start, end) in sides(&corners) {
            let along = (end - start) * (winding / start.distance(end));
            polygon = cut(&polygon, |point| cross(along, point - start));
        }
        Clip {
            rect: self.rect.intersect(Rect::around(polygon.iter().copied())),
            polygon: Some(polygon.into()),
        }
    }

    /// From where to where the region reaches at height `y`, which lies within `rect`.
    pub fn across(&self, y: f64) -> (f64, f64) {
        let Some(polygon) = &self.polygon else { return (self.rect.left, self.rect.right) };
        let (mut left, mut right) = (self.rect.right, self.rect.left);
        for (start, end) in sides(polygon).filter(|(start, end)| (start.y <= y) != (end.y <= y)) {
            let x = start.x + (y - start.y) / (end.y - start.y) * (end.x - start.x);
            (left, right) = (left.min(x), right.max(x));
        }
        (left.max(self.rect.left), right.min(self.rect.right))
    }

    /// The region as one polygon.
    pub fn corners(&self) -> Vec<Posn> {
        let corners = self.rect.corners();
        match &self.polygon {
            Some(_) => self.within_corners(corners).polygon.unwrap_or_default().to_vec(),
            None => corners.to_vec(),
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let [first, _, last, _] = self.rect.corners();
        let corners = self.polygon.as_deref().unwrap_or_default().iter().copied();
        corners.fold(Fingerprint::default().posn(first).posn(last), Fingerprint::posn)
    }
}

fn cross(a: Posn, b: Posn) -> f64 {
    a.x * b.y - a.y * b.x
}

fn sides(corners: &[Posn]) -> impl Iterator<Item = (Posn, Posn)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The part of `polygon` whose `depth` behind some line is positive.
fn cut(polygon: &[Posn], depth: impl Fn(Posn) -> f64) -> Vec<Posn> {
    // Slivers stay, or a long chain of turned crops would add corners without end.
    if polygon.iter().all(|&corner| depth(corner) > -1.0 / 256.0) {
        return polygon.to_vec();
    }
    let mut kept = Vec::new();
    for (start, end) in sides(polygon) {
        let (from, to) = (depth(start), depth(end));
        if from >= 0.0 {
            kept.push(start);
        }
        if (from >= 0.0) != (to >= 0.0) {
            kept.push(start.toward(end, from / (from - to)));
        }
    }
    kept
}
