//! One picture's shapes, ready to be drawn in any area.

use std::sync::Arc;

use super::area::Area;
use super::bitmaps::PlacedBitmap;
use super::changes::ShapeSummary;
use super::painter::Painter;
use super::pixels::Pixels;
use super::rectangles::UprightRect;
use super::seams::{Edges, Seams};
use super::walk::{PlacedShape, Subtree, VisibleShapes};
use crate::style::constants::WHITE;
use crate::tree::{Fingerprint, Geometry};

/// No more shapes than this are held in memory. The rest are found again each time.
const MOST_SHAPES: usize = 100_000;
/// Bitmaps that leave an area in more pieces than this are not expected to hide it all.
const MOST_PIECES: usize = 32;

pub(super) struct Frame<'a> {
    shapes: Vec<PlacedShape<'a>>,
    /// With the number of shapes that lie below it.
    layer: Option<(usize, &'a Layer)>,
    rest: VisibleShapes<'a>,
}

/// The pixels of a part of the picture, and of all that lies below it.
pub(super) struct Layer {
    /// Those of the whole view. Only those in `area` count.
    pub pixels: Vec<u32>,
    pub view: Area,
    pub area: Area,
    /// Stays the same while it is drawn on.
    pub name: Fingerprint,
    /// Those of its own part of the picture.
    pub edges: Arc<Edges>,
}

impl<'a> Frame<'a> {
    /// Lists `shapes`, of which it `expected` a number. If they stop at a subtree, it gives that,
    /// and holds only what lies below until it is finished.
    pub fn start(
        mut shapes: VisibleShapes<'a>,
        expected: usize,
    ) -> (Frame<'a>, Option<Subtree<'a>>) {
        let mut listed = Vec::with_capacity(expected);
        listed.extend(shapes.by_ref().take(MOST_SHAPES));
        let subtree = shapes.take_subtree();
        (Frame { shapes: listed, layer: None, rest: shapes }, subtree)
    }

    /// Lists the `subtree`, unless a `layer` stands for it, and all that lies above.
    pub fn finish(&mut self, subtree: Subtree<'a>, layer: Option<&'a Layer>) {
        self.layer = layer.map(|layer| (self.shapes.len(), layer));
        self.rest.seams.others = layer.map(|layer| layer.edges.clone());
        if layer.is_none() {
            self.rest.enter(subtree);
        }
        let room = MOST_SHAPES - self.shapes.len();
        self.shapes.extend(self.rest.by_ref().take(room));
    }

    /// For a walk that has passed its `own` edges, on top of the listed shapes.
    pub fn seams_above(&self, own: Edges) -> Seams {
        Seams { own, others: Some(Arc::new(self.rest.seams.own.clone())) }
    }

    /// Stands for the place of `subtree`, and for the listed shapes that lie under it.
    pub fn ground_of(&self, subtree: &Subtree) -> Fingerprint {
        let below = self.shapes.iter().filter(|it| !it.area.intersect(subtree.area).is_empty());
        below.fold(subtree.place, |ground, placed| ground.and(ShapeSummary::of(placed).fingerprint))
    }

    /// Whether drawing any area, however small, takes a walk through the tree.
    pub fn has_unlisted_shapes(&self) -> bool {
        self.shapes.len() == MOST_SHAPES
    }

    fn unlisted(&self) -> impl Iterator<Item = PlacedShape<'a>> {
        self.has_unlisted_shapes().then(|| self.rest.clone()).into_iter().flatten()
    }

    pub fn summaries(&self) -> Vec<ShapeSummary> {
        let mut summaries: Vec<_> = self.shapes.iter().map(ShapeSummary::of).collect();
        if let Some((below, layer)) = self.layer {
            let fingerprint = layer.name.and(layer.area.fingerprint());
            summaries.insert(below, ShapeSummary { fingerprint, area: layer.area });
        }
        summaries
            .extend(self.unlisted().map(|it| ShapeSummary::of(&it)).reduce(ShapeSummary::then));
        summaries
    }

    /// Draws `area` on a white ground.
    pub fn draw<'b>(&'b self, area: Area, painter: &mut Painter<'b, '_>) {
        let (below, above) = self.shapes.split_at(self.layer.map_or(0, |(below, _)| below));
        let first = first_to_show(above, area);
        match self.layer {
            _ if first.is_some() => {}
            None => painter.fill(area, WHITE),
            Some((_, layer)) => {
                for beside in area.without(layer.area) {
                    painter.fill(beside, WHITE);
                    below.iter().for_each(|placed| painter.add(placed, beside));
                }
                let pixels = Pixels { rows: &layer.pixels, frame: layer.view, is_opaque: true };
                painter.add_pixels(area.intersect(layer.area), pixels);
            }
        }
        above[first.unwrap_or(0)..].iter().for_each(|placed| painter.add(placed, area));
        self.unlisted().for_each(|placed| painter.add(&placed, area));
    }
}

/// The index from which `shapes` hide all that lies behind them in `area`, if they do: with one
/// rectangle, or with bitmaps such as the tiles of a map.
fn first_to_show(shapes: &[PlacedShape], area: Area) -> Option<usize> {
    let mut unhidden = vec![area];
    shapes.iter().rposition(|placed| match &placed.shape.geometry {
        Geometry::Bitmap(view) if unhidden.len() <= MOST_PIECES => {
            if !placed.area.intersect(area).is_empty()
                && let Some(hidden) = PlacedBitmap::new(view, placed).opaque_area()
            {
                take_away(&mut unhidden, hidden.intersect(placed.area));
            }
            unhidden.is_empty()
        }
        _ => {
            placed.area.contains(area)
                && placed.shape.paint.color().alpha == 255
                && UprightRect::of(placed).is_some_and(|rectangle| rectangle.covers(area))
        }
    })
}

fn take_away(pieces: &mut Vec<Area>, hidden: Area) {
    for index in (0..pieces.len()).rev() {
        if !pieces[index].intersect(hidden).is_empty() {
            let piece = pieces.swap_remove(index);
            pieces.extend(piece.without(hidden));
        }
    }
}
