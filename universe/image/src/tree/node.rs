//! The nodes of the tree: shapes, and groups of other images.

use std::panic::Location;
use std::sync::Arc;

use universe_base::posn::Posn;

use super::{Bitmap, BitmapView, Fingerprint, Geometry, Shape, TransformStep};
use crate::style::constants::BLACK;
use crate::style::{Paint, XPlace, YPlace};

/// A tree that is less deep can be dropped by recursion.
const SAFE_DEPTH: u32 = 32;

/// A picture. It never changes: functions such as [`overlay`](crate::api::overlay) make new ones.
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
#[must_use = "an image never changes, so keep the new one: `scene = place_image(…, scene);`. \
              Only after `.run()`, which returns the last world, is `let _ =` the cure"]
pub struct Image(pub(crate) Arc<Node>);

pub(crate) struct Node {
    pub layout: Layout,
    /// How far outside its box the image may paint.
    pub overhang: f64,
    /// Equal for trees that are built alike.
    pub fingerprint: Fingerprint,
    /// How many groups lie around its deepest shape.
    pub depth: u32,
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
    /// Transforms each about its own origin.
    Transform(TransformStep),
}

#[derive(Clone, Copy)]
pub(crate) enum Arrangement {
    Overlay(XPlace, YPlace),
    Beside(YPlace),
    Above(XPlace),
    Free,
    /// A line of text, and over it those of its glyphs that are pictures.
    Text,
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
    #[track_caller]
    pub(crate) fn shape(layout: Layout, geometry: Geometry, paint: Paint) -> Image {
        Image::of_shape(layout, Shape::new(geometry, paint))
    }

    fn of_shape(layout: Layout, shape: Shape) -> Image {
        let (overhang, fingerprint) = (shape.overhang(), shape.fingerprint());
        Image(Arc::new(Node {
            layout,
            overhang,
            fingerprint,
            depth: 0,
            content: Content::Shape(shape),
        }))
    }

    pub(crate) fn bitmap(view: BitmapView, made_at: &'static Location<'static>) -> Image {
        let layout = Layout::of_size(view.size());
        let shape = Shape::new(Geometry::Bitmap(view), Paint::Fill(BLACK));
        Image::of_shape(layout, Shape { made_at, ..shape })
    }

    /// A bitmap, or an empty rectangle of its size if it has no pixels.
    #[track_caller]
    pub(crate) fn of_pixels(bitmap: Bitmap) -> Image {
        if bitmap.pixels.is_empty() {
            let size = bitmap.size();
            return Image::shape(
                Layout::of_size(size),
                Geometry::Rectangle(size),
                Paint::Fill(BLACK),
            );
        }
        Image::bitmap(BitmapView::new(bitmap), Location::caller())
    }

    pub(crate) fn group(layout: Layout, effect: Effect, parts: Parts) -> Image {
        let (mut fingerprint, stretch) = match effect {
            Effect::Stack(_) => (Fingerprint::of("stack"), 1.0),
            Effect::Crop => (Fingerprint::of("crop").posn(layout.size), 1.0),
            Effect::Transform(step) => (step.fingerprint(), step.stretch()),
        };
        let (mut overhang, mut depth) = (0.0_f64, 0);
        for Part { image: Image(node), at } in parts.as_slice() {
            fingerprint = fingerprint.and(node.fingerprint).posn(*at);
            overhang = overhang.max(node.overhang * stretch);
            depth = depth.max(node.depth.saturating_add(1));
        }
        let content = Content::Group(effect, parts);
        Image(Arc::new(Node { layout, overhang, fingerprint, depth, content }))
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
    #[inline(never)]
    fn drop_deep_parts(&mut self) {
        let mut detached = Vec::new();
        self.detach_deep_parts(&mut detached);
        while let Some(part) = detached.pop() {
            if let Some(mut node) = Arc::into_inner(part.image.0) {
                node.detach_deep_parts(&mut detached);
            }
        }
    }

    /// Moves the parts to `detached`, if dropping them in place could overflow the stack.
    fn detach_deep_parts(&mut self, detached: &mut Vec<Part>) {
        if let (SAFE_DEPTH.., Content::Group(_, parts)) = (self.depth, &mut self.content) {
            match std::mem::replace(parts, Parts::Many(Vec::new())) {
                Parts::One(parts) => detached.extend(parts),
                Parts::Two(parts) => detached.extend(parts),
                Parts::Many(parts) => detached.extend(parts),
            }
            self.depth = 0;
        }
    }
}

/// A fold of `place_image` makes a tree as deep as its list is long, so this can't recurse.
impl Drop for Node {
    #[inline]
    fn drop(&mut self) {
        if self.depth >= SAFE_DEPTH {
            self.drop_deep_parts();
        }
    }
}
