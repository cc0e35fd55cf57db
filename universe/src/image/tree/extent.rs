//! The box of a turned or flipped image, which comes from its shapes and not from its old box.

use std::slice;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Content, Effect, Fingerprint, Form, Image, Matrix, Node, Part, Rect};
use crate::posn::Posn;

/// A group that is being measured.
struct Open<'a> {
    node: &'a Node,
    /// Where to remember the result, if other groups share this one.
    key: Option<Fingerprint>,
    at: Posn,
    matrix: Matrix,
    inner_matrix: Matrix,
    parts: slice::Iter<'a, Part>,
    so_far: Rect,
}

/// The bounds of `image`'s shapes under `matrix`. A shared part is measured once for each angle.
pub(crate) fn extent(image: &Image, matrix: Matrix) -> Rect {
    let mut known: HashMap<Fingerprint, Rect> = HashMap::default();
    let mut stack: Vec<Open> = Vec::new();
    let mut next = Some((image, Posn::default(), matrix));
    loop {
        let measured = match next {
            Some((Image(node), at, matrix)) => match &node.content {
                Content::Shape(shape) => Some(shape.form.extent(matrix).shifted(at)),
                Content::Group(effect, parts) => {
                    let key = (Arc::strong_count(node) > 1).then(|| key(node, matrix));
                    let found = key.and_then(|key| known.get(&key)).map(|rect| rect.shifted(at));
                    if found.is_none() {
                        let inner_matrix = match effect {
                            Effect::Warp(warp) => matrix.after(warp.matrix()),
                            _ => matrix,
                        };
                        let (parts, so_far) = (parts.as_slice().iter(), Rect::NOTHING);
                        stack.push(Open { node, key, at, matrix, inner_matrix, parts, so_far });
                    }
                    found
                }
            },
            None => stack.pop().map(|mut group| {
                if let Content::Group(Effect::Crop, _) = group.node.content {
                    group.so_far =
                        group.so_far.intersect(group.matrix.bounds(group.node.layout.size));
                }
                known.extend(group.key.map(|key| (key, group.so_far)));
                group.so_far.shifted(group.at)
            }),
        };
        let measured = measured.unwrap_or(Rect::NOTHING);
        let Some(group) = stack.last_mut() else { return measured };
        group.so_far = group.so_far.union(measured);
        next = group
            .parts
            .next()
            .map(|part| (&part.image, group.matrix.apply(part.at), group.inner_matrix));
    }
}

/// The same turns in another order differ in their last bits, which this leaves out.
fn key(node: &Node, Matrix { x, y }: Matrix) -> Fingerprint {
    let size = (x.length() + y.length()) as f32;
    let shape = [x.x, x.y, y.x, y.y].map(|entry| (entry / f64::from(size) * 1e12).round() as i64);
    node.fingerprint.and(Fingerprint::of((shape, size.to_bits())))
}

impl Form {
    /// As Racket measures: pens and bulges don't count, and a line takes one pixel more.
    pub fn extent(&self, matrix: Matrix) -> Rect {
        let line = |start, end| {
            let rect = Rect::between(matrix.apply(start), matrix.apply(end));
            Rect { right: rect.right + 1.0, bottom: rect.bottom + 1.0, ..rect }
        };
        match self {
            Form::Rectangle(size) => matrix.bounds(*size),
            Form::Text(letters) => matrix.bounds(letters.extent),
            Form::Bitmap(bitmap) => matrix.bounds(bitmap.size()),
            Form::Line(start, end) => line(*start, *end),
            Form::Curve(curve) => line(curve.ends[0], curve.ends[1]),
            Form::Polygon(polygon) => Rect::around(
                polygon.corners.iter().map(|corner| matrix.apply(corner.posn() + polygon.shift)),
            ),
            Form::Ellipse(size) => {
                let Matrix { x, y } = matrix.after(Matrix::scaling(size.x / 2.0, size.y / 2.0));
                let reach = Posn { x: x.x.hypot(y.x), y: x.y.hypot(y.y) };
                Rect::between(-reach, reach).shifted(x + y)
            }
            Form::Wedge { center, radius, degrees } => {
                let axes @ Matrix { x, y } = matrix.times(*radius);
                let outermost = [(-y.x).atan2(x.x), (-y.y).atan2(x.y)].map(f64::to_degrees);
                let angles = outermost.into_iter().flat_map(|angle| [angle, angle + 180.0]);
                let angles = angles
                    .filter(|angle| angle.rem_euclid(360.0) <= *degrees)
                    .chain([0.0, *degrees]);
                let edge = angles.map(|angle| axes.apply(Matrix::turning(angle).x));
                Rect::around(edge.chain([Posn::default()])).shifted(matrix.apply(*center))
            }
        }
    }
}
