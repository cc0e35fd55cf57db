//! Flattens a tree, without recursion, into the shapes that can be seen, from the bottom up.

use std::sync::Arc;

use universe_base::posn::Posn;

use super::area::Area;
use super::clip::Clip;
use super::seams::{Joins, Seams};
use crate::style::Paint;
use crate::tree::{
    Content, Effect, Fingerprint, Geometry, Image, Node, Part, Rect, Shape, Transform,
};

/// What the groups above a shape do to it.
pub(crate) struct Context {
    pub transform: Transform,
    /// In pixels of the surface.
    pub clip: Clip,
    /// Pixels of the surface to one of the scene.
    pub zoom: f64,
    /// Stands for the transform and the zoom.
    pub transform_key: Fingerprint,
    /// Stands for all of it.
    pub fingerprint: Fingerprint,
    /// The origin and the size of the turned crop that made it. A scene repeats its crop for each
    /// image that is placed on it.
    turned_crop: Option<[Posn; 2]>,
}

/// One shape, in its place.
#[derive(Clone)]
pub(crate) struct PlacedShape<'a> {
    pub node: &'a Node,
    pub shape: &'a Shape,
    /// The shape's origin in the scene.
    pub at: Posn,
    pub context: Arc<Context>,
    /// It paints nothing outside this.
    pub area: Area,
    pub joins: Joins,
}

/// The parts of a group that are yet to be visited.
#[derive(Clone)]
struct Pending<'a> {
    parts: &'a [Part],
    at: Posn,
    outer: Arc<Context>,
    /// Differs from `outer` in a transform, whose parts are placed from outside and drawn from inside.
    inner: Option<Arc<Context>>,
}

#[derive(Clone)]
pub(crate) struct VisibleShapes<'a> {
    first: Option<(&'a Node, Posn, Arc<Context>)>,
    stack: Vec<Pending<'a>>,
    /// A group to stop at, and then that group in its place.
    stop: Option<Fingerprint>,
    stopped_at: Option<Subtree<'a>>,
    pub(super) seams: Seams,
}

/// One group, in its place.
#[derive(Clone)]
pub(super) struct Subtree<'a> {
    pub node: &'a Node,
    at: Posn,
    context: Arc<Context>,
    /// It paints nothing outside this.
    pub area: Area,
    /// Stands for all but the node that its pixels depend on.
    pub place: Fingerprint,
}

impl Context {
    fn new(transform: Transform, clip: Clip, zoom: f64) -> Context {
        let transform_key = transform.fingerprint().number(zoom);
        Context {
            turned_crop: None,
            fingerprint: transform_key.and(clip.fingerprint()),
            transform,
            clip,
            zoom,
            transform_key,
        }
    }

    /// An upright rectangle of the scene, on the surface.
    ///
    /// Under a zoom its edges move to whole pixels, or seams would show between neighbours.
    pub fn enlarge(&self, rect: Rect) -> Rect {
        if self.zoom == 1.0 {
            return rect;
        }
        let exact = rect.map(|edge| edge * self.zoom);
        let sharp = exact.map(|edge| (edge + 1e-6).round());
        if sharp.is_empty() { exact } else { sharp }
    }

    fn cropped(self: Arc<Self>, at: Posn, size: Posn, bounds: Rect) -> Arc<Context> {
        let Context { transform, zoom, .. } = *self;
        if transform.matrix.is_upright() {
            let rect = self.enlarge(bounds);
            if rect.contains(self.clip.rect) {
                return self;
            }
            return Arc::new(Context::new(transform, self.clip.within_rect(rect), zoom));
        }
        let turned_crop = Some([at, size]);
        if self.turned_crop == turned_crop {
            return self;
        }
        let corners =
            Rect::of_size(size).corners().map(|it| (at + transform.matrix.apply(it)) * zoom);
        Arc::new(Context {
            turned_crop,
            ..Context::new(transform, self.clip.within_corners(corners), zoom)
        })
    }
}

