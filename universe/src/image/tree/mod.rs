//! What an image is made of: a shared tree whose leaves are shapes.

mod extent;
mod fingerprint;
mod form;
mod lens;
mod letters;
mod path;
mod polygon;
mod polyline;
mod rect;
mod room;
mod stroke;

use std::sync::Arc;

pub(crate) use extent::extent;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use form::{Bitmap, Curve, Form, Shape, snap};
pub(crate) use lens::{Lens, Matrix, Warp};
pub(crate) use letters::{Letters, trace_glyph};
pub(crate) use path::{Path, Step};
pub(crate) use polygon::{Call, Polygon};
pub use polygon::{PulledPoint, make_pulled_point};
pub(crate) use polyline::{Polyline, depths};
pub(crate) use rect::Rect;
pub(crate) use room::curve_bounds;
pub(crate) use stroke::stroke;

use super::style::{Paint, XPlace, YPlace};
use crate::posn::Posn;

/// A picture. It never changes: functions such as [`overlay`](crate::overlay) make new ones.
///
/// Cloning an image is cheap, because the copies share their parts. Two images are `==` when they
/// have the same size, pinhole and pixels, however they were made.
///
/// ```
/// let tile = square(30, Solid, TEAL);
/// let image = beside([tile.clone(), tile]);
/// assert_eq!(image, rectangle(60, 30, Solid, TEAL));
#[doc = shown!(image)]
#[derive(Clone)]
#[must_use = "an image function makes a new image, and changes nothing"]
pub struct Image(pub(crate) Arc<Node>);

pub(crate) struct Node {
    pub layout: Layout,
    /// How far outside its box the image may paint.
    pub spill: f64,
    /// Equal for trees that are built alike.
    pub fingerprint: Fingerprint,
    depth: u32,
    pub content: Content,
}

/// What other images line up with. The box runs from the origin to `size`.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub size: Posn,
    pub baseline: f64,
    pub pinhole: Option<Posn>,
}

pub(crate) enum Content {
    Shape(Shape),
    Group(Effect, Parts),
}

/// What a group does to its parts.
#[derive(Clone, Copy)]
pub(crate) enum Effect {
    /// Only draws them. The arrangement is kept for `Debug`.
    Stack(Arrangement),
    /// Cuts off what lies outside the group's box.
    Crop,
    /// Warps each about its own origin.
    Warp(Warp),
}

#[derive(Clone, Copy)]
pub(crate) enum Arrangement {
    Overlay(XPlace, YPlace),
    Beside(YPlace),
    Above(XPlace),
    Free,
}

/// A group's parts from the bottom up. Most groups are small, and need no allocation of their own.
pub(crate) enum Parts {
    One([Part; 1]),
    Two([Part; 2]),
    Many(Vec<Part>),
}

pub(crate) struct Part {
    pub image: Image,
    /// Where its origin lies in the group.
    pub at: Posn,
}

impl Layout {
    pub fn of_size(size: Posn) -> Layout {
        Layout { size, baseline: size.y, pinhole: None }
    }
}

impl Parts {
    pub fn as_slice(&self) -> &[Part] {
        match self {
            Parts::One(parts) => parts,
            Parts::Two(parts) => parts,
            Parts::Many(parts) => parts,
        }
    }

    pub fn as_mut_slice(&mut self) -> &mut [Part] {
        match self {
            Parts::One(parts) => parts,
            Parts::Two(parts) => parts,
            Parts::Many(parts) => parts,
        }
    }
}

impl Image {
    pub(crate) fn shape(layout: Layout, form: Form, paint: Paint) -> Image {
        let shape = Shape::new(form, paint);
        let (spill, fingerprint) = (shape.spill(), shape.fingerprint());
        Image(Arc::new(Node {
            layout,
            spill,
            fingerprint,
            depth: 0,
            content: Content::Shape(shape),
        }))
    }

    pub(crate) fn group(layout: Layout, effect: Effect, parts: Parts) -> Image {
        let (mut fingerprint, stretch) = match effect {
            Effect::Stack(_) => (Fingerprint::of("stack"), 1.0),
            Effect::Crop => (Fingerprint::of("crop").posn(layout.size), 1.0),
            Effect::Warp(warp) => (Fingerprint::of("warp").matrix(warp.matrix()), warp.stretch()),
        };
        let (mut spill, mut depth) = (0.0_f64, 0);
        for Part { image: Image(node), at } in parts.as_slice() {
            fingerprint = fingerprint.and(node.fingerprint).posn(*at);
            spill = spill.max(node.spill * stretch);
            depth = depth.max(node.depth.saturating_add(1));
        }
        let content = Content::Group(effect, parts);
        Image(Arc::new(Node { layout, spill, fingerprint, depth, content }))
    }

    pub(crate) fn layout(&self) -> Layout {
        self.0.layout
    }

    pub(crate) fn size(&self) -> Posn {
        self.0.layout.size
    }

    pub(crate) fn at(self, at: Posn) -> Part {
        Part { image: self, at }
    }
}

impl Node {
    /// Moves the parts to `orphans`, if dropping them in place could overflow the stack.
    fn give_up_deep_parts(&mut self, orphans: &mut Vec<Part>) {
        const SAFE_DEPTH: u32 = 32;
        if let (SAFE_DEPTH.., Content::Group(_, parts)) = (self.depth, &mut self.content) {
            match std::mem::replace(parts, Parts::Many(Vec::new())) {
                Parts::One(parts) => orphans.extend(parts),
                Parts::Two(parts) => orphans.extend(parts),
                Parts::Many(parts) => orphans.extend(parts),
            }
        }
    }
}

/// A fold of `place_image` makes a tree as deep as its list is long, so this can't recurse.
impl Drop for Node {
    fn drop(&mut self) {
        let mut orphans = Vec::new();
        self.give_up_deep_parts(&mut orphans);
        while let Some(orphan) = orphans.pop() {
            if let Some(mut node) = Arc::into_inner(orphan.image.0) {
                node.give_up_deep_parts(&mut orphans);
            }
        }
    }
}
