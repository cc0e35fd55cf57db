//! What a pen covers as it follows a path, worked out by tiny-skia.

use tiny_skia::{LineCap, LineJoin, PathBuilder, PathSegment, Point, Stroke, StrokeDash};
use universe_base::posn::{Posn, make_posn};

use super::{Path, Step};
use crate::style::{Pen, PenCap, PenJoin};

/// The outline of what `pen` covers, exact enough to be enlarged by `zoom`.
pub(crate) fn stroke(path: &Path, pen: Pen, zoom: f64) -> Path {
    let mut outline = Path::default();
    let Some(stroked) = stroked(path, pen, 4.0 * zoom as f32) else { return outline };
    let posn = |point: Point| make_posn(point.x, point.y);
    for segment in stroked.segments() {
        match segment {
            PathSegment::MoveTo(point) => outline.0.push(Step::Move(posn(point))),
            PathSegment::LineTo(point) => outline.0.push(Step::Line(posn(point))),
            PathSegment::QuadTo(control, end) => outline.add_quadratic(posn(control), posn(end)),
            PathSegment::CubicTo(b, c, end) => outline.0.push(Step::Curve([b, c, end].map(posn))),
            PathSegment::Close => outline.0.push(Step::Close),
        }
    }
    outline
}

fn stroked(path: &Path, pen: Pen, resolution: f32) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    let narrow = |point: Posn| (point.x as f32, point.y as f32);
    for step in &path.0 {
        match *step {
            Step::Move(to) => builder.move_to(to.x as f32, to.y as f32),
            Step::Line(to) => builder.line_to(to.x as f32, to.y as f32),
            Step::Curve(points) => {
                let [b, c, end] = points.map(narrow);
                builder.cubic_to(b.0, b.1, c.0, c.1, end.0, end.1);
            }
            Step::Close => builder.close(),
        }
    }
    let mut path = builder.finish()?;
    if let Some((lengths, offset)) = pen.dashes() {
        let lengths = lengths.into_iter().map(|length| length as f32).collect();
        path = path.dash(&StrokeDash::new(lengths, offset as f32)?, resolution)?;
    }
    let stroke = Stroke {
        width: pen.width as f32,
        miter_limit: Pen::MITER_LIMIT as f32,
        line_cap: match pen.cap {
            PenCap::Round => LineCap::Round,
            PenCap::Projecting => LineCap::Square,
            PenCap::Butt => LineCap::Butt,
        },
        line_join: match pen.join {
            PenJoin::Round => LineJoin::Round,
            PenJoin::Bevel => LineJoin::Bevel,
            PenJoin::Miter => LineJoin::Miter,
        },
        dash: None,
    };
    path.stroke(&stroke, resolution)
}