impl<'a> VisibleShapes<'a> {
    /// The shapes that show in `view`, once `image` is enlarged by `zoom`.
    pub fn new(image: &'a Image, view: Area, zoom: f64) -> VisibleShapes<'a> {
        let context = Context::new(Transform::IDENTITY, Clip::upright(view.rect()), zoom);
        VisibleShapes::from(&image.0, Posn::default(), Arc::new(context))
    }

    pub(super) fn of(subtree: &Subtree<'a>) -> VisibleShapes<'a> {
        VisibleShapes::from(subtree.node, subtree.at, subtree.context.clone())
    }

    fn from(node: &'a Node, at: Posn, context: Arc<Context>) -> VisibleShapes<'a> {
        let first = Some((node, at, context));
        VisibleShapes {
            first,
            stack: Vec::new(),
            stop: None,
            stopped_at: None,
            seams: Seams::default(),
        }
    }

    /// Makes the shapes end before the first group with this fingerprint.
    pub(super) fn stopping_at(self, stop: Option<Fingerprint>) -> VisibleShapes<'a> {
        VisibleShapes { stop, ..self }
    }

    /// The group that the shapes ended at, if any. They now go on after it, to the very end.
    pub(super) fn take_subtree(&mut self) -> Option<Subtree<'a>> {
        self.stop = None;
        self.stopped_at.take()
    }

    /// Makes the shapes go on with those of the group that they ended at.
    pub(super) fn enter(&mut self, subtree: Subtree<'a>) {
        self.first = Some((subtree.node, subtree.at, subtree.context));
    }

    /// A shape is placed at once. A group leaves its parts for later.
    fn visit(
        &mut self,
        node: &'a Node,
        at: Posn,
        context: Arc<Context>,
    ) -> Option<PlacedShape<'a>> {
        /// How far a thin outline, snapped and with a sharp tip, can lie from its shape.
        const THIN_REACH: f64 = 6.0;
        /// Of anything smaller than this, in pixels, only the top part is drawn.
        const TINY: f64 = 1.0 / 16.0;

        let Context { transform, clip, zoom, .. } = &*context;
        let bounds = transform.matrix.bounds(node.layout.size).shifted(at);
        let reach = bounds.grown(node.overhang * transform.stretch);
        let visible = |margin: f64| {
            let slack = if *zoom == 1.0 { 0.0 } else { 1.0 };
            reach.grown(margin).map(|edge| edge * zoom).grown(slack).intersect(clip.rect)
        };
        let (effect, mut parts) = match &node.content {
            Content::Shape(shape) => {
                let visible = visible(match (&shape.geometry, shape.paint) {
                    (Geometry::Text(_) | Geometry::Bitmap(_), _) => 1.0,
                    (_, Paint::Fill(_)) => 0.0,
                    (Geometry::Rectangle(_), _) if transform.matrix.is_upright() => 1.0 + 1e-6,
                    _ => THIN_REACH,
                });
                if visible.is_empty() {
                    return None;
                }
                // Under a zoom, rectangles lie on whole pixels.
                let is_tile = matches!(
                    (&shape.geometry, shape.paint),
                    (Geometry::Rectangle(_), Paint::Fill(color)) if color.alpha == 255
                ) && *zoom == 1.0
                    && transform.matrix.is_upright();
                let joins = match is_tile {
                    true => self.seams.add(visible, bounds.size(), shape.paint.color()),
                    false => Joins::default(),
                };
                let area = Area::touched_by(visible);
                return Some(PlacedShape { node, shape, at, context, area, joins });
            }
            Content::Group(effect, parts) => (effect, parts.as_slice()),
        };
        if visible(THIN_REACH).is_empty() {
            return None;
        }
        if self.stop == Some(node.fingerprint) {
            let inside = match effect {
                Effect::Crop => context.clone().cropped(at, node.layout.size, bounds),
                _ => context.clone(),
            };
            let area = Area::touched_by(visible(THIN_REACH).intersect(inside.clip.rect));
            let place = inside.fingerprint.posn(at).and(area.fingerprint());
            self.stopped_at = Some(Subtree { node, at, context, area, place });
            return None;
        }
        if reach.size().x.max(reach.size().y) * zoom < TINY {
            parts = &parts[parts.len() - 1..];
        }
        let (outer, inner) = match effect {
            Effect::Stack(_) => (context, None),
            Effect::Crop => (context.cropped(at, node.layout.size, bounds), None),
            Effect::Transform(step) => {
                let inner = Context::new(transform.with(*step), clip.clone(), *zoom);
                (context, Some(Arc::new(inner)))
            }
        };
        self.stack.push(Pending { parts, at, outer, inner });
        None
    }
}

impl<'a> Iterator for VisibleShapes<'a> {
    type Item = PlacedShape<'a>;

    fn next(&mut self) -> Option<PlacedShape<'a>> {
        let mut placed =
            self.first.take().and_then(|(node, at, context)| self.visit(node, at, context));
        while placed.is_none() && self.stopped_at.is_none() {
            let group = self.stack.last_mut()?;
            let (part, rest) = group.parts.split_first()?;
            let at = group.at + group.outer.transform.matrix.apply(part.at);
            group.parts = rest;
            let context = match rest {
                [] => self.stack.pop().map(|group| group.inner.unwrap_or(group.outer))?,
                _ => group.inner.as_ref().unwrap_or(&group.outer).clone(),
            };
            placed = self.visit(&part.image.0, at, context);
        }
        placed
    }
}
