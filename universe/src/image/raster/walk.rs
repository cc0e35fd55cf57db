//! Flattens a tree, without recursion, into the shapes that can be seen, from the bottom up.

use std::rc::Rc;

use super::area::Area;
use super::clip::Clip;
use crate::image::style::Paint;
use crate::image::tree::{
    Content, Effect, Fingerprint, Form, Image, Lens, Node, Part, Rect, Shape,
};
use crate::posn::Posn;

/// What the groups above a shape do to it.
pub(crate) struct Setting {
    pub lens: Lens,
    /// In pixels of the surface.
    pub clip: Clip,
    /// Pixels of the surface to one of the scene.
    pub zoom: f64,
    /// Stands for the lens and the zoom.
    pub look: Fingerprint,
    /// Stands for all of it.
    pub fingerprint: Fingerprint,
}

/// One shape, in its place.
pub(crate) struct Mark<'a> {
    pub node: &'a Node,
    pub shape: &'a Shape,
    /// The shape's origin in the scene.
    pub at: Posn,
    pub setting: Rc<Setting>,
    /// It paints nothing outside this.
    pub area: Area,
}

/// The parts of a group that are yet to be visited.
#[derive(Clone)]
struct Pending<'a> {
    parts: &'a [Part],
    at: Posn,
    outer: Rc<Setting>,
    /// Differs from `outer` in a warp, whose parts are placed from outside and drawn from inside.
    inner: Option<Rc<Setting>>,
}

#[derive(Clone)]
pub(crate) struct Marks<'a> {
    first: Option<(&'a Node, Rc<Setting>)>,
    stack: Vec<Pending<'a>>,
}

impl Setting {
    fn new(lens: Lens, clip: Clip, zoom: f64) -> Rc<Setting> {
        let look = lens.fingerprint().number(zoom);
        Rc::new(Setting { fingerprint: look.and(clip.fingerprint()), lens, clip, zoom, look })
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

    fn cropped(self: Rc<Self>, at: Posn, size: Posn, bounds: Rect) -> Rc<Setting> {
        let clip = if self.lens.matrix.is_upright() {
            let rect = self.enlarge(bounds);
            if rect.contains(self.clip.rect) {
                return self;
            }
            self.clip.within_rect(rect)
        } else {
            let corners = Rect::of_size(size).corners();
            self.clip
                .within_corners(corners.map(|it| (at + self.lens.matrix.apply(it)) * self.zoom))
        };
        Setting::new(self.lens, clip, self.zoom)
    }
}

impl<'a> Marks<'a> {
    /// The marks that show in `view`, once `image` is enlarged by `zoom`.
    pub fn new(image: &'a Image, view: Area, zoom: f64) -> Marks<'a> {
        let setting = Setting::new(Lens::PLAIN, Clip::upright(view.rect()), zoom);
        Marks { first: Some((&image.0, setting)), stack: Vec::new() }
    }

    /// A shape gives its mark. A group leaves its parts for later.
    fn visit(&mut self, node: &'a Node, at: Posn, setting: Rc<Setting>) -> Option<Mark<'a>> {
        /// How far a thin outline, snapped and with a sharp tip, can lie from its shape.
        const THIN_REACH: f64 = 6.0;
        /// Of anything smaller than this, in pixels, only the top part is drawn.
        const SPECK: f64 = 1.0 / 16.0;

        let Setting { lens, clip, zoom, .. } = &*setting;
        let bounds = lens.matrix.bounds(node.layout.size).shifted(at);
        let ink = bounds.grown(node.spill * lens.stretch);
        let visible = |margin: f64| {
            let slack = if *zoom == 1.0 { 0.0 } else { 1.0 };
            ink.grown(margin).map(|edge| edge * zoom).grown(slack).intersect(clip.rect)
        };
        let (effect, mut parts) = match &node.content {
            Content::Shape(shape) => {
                let visible = visible(match (&shape.form, shape.paint) {
                    (Form::Text(_) | Form::Bitmap(_), _) => 1.0,
                    (_, Paint::Fill(_)) => 0.0,
                    (Form::Rectangle(_), _) if lens.matrix.is_upright() => 1.0 + 1e-6,
                    _ => THIN_REACH,
                });
                let area = Area::touched_by(visible);
                return (!visible.is_empty()).then_some(Mark { node, shape, at, setting, area });
            }
            Content::Group(effect, parts) => (effect, parts.as_slice()),
        };
        if visible(THIN_REACH).is_empty() {
            return None;
        }
        if ink.size().x.max(ink.size().y) * zoom < SPECK {
            parts = &parts[parts.len() - 1..];
        }
        let (outer, inner) = match effect {
            Effect::Stack(_) => (setting, None),
            Effect::Crop => (setting.cropped(at, node.layout.size, bounds), None),
            Effect::Warp(warp) => {
                let inner = Setting::new(lens.with(*warp), clip.clone(), *zoom);
                (setting, Some(inner))
            }
        };
        self.stack.push(Pending { parts, at, outer, inner });
        None
    }
}

impl<'a> Iterator for Marks<'a> {
    type Item = Mark<'a>;

    fn next(&mut self) -> Option<Mark<'a>> {
        let mut mark = self
            .first
            .take()
            .and_then(|(node, setting)| self.visit(node, Posn::default(), setting));
        while mark.is_none() {
            let group = self.stack.last_mut()?;
            let (part, rest) = group.parts.split_first()?;
            let at = group.at + group.outer.lens.matrix.apply(part.at);
            let setting = group.inner.as_ref().unwrap_or(&group.outer).clone();
            group.parts = rest;
            if rest.is_empty() {
                self.stack.pop();
            }
            mark = self.visit(&part.image.0, at, setting);
        }
        mark
    }
}
