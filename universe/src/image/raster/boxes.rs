//! Upright rectangles and their outlines, which need no scanning.

use super::area::{Area, ceil, floor};
use super::blend::{Surface, fade};
use super::walk::Mark;
use crate::image::style::{Paint, PenJoin, PenStyle};
use crate::image::tree::{Form, Rect, snap};

/// A rectangle, perhaps with a hole.
pub(super) struct Ring {
    outer: Rect,
    hole: Option<Rect>,
}

impl Ring {
    /// What `mark` paints, if that is a ring.
    pub fn of(mark: &Mark) -> Option<Ring> {
        let (setting, lens) = (&mark.setting, &mark.setting.lens);
        let Form::Rectangle(size) = mark.shape.form else { return None };
        if !lens.matrix.is_upright() || setting.clip.polygon.is_some() {
            return None;
        }
        let rect = lens.matrix.bounds(size).shifted(mark.at);
        let visible = |rect| setting.enlarge(rect).intersect(setting.clip.rect);
        let Some(pen) = mark.shape.paint.pen(lens.pen_factor()) else {
            return Some(Ring { outer: visible(rect), hole: None });
        };
        let middle = if let Paint::Hairline(_) = mark.shape.paint { rect.map(snap) } else { rect };
        if pen.join != PenJoin::Miter || pen.style != PenStyle::Solid || middle.is_empty() {
            return None;
        }
        let hole = Some(visible(middle.grown(-pen.width / 2.0))).filter(|hole| !hole.is_empty());
        Some(Ring { outer: visible(middle.grown(pen.width / 2.0)), hole })
    }

    /// Whether it covers every pixel of `area` in full.
    pub fn covers(&self, area: Area) -> bool {
        self.hole.is_none() && Area::covered_by(self.outer).contains(area)
    }

    pub fn paint(&self, ink: u32, area: Area, surface: &mut Surface) {
        if self.outer.is_empty() {
            return;
        }
        let (touched, hole) = (Area::touched_by(self.outer), self.hole.map(Area::touched_by));
        if touched.rect() == self.outer && hole.map(Area::rect) == self.hole {
            return paint_whole_pixels(touched, hole, ink, area, surface);
        }
        // Between these cuts all pixels are covered alike.
        let (outer, hole) = (self.outer, self.hole.unwrap_or(self.outer));
        let columns = cuts([outer.left, hole.left, hole.right, outer.right], area.left, area.right);
        let rows = cuts([outer.top, hole.top, hole.bottom, outer.bottom], area.top, area.bottom);
        for &[top, bottom] in rows.array_windows().filter(|[top, bottom]| top < bottom) {
            for &[left, right] in columns.array_windows().filter(|[left, right]| left < right) {
                let pixel = Area { left, top, right: left + 1, bottom: top + 1 }.rect();
                let share =
                    |rect: Rect| rect.intersect(pixel).size().x * rect.intersect(pixel).size().y;
                let cover = (share(outer) - self.hole.map_or(0.0, share)) * 255.0 + 0.500_001;
                surface.fill(Area { left, top, right, bottom }, fade(ink, cover as u8));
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

fn paint_whole_pixels(
    outer: Area,
    hole: Option<Area>,
    ink: u32,
    area: Area,
    surface: &mut Surface,
) {
    let Some(hole) = hole else { return surface.fill(outer.intersect(area), ink) };
    for side in [
        Area { bottom: hole.top, ..outer },
        Area { left: outer.left, right: hole.left, ..hole },
        Area { left: hole.right, right: outer.right, ..hole },
        Area { top: hole.bottom, ..outer },
    ] {
        surface.fill(side.intersect(area), ink);
    }
}
