//! Keeps the pixels of a picture that grows from frame to frame, such as a painting.
//!
//! When the tree gets deeper, its deepest part is compared with that of the last time. What they
//! share is drawn into a layer, once, and from then on only what lies on top of it is walked.

use std::sync::Arc;

use super::area::Area;
use super::frame::{Frame, Layer};
use super::painter::{Caches, Painter};
use super::seams::Edges;
use super::surface::Surface;
use super::walk::{Subtree, VisibleShapes};
use crate::tree::{Content, Fingerprint, Image, Node};

/// A tree that is less deep is quick to draw again.
const LEAST_DEPTH: u32 = 32;

#[derive(Default)]
pub(super) struct LayerKeeper {
    kept: Option<Kept>,
    last_depth: u32,
    /// The last picture that was deeper than the one before it.
    last_grown: Option<Image>,
    /// What lay under its shared part. While that keeps changing, a layer would be no use.
    last_ground: Option<Fingerprint>,
    /// The parts of the layer that this frame drew on.
    changes: Vec<Area>,
}

struct Kept {
    layer: Layer,
    /// The part of the tree that the layer shows, and its place with all that lies under it.
    node: Fingerprint,
    ground: Fingerprint,
}

impl LayerKeeper {
    /// Lists the shapes of `picture`, with a layer in place of those that it can stand for.
    /// Also gives the areas in which that layer has changed.
    pub fn frame<'a>(
        &'a mut self,
        picture: &'a Image,
        (view, zoom): (Area, f64),
        expected_shapes: usize,
        caches: &mut Caches,
    ) -> (Frame<'a>, &'a [Area]) {
        self.changes.clear();
        let shared = self.shared_with_last_growth(picture);
        let wanted = shared.or(self.kept.as_ref().map(|kept| kept.node));
        let shapes = VisibleShapes::new(picture, view, zoom).stopping_at(wanted);
        let (mut frame, subtree) = Frame::start(shapes, expected_shapes);
        let Some(subtree) = subtree else {
            self.kept = None;
            return (frame, &[]);
        };

        let ground = frame.ground_of(&subtree);
        let old = self.kept.take().filter(|_| !subtree.area.is_empty());
        self.kept = old.and_then(|old| self.reuse(old, &frame, &subtree, caches));
        let is_steady = shared.is_some() && self.last_ground.replace(ground) == Some(ground);
        if is_steady && self.kept.is_none() && !subtree.area.is_empty() {
            self.kept = Some(draw_afresh(&frame, &subtree, view, caches));
        }
        frame.finish(subtree, self.kept.as_ref().map(|kept| &kept.layer));
        (frame, &self.changes)
    }

    /// If `picture` has grown, the largest part that it shares with the last one that did.
    fn shared_with_last_growth(&mut self, picture: &Image) -> Option<Fingerprint> {
        let depth = picture.0.depth;
        if depth <= std::mem::replace(&mut self.last_depth, depth) || depth < LEAST_DEPTH {
            return None;
        }
        let last = self.last_grown.replace(picture.clone())?;
        let (mut new, mut old) = (&*picture.0, &*last.0);
        while new.depth >= LEAST_DEPTH && new.fingerprint != old.fingerprint {
            if new.depth >= old.depth {
                new = deepest_part(new)?;
            } else {
                old = deepest_part(old)?;
            }
        }
        (new.depth >= LEAST_DEPTH).then_some(new.fingerprint)
    }

    /// The `old` layer brought up to `subtree`, if that is the same or starts with it.
    fn reuse(
        &mut self,
        mut old: Kept,
        below: &Frame,
        subtree: &Subtree,
        caches: &mut Caches,
    ) -> Option<Kept> {
        let mut shapes = VisibleShapes::of(subtree).stopping_at(Some(old.node));
        if shapes.next().is_some() || below.ground_of(&shapes.take_subtree()?) != old.ground {
            return None;
        }
        let Layer { pixels, view, area, edges, .. } = &mut old.layer;
        shapes.seams = below.seams_above(std::mem::take(Arc::make_mut(edges)));
        let mut surface = Surface::opaque(pixels, view.width());
        let mut painter = Painter::new(caches, subtree.area, &mut surface);
        for uncovered in subtree.area.without(*area) {
            below.draw(uncovered, &mut painter);
        }
        for placed in shapes.by_ref() {
            painter.add(&placed, subtree.area);
            self.changes.push(placed.area.intersect(subtree.area));
        }
        painter.finish();
        (*area, *edges) = (subtree.area, Arc::new(shapes.seams.own));
        Some(Kept { node: subtree.node.fingerprint, ground: below.ground_of(subtree), ..old })
    }
}

fn draw_afresh(below: &Frame, subtree: &Subtree, view: Area, caches: &mut Caches) -> Kept {
    let (node, ground) = (subtree.node.fingerprint, below.ground_of(subtree));
    let mut pixels = vec![0; view.pixel_count()];
    let mut surface = Surface::opaque(&mut pixels, view.width());
    let mut painter = Painter::new(caches, subtree.area, &mut surface);
    below.draw(subtree.area, &mut painter);
    let mut shapes = VisibleShapes::of(subtree);
    shapes.seams = below.seams_above(Edges::default());
    for placed in shapes.by_ref() {
        painter.add(&placed, subtree.area);
    }
    painter.finish();
    let name = Fingerprint::of(caches.tiles.frame_number);
    let edges = Arc::new(shapes.seams.own);
    Kept { layer: Layer { pixels, view, area: subtree.area, name, edges }, node, ground }
}

fn deepest_part(node: &Node) -> Option<&Node> {
    let Content::Group(_, parts) = &node.content else { return None };
    parts.as_slice().iter().map(|part| &*part.image.0).max_by_key(|part| part.depth)
}
