//! Upright rectangles and their outlines, which need no scanning.

use super::area::{Area, ceil, floor};
use super::walk::PlacedShape;
use crate::style::{Paint, PenJoin, PenStyle};
use crate::tree::{Geometry, Rect, snap};

/// A rectangle, perhaps with a hole.
pub(super) struct UprightRect {
    outer: Rect,
    hole: Option<Rect>,
}

impl UprightRect {
    pub fn solid(outer: Rect) -> UprightRect {
        UprightRect { outer, hole: None }
    }

    /// What `placed` paints, if that is such a rectangle.
    pub fn of(placed: &PlacedShape) -> Option<UprightRect> {
        let (context, transform) = (&placed.context, &placed.context.transform);
        let Geometry::Rectangle(size) = placed.shape.geometry else { return None };
        if !transform.matrix.is_upright() || context.clip.polygon_across(placed.area).is_some() {
            return None;
        }
        let rect = transform.matrix.bounds(size).shifted(placed.at);
        let Some(pen) = placed.shape.paint.pen(transform.pen_factor()) else {
            let rect = context.enlarge(rect).intersect(context.clip.rect);
            return Some(UprightRect::solid(placed.joins.close(rect)));
        };
        let middle =
            if let Paint::Hairline(_) = placed.shape.paint { rect.map(snap) } else { rect };
        if pen.join != PenJoin::Miter || pen.style != PenStyle::Solid || middle.is_empty() {
            return None;
        }
        let edges = [0.5, -0.5].map(|side| middle.grown(side * pen.width));
        // In a shrunken scene both edges of a thin pen could move to one pixel, and leave no line.
        let [mut outer, mut hole] = if context.zoom < 1.0 {
            edges.map(|rect| rect.map(|edge| edge * context.zoom))
        } else {
            edges.map(|rect| context.enlarge(rect))
        };
        if context.zoom > 1.0 && pen.width == 1.0 && !hole.is_empty() {
            // Were each edge rounded by itself, a grid's lines would be thick and thin by turns.
            let width = context.zoom.round();
            (hole.left, hole.top) = (outer.left + width, outer.top + width);
            (outer.right, outer.bottom) = (hole.right + width, hole.bottom + width);
        }
        let hole = Some(hole.intersect(context.clip.rect)).filter(|hole| !hole.is_empty());
        Some(UprightRect { outer: outer.intersect(context.clip.rect), hole })
    }

    /// Whether it covers every pixel of `area` in full.
    pub fn covers(&self, area: Area) -> bool {
        self.hole.is_none() && self.outer.contains(area.rect())
    }

    /// Shows `visit` parts of `area`, and how many 255ths of each of their pixels it covers.
    #[inline]
    pub fn parts(&self, area: Area, mut visit: impl FnMut(Area, u8)) {
        match self.covers(area) {
            _ if area.is_empty() => {}
            true => visit(area, 255),
            false => self.pieces(area, &mut visit),
        }
    }

    fn pieces(&self, area: Area, visit: &mut dyn FnMut(Area, u8)) {
        let (outer, hole) = (self.outer, self.hole.unwrap_or(self.outer));
        let (touched, inner) = (Area::touched_by(outer), Area::touched_by(hole));
        let area = area.intersect(touched);
        if outer.is_empty() || area.is_empty() {
            return;
        }
        if touched.rect() == outer && inner.rect() == hole {
            return match self.hole {
                Some(_) => area.without(inner).for_each(|part| visit(part, 255)),
                None => visit(area, 255),
            };
        }
        // Between these cuts all pixels are covered alike.
        let columns = cuts([outer.left, hole.left, hole.right, outer.right], area.left, area.right);
        let rows = cuts([outer.top, hole.top, hole.bottom, outer.bottom], area.top, area.bottom);
        for &[top, bottom] in rows.array_windows().filter(|[top, bottom]| top < bottom) {
            for &[left, right] in columns.array_windows().filter(|[left, right]| left < right) {
                let pixel = Area { left, top, right: left + 1, bottom: top + 1 }.rect();
                let share =
                    |rect: Rect| rect.intersect(pixel).size().x * rect.intersect(pixel).size().y;
                let coverage = (share(outer) - self.hole.map_or(0.0, share)) * 255.0 + 0.500_001;
                if coverage >= 1.0 {
                    visit(Area { left, top, right, bottom }, coverage as u8);
                }
            }
        }
    }
}

/// The pixel boundaries on both sides of each edge, in order.
fn cuts(edges: [f64; 4], least: i32, most: i32) -> [i32; 8] {
    let mut cuts: [i32; 8] = bytemuck::cast([edges.map(floor), edges.map(ceil)]);
    cuts.sort_unstable();
    cuts.map(|cut| cut.clamp(least, most))
}
