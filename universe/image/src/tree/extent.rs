//! The box of a turned or flipped image, which comes from its shapes and not from its old box.

use std::slice;
use std::sync::Arc;

use foldhash::HashMap;
use universe_base::posn::Posn;

use super::{Content, Effect, Fingerprint, Geometry, Image, Matrix, Node, Part, Rect};

/// A group that is being measured.
struct OpenGroup<'a> {
    node: &'a Node,
    /// Where to remember the result, if other groups share this one.
    key: Option<Fingerprint>,
    at: Posn,
    matrix: Matrix,
    inner_matrix: Matrix,
    parts: slice::Iter<'a, Part>,
    so_far: Rect,
}

impl<'a> OpenGroup<'a> {
    fn new(node: &'a Node, effect: Effect, parts: &'a [Part], at: Posn, matrix: Matrix) -> Self {
        let inner_matrix = match effect {
            Effect::Transform(step) => matrix.after(step.matrix()),
            _ => matrix,
        };
        let (parts, so_far) = (parts.iter(), Rect::NOTHING);
        OpenGroup { node, key: None, at, matrix, inner_matrix, parts, so_far }
    }

    /// Its bounds about its own origin, once all its parts are measured.
    fn bounds(&self) -> Rect {
        match self.node.content {
            Content::Group(Effect::Crop, _) => {
                self.so_far.intersect(self.matrix.bounds(self.node.layout.size))
            }
            _ => self.so_far,
        }
    }
}

/// The bounds of `image`'s shapes under `matrix`. A shared part is measured once for each angle.
pub(crate) fn extent(Image(root): &Image, matrix: Matrix) -> Rect {
    let mut group = match &root.content {
        Content::Shape(shape) => return shape.geometry.extent(matrix),
        Content::Group(effect, parts) => {
            OpenGroup::new(root, *effect, parts.as_slice(), Posn::default(), matrix)
        }
    };
    let mut known: HashMap<Fingerprint, Rect> = HashMap::default();
    let mut outer_groups: Vec<OpenGroup> = Vec::new();
    loop {
        let Some(Part { image: Image(node), at }) = group.parts.next() else {
            let Some(mut outer) = outer_groups.pop() else { return group.bounds() };
            if let Some(key) = group.key {
                known.insert(key, group.bounds());
            }
            outer.so_far = outer.so_far.union(group.bounds().shifted(group.at));
            group = outer;
            continue;
        };
        let (at, matrix) = (group.matrix.apply(*at), group.inner_matrix);
        let bounds = match &node.content {
            Content::Shape(shape) => shape.geometry.extent(matrix),
            Content::Group(effect, parts) => {
                let key = (Arc::strong_count(node) > 1).then(|| key(node, matrix));
                let Some(bounds) = key.and_then(|key| known.get(&key)) else {
                    let inner = OpenGroup::new(node, *effect, parts.as_slice(), at, matrix);
                    outer_groups.push(group);
                    group = OpenGroup { key, ..inner };
                    continue;
                };
                *bounds
            }
        };
        group.so_far = group.so_far.union(bounds.shifted(at));
    }
}

/// The same turns in another order differ in their last bits, which this leaves out.
fn key(node: &Node, Matrix { x, y }: Matrix) -> Fingerprint {
    let size = (x.length() + y.length()) as f32;
    let shape = [x.x, x.y, y.x, y.y].map(|entry| (entry / f64::from(size) * 1e12).round() as i64);
    node.fingerprint.and(Fingerprint::of((shape, size.to_bits())))
}

impl Geometry {
    /// As Racket measures: pens and bulges don't count, and a line takes one pixel more.
    pub fn extent(&self, matrix: Matrix) -> Rect {
        let line = |start, end| {
            let rect = Rect::between(matrix.apply(start), matrix.apply(end));
            Rect { right: rect.right + 1.0, bottom: rect.bottom + 1.0, ..rect }
        };
        match self {
            Geometry::Rectangle(size) => matrix.bounds(*size),
            Geometry::Text(text) => matrix.bounds(text.extent),
            Geometry::Bitmap(bitmap) => matrix.bounds(bitmap.size()),
            Geometry::Line(start, end) => line(*start, *end),
            Geometry::Curve(curve) => line(curve.ends[0], curve.ends[1]),
            Geometry::Polygon(polygon) => Rect::around(
                polygon.corners.iter().map(|corner| matrix.apply(corner.posn() + polygon.shift)),
            ),
            Geometry::Ellipse(size) => {
                let Matrix { x, y } = matrix.after(Matrix::scaling(size.x / 2.0, size.y / 2.0));
                let reach = Posn { x: x.x.hypot(y.x), y: x.y.hypot(y.y) };
                Rect::between(-reach, reach).shifted(x + y)
            }
            Geometry::Wedge { center, radius, degrees } => {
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
