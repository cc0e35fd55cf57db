//! What is left visible by all the crops around a shape.

use std::rc::Rc;

use universe_base::posn::Posn;

use super::area::Area;
use crate::tree::{Fingerprint, Polyline, Rect, depths};

/// A convex region: the part of `rect` that is also in `polygon`.
#[derive(Clone)]
pub(crate) struct Clip {
    pub rect: Rect,
    /// Only rotated crops need one. It runs clockwise on the screen.
    polygon: Option<Rc<[Posn]>>,
}

impl Clip {
    pub fn upright(rect: Rect) -> Clip {
        Clip { rect, polygon: None }
    }

    pub fn within_rect(&self, rect: Rect) -> Clip {
        Clip { rect: self.rect.intersect(rect), polygon: self.polygon.clone() }
    }

    /// The part that also lies in the parallelogram with these corners.
    pub fn within_corners(&self, mut corners: [Posn; 4]) -> Clip {
        let (first, second) = (corners[1] - corners[0], corners[2] - corners[1]);
        if first.x * second.y < first.y * second.x {
            corners.reverse();
        }
        let points =
            self.polygon.as_deref().map_or_else(|| self.rect.corners().to_vec(), <[_]>::to_vec);
        let mut polygon = Polyline { points, closed: true };
        for depth in depths(&corners) {
            // Slivers stay, or a long chain of turned crops would add corners without end.
            if polygon.points.iter().any(|&corner| depth(corner) < -1.0 / 256.0) {
                polygon = polygon.cut(depth);
            }
        }
        let rect = self.rect.intersect(Rect::around(corners));
        Clip {
            rect: rect.intersect(Rect::around(polygon.points.iter().copied())),
            polygon: Some(polygon.points.into()),
        }
    }

    /// The polygon's corners, if it cuts anything off `area`.
    #[inline]
    pub fn polygon_across(&self, area: Area) -> Option<&[Posn]> {
        self.polygon.as_deref().filter(|polygon| {
            depths(polygon).any(|depth| area.rect().corners().into_iter().any(|it| depth(it) < 0.0))
        })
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
