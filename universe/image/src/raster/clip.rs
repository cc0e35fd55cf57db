//! What is left visible by all the crops around a shape.

use std::sync::Arc;

use universe_base::posn::Posn;

use super::area::Area;
use crate::tree::{Border, Fingerprint, Polyline, Rect, borders};

/// A convex region: the part of `rect` that is also in `polygon`.
#[derive(Clone)]
pub(crate) struct Clip {
    pub rect: Rect,
    /// Only rotated crops need one. It runs clockwise on the screen.
    polygon: Option<Arc<ConvexPolygon>>,
}

struct ConvexPolygon {
    corners: Vec<Posn>,
    /// Those that cut something off the clip's rectangle.
    borders: Vec<Border>,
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
        let own = self.polygon.as_ref();
        let points = own.map_or_else(|| self.rect.corners().to_vec(), |it| it.corners.clone());
        let mut polygon = Polyline { points, closed: true };
        for border in borders(&corners) {
            let depth = |point| border.depth(point);
            // Slivers stay, or a long chain of turned crops would add corners without end.
            if polygon.points.iter().any(|&corner| depth(corner) < -1.0 / 256.0) {
                polygon = polygon.cut(depth);
            }
        }
        let rect = self.rect.intersect(Rect::around(corners));
        let rect = rect.intersect(Rect::around(polygon.points.iter().copied()));
        let cuts_rect = |border: &Border| border.cuts(rect);
        Clip {
            rect,
            polygon: Some(Arc::new(ConvexPolygon {
                borders: borders(&polygon.points).filter(cuts_rect).collect(),
                corners: polygon.points,
            })),
        }
    }

    /// The polygon's corners, if it cuts anything off `area`.
    #[inline]
    pub fn polygon_across(&self, area: Area) -> Option<&[Posn]> {
        let polygon = self.polygon.as_deref()?;
        polygon.borders.iter().any(|border| border.cuts(area.rect())).then_some(&polygon.corners)
    }

    /// The region as one polygon.
    pub fn corners(&self) -> Vec<Posn> {
        let corners = self.rect.corners();
        match &self.polygon {
            Some(_) => self.within_corners(corners).polygon_corners().to_vec(),
            None => corners.to_vec(),
        }
    }

    fn polygon_corners(&self) -> &[Posn] {
        self.polygon.as_ref().map_or(&[], |polygon| &polygon.corners)
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let [first, _, last, _] = self.rect.corners();
        let corners = self.polygon_corners().iter().copied();
        corners.fold(Fingerprint::default().posn(first).posn(last), Fingerprint::posn)
    }
}
