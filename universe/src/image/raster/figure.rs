//! Places a shape's outline, and names it so that its coverage is found again wherever it moves.

use super::area::{Area, on_grid};
use super::blend::Shades;
use super::covers::{Covers, Stamp};
use super::outline::Outline;
use super::walk::Mark;
use crate::image::style::Paint;
use crate::image::tree::{Fingerprint, Form, Path, Rect, stroke};
use crate::posn::Posn;

/// Within this many pixels of an origin, tiny-skia's `f32` is exact enough to follow with a pen.
const VAST: f64 = (1 << 18) as f64;

/// Shows `visit` the parts of `area` that `mark`'s shape covers.
pub(super) fn shape_parts(
    covers: &mut Covers,
    mark: &Mark,
    area: Area,
    visit: impl FnMut(Area, Shades),
) {
    let lens = &mark.setting.lens;
    let trace = |at| {
        let mut path = Path::default();
        mark.shape.trace(at, lens, &mut path);
        path
    };
    let figure = match (mark.shape.paint, &mark.shape.form) {
        // Snapping changes the outline as it moves, but only among a few.
        (Paint::Hairline(_), _) => {
            let anchor = Posn { x: mark.at.x.floor(), y: mark.at.y.floor() };
            let at = mark.at - anchor;
            Figure { name: trace(at).fingerprint(), anchor, at }
        }
        (_, Form::Ellipse(_)) if !lens.turned => {
            Figure { name: mark.shape.outline, anchor: mark.at, at: Posn::default() }
        }
        // Equal shapes have the same corner, however they were turned into place.
        (_, form) => {
            let corner = form.extent(lens.matrix).origin();
            Figure { name: mark.shape.outline, anchor: mark.at + corner, at: -corner }
        }
    };
    figure.parts(covers, mark, area, trace, visit);
}

/// A path that belongs to a mark.
pub(super) struct Figure {
    /// Stands for the path and its pen.
    pub name: Fingerprint,
    /// The point of the scene that moves onto a grid finer than pixels, and takes the path along.
    pub anchor: Posn,
    /// The path's origin, from the anchor.
    pub at: Posn,
}

impl Figure {
    /// Shows `visit` the parts of `area` that are covered. `trace` gives the path for an origin.
    #[inline]
    pub fn parts(
        mut self,
        covers: &mut Covers,
        mark: &Mark,
        area: Area,
        trace: impl Fn(Posn) -> Path,
        visit: impl FnMut(Area, Shades),
    ) {
        let (setting, size) = (&*mark.setting, mark.node.layout.size);
        let zoom = setting.zoom;
        let vast = (size.x + size.y + mark.node.spill) * setting.lens.stretch * zoom > VAST;
        if vast {
            let at = self.anchor + self.at;
            let name = self.name.posn(at).and(setting.fingerprint);
            self = Figure { name, anchor: Posn::default(), at };
        }
        // A line is all edge, so it needs finer shades and places than a filled shape.
        let (fineness, halvings) =
            if let Paint::Fill(_) = mark.shape.paint { (1, 2) } else { (2, 3) };
        let (origin, shift) = on_grid(self.anchor * zoom, halvings);
        let mut key =
            Fingerprint::of((self.name, setting.look, shift.x.to_bits(), shift.y.to_bits()));
        let crop = setting.clip.polygon_across(mark.area).map(|corners| {
            // Without their last bits, they stay the same while the crop and the shape move as one.
            let steady = |x: f64| (x * 1_048_576.0).round() / 1_048_576.0 + 0.0;
            let from_anchor = corners.iter().map(|&corner| corner - self.anchor * zoom);
            from_anchor
                .map(|it| Posn { x: steady(it.x), y: steady(it.y) } + shift)
                .collect::<Vec<_>>()
        });
        key = crop.iter().flatten().copied().fold(key, Fingerprint::posn);

        let outline = || {
            let mut path = trace(self.at);
            if let Some(pen) = mark.shape.paint.pen(setting.lens.pen_factor()) {
                if vast {
                    let seen = setting.clip.rect.map(|edge| edge / zoom);
                    path = near(&path, seen.grown(Paint::Stroke(pen).reach() + 1.0), zoom);
                }
                path = stroke(&path, pen, zoom);
            }
            let outline = Outline::filling(&path, zoom, shift);
            if let Some(corners) = &crop { outline.within(corners) } else { outline }
        };
        Stamp { key, origin, fineness }.parts(covers, area, outline, visit);
    }
}

/// `path`, but following the sides of `rect` wherever it would leave it.
fn near(path: &Path, rect: Rect, zoom: f64) -> Path {
    let mut near = Path::default();
    for line in path.polylines(0.1 / zoom) {
        near.add_polyline(&line.within_rect(rect));
    }
    near
}
