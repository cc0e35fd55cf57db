//! Upright rectangles and their outlines, which need no scanning.

use super::area::{Area, ceil, floor};
use super::walk::Mark;
use crate::image::style::{Paint, PenJoin, PenStyle};
use crate::image::tree::{Form, Rect, snap};

/// A rectangle, perhaps with a hole.
pub(super) struct Ring {
    outer: Rect,
    hole: Option<Rect>,
}

impl Ring {
    pub fn solid(outer: Rect) -> Ring {
        Ring { outer, hole: None }
    }

    /// What `mark` paints, if that is a ring.
    pub fn of(mark: &Mark) -> Option<Ring> {
        let (setting, lens) = (&mark.setting, &mark.setting.lens);
        let Form::Rectangle(size) = mark.shape.form else { return None };
        if !lens.matrix.is_upright() || setting.clip.polygon_across(mark.area).is_some() {
            return None;
        }
        let rect = lens.matrix.bounds(size).shifted(mark.at);
        let Some(pen) = mark.shape.paint.pen(lens.pen_factor()) else {
            return Some(Ring::solid(setting.enlarge(rect).intersect(setting.clip.rect)));
        };
        let middle = if let Paint::Hairline(_) = mark.shape.paint { rect.map(snap) } else { rect };
        if pen.join != PenJoin::Miter || pen.style != PenStyle::Solid || middle.is_empty() {
            return None;
        }
        let [mut outer, mut hole] =
            [0.5, -0.5].map(|side| setting.enlarge(middle.grown(side * pen.width)));
        if setting.zoom > 1.0 && pen.width == 1.0 && !hole.is_empty() {
            // Were each edge rounded by itself, a grid's lines would be thick and thin by turns.
            let width = setting.zoom.round();
            (hole.left, hole.top) = (outer.left + width, outer.top + width);
            (outer.right, outer.bottom) = (hole.right + width, hole.bottom + width);
        }
        let hole = Some(hole.intersect(setting.clip.rect)).filter(|hole| !hole.is_empty());
        Some(Ring { outer: outer.intersect(setting.clip.rect), hole })
    }

    /// Whether it covers every pixel of `area` in full.
    pub fn covers(&self, area: Area) -> bool {
        self.hole.is_none() && self.outer.contains(area.rect())
    }

    /// Shows `visit` parts of `area`, and how many 255ths of each of their pixels it covers.
    #[inline]
    pub fn parts(&self, area: Area, mut visit: impl FnMut(Area, u8)) {
        if self.covers(area) { visit(area, 255) } else { self.pieces(area, &mut visit) }
    }

    fn pieces(&self, area: Area, visit: &mut dyn FnMut(Area, u8)) {
        let (outer, hole) = (self.outer, self.hole.unwrap_or(self.outer));
        let (touched, inner) = (Area::touched_by(outer), Area::touched_by(hole));
        let area = area.intersect(touched);
        if outer.is_empty() || area.is_empty() {
            return;
        }
        if self.hole.is_some() && touched.rect() == outer && inner.rect() == hole {
            let sides = [
                Area { bottom: inner.top, ..touched },
                Area { left: touched.left, right: inner.left, ..inner },
                Area { left: inner.right, right: touched.right, ..inner },
                Area { top: inner.bottom, ..touched },
            ];
            let parts = sides.into_iter().map(|side| side.intersect(area));
            return parts.filter(|part| !part.is_empty()).for_each(|part| visit(part, 255));
        }
        // Between these cuts all pixels are covered alike.
        let columns = cuts([outer.left, hole.left, hole.right, outer.right], area.left, area.right);
        let rows = cuts([outer.top, hole.top, hole.bottom, outer.bottom], area.top, area.bottom);
        for &[top, bottom] in rows.array_windows().filter(|[top, bottom]| top < bottom) {
            for &[left, right] in columns.array_windows().filter(|[left, right]| left < right) {
                let pixel = Area { left, top, right: left + 1, bottom: top + 1 }.rect();
                let share =
                    |rect: Rect| rect.intersect(pixel).size().x * rect.intersect(pixel).size().y;
                let cover = (share(outer) - self.hole.map_or(0.0, share)) * 255.0 + 0.500_001;
                if cover >= 1.0 {
                    visit(Area { left, top, right, bottom }, cover as u8);
                }
            }
        }
    }
}

fn cuts(edges: [f64; 4], least: i32, most: i32) -> [i32; 8] {
    let mut cuts: [i32; 8] =
        std::array::from_fn(|n| if n % 2 == 0 { floor(edges[n / 2]) } else { ceil(edges[n / 2]) });
    cuts.sort_unstable();
    cuts.map(|cut| cut.clamp(least, most))
}
